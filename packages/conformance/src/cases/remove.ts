import assert from 'node:assert/strict'
import type { Case } from '../case.js'
import { assertEntries, assertFinds, assertRefused } from '../support/assertions.js'
import { idsOf, listAll, read, retract, UNKNOWN_ID, write, writeAll } from '../support/entries.js'
import { VERBS } from '../support/tables.js'
import { apply, caseWithVerb, supports, writeInStatus } from '../support/verbs.js'

export const REMOVE: readonly Case[] = [
  caseWithVerb('remove', 'a removed entry is in no search, list or topic', async ({ store }) => {
    const kept = await write(store, 'Kept walrus')
    const gone = await writeAll(store, ['Gone walrus', 'Lost walrus'], { topics: ['doomed'] })
    const { entries, dangling } = await store.remove({ ids: [...idsOf(gone), ...idsOf(gone)], author: 'bob' })
    assertEntries(entries, gone, 'the reply')
    assert.deepEqual([entries.map(({ status }) => status), dangling], [['removed', 'removed'], []])
    await assertFinds(store, { query: 'walrus', all: true }, [kept])
    assertEntries(await listAll(store, { all: true }), [kept], 'list')
    assertEntries(await listAll(store, { status: ['removed'] }), gone, 'a list that asks for removed entries')
    assert.deepEqual((await store.topics()).topics, [{ topic: 'general', count: 1 }])
  }),
  caseWithVerb('remove', 'its id is NOT_FOUND for all but a purge', async ({ store }) => {
    const { id } = await write(store, 'Gone')
    await apply(store, 'remove', id, 'bob')
    const verbs = VERBS.filter((verb) => verb !== 'purge' && supports(store, verb))
    await assertRefused(
      store,
      'NOT_FOUND',
      () => store.get({ id }),
      () => store.history({ id }),
      () => write(store, 'Linked', { related: [id] }),
      ...verbs.map((verb) => () => apply(store, verb, id, 'bob')),
    )
  }),
  caseWithVerb('remove', 'all of the entries go, or none', async ({ store }) => {
    const first = await write(store, 'Removable')
    const last = await write(store, 'Removable too')
    const { id: contested } = await writeInStatus(store, 'contested', 'Disputed')
    const removeWith = (id: string): Promise<unknown> =>
      store.remove({ ids: [first.id, id, last.id], author: 'bob' })
    await assertRefused(store, 'NOT_FOUND', () => removeWith(UNKNOWN_ID))
    await assertRefused(store, 'REFUSED', () => removeWith(contested))
  }),
  caseWithVerb('remove', 'links from the entries that remain are reported as dangling', async ({ store }) => {
    const target = await write(store, 'Target')
    const related = [target.id]
    const linking = await write(store, 'Stays', { related })
    const retracted = await retract(store, (await write(store, 'Stays, retracted', { related })).id)
    const goesToo = await write(store, 'Goes too', { related })
    await write(store, 'Links elsewhere', { related: [linking.id] })
    const { dangling } = await store.remove({ ids: [target.id, goesToo.id], author: 'bob' })
    assert.deepEqual(
      dangling.map(({ from, to }) => `${from} to ${to}`).sort(),
      [linking, retracted].map(({ id }) => `${id} to ${target.id}`).sort(),
    )
    assert.deepEqual((await read(store, linking.id)).related, related)
  }),
]

import assert from 'node:assert/strict'
import type { Entry, Filter, MemoryStore } from '@mootbook/core'
import { assertEntries, assertFields, assertFinds, assertRefused, assertSame } from '../support/assertions.js'
import { type Case, group, test } from '../support/case.js'
import { fixedKey, listAll, pastEvent, read, supersede, toIds, write } from '../support/entries.js'
import { apply, testVerb, writeInStatus } from '../support/verbs.js'

const TERMS = { scope: ['src/billing/**', '*.sql'], pinned: true, until: '2999-12-31' }
const NO_TERMS = { scope: undefined, pinned: undefined, until: undefined }

async function assertSelects(store: MemoryStore, filter: Filter, expected: readonly Entry[]): Promise<void> {
  assertEntries(await listAll(store, filter), expected, `list with ${JSON.stringify(filter)}`)
  await assertFinds(store, { query: 'walrus', ...filter }, expected)
}

export const SCOPE: Case[] = group('scope, pins and expiry', [
  test('they are stored, carry over to a replacement, and are cleared by null', async ({ store }) => {
    const { id } = await write(store, 'First', TERMS)
    assertFields(await read(store, id), TERMS)
    const second = await supersede(store, id, 'Second')
    assertFields(await read(store, second.id), TERMS)
    const cleared = { scope: null, pinned: null, until: null }
    const { entry } = await store.supersede({ id: second.id, text: 'Third', author: 'alice', ...cleared })
    assertFields(await read(store, entry.id), NO_TERMS)
  }),
  test('a day that has passed does not carry over to a replacement', async ({ store }) => {
    const { id } = await write(store, 'Frozen', { until: '2020-02-29' })
    assert.equal((await supersede(store, id, 'Thawed')).until, undefined)
  }),
  testVerb('edit', 'an edit sets and clears them, and keeps those that it leaves out', async ({ store }) => {
    const { id } = await write(store, 'First')
    await store.edit({ id, author: 'alice', ...TERMS })
    await store.edit({ id, author: 'alice', text: 'Second' })
    assertFields(await read(store, id), { text: 'Second', ...TERMS })
    await store.edit({ id, author: 'alice', scope: [], pinned: false, until: null })
    assertFields(await read(store, id), NO_TERMS)
  }),
  test('a person pins and unpins any live entry, which keeps its status', async ({ store }) => {
    await write(store, 'Walrus, never pinned')
    for (const status of ['proposed', 'supported', 'contested', 'accepted'] as const) {
      const entry = await writeInStatus(store, status, `Walrus, ${status}`)
      await store.edit({ id: entry.id, pinned: true, author: 'alice' })
      assertFields(await read(store, entry.id), { status, pinned: true, editedBy: undefined })
      await assertSelects(store, { pinned: true }, [entry])
      await store.edit({ id: entry.id, pinned: false, author: 'alice' })
      assertFields(await read(store, entry.id), { status, pinned: undefined })
    }
    await assertSelects(store, { pinned: true }, [])
  }),
  test('an agent neither pins nor unpins, and only proposes a change to what is pinned', async ({
    store,
  }) => {
    const agent = { author: 'alice', agent: 'pi' }
    const [own, pinned] = [await write(store, 'Own', agent), await write(store, 'Pinned', agent)]
    await store.edit({ id: pinned.id, pinned: true, author: 'alice' })
    await assertRefused(
      store,
      'DENIED',
      () => write(store, 'New', { ...agent, pinned: true }),
      () => store.edit({ id: own.id, ...agent, pinned: true }),
      () => store.edit({ id: pinned.id, ...agent, pinned: false }),
      () => store.supersede({ id: own.id, text: 'Other', ...agent, pinned: true }),
      () => store.supersede({ id: pinned.id, text: 'Other', ...agent, pinned: false }),
    )
    const { proposed } = await store.supersede({ id: pinned.id, text: 'Other', ...agent, ...TERMS })
    assert.equal(proposed, true)
    assertFields(await read(store, pinned.id), { ...NO_TERMS, pinned: true })
    // Taking the proposal must not bring back the pin that its author saw.
    await store.edit({ id: pinned.id, pinned: false, author: 'alice' })
    const { entry } = await store.resolve({ id: pinned.id, verdict: 'take', author: 'alice' })
    assertFields(entry, { ...TERMS, text: 'Other', pinned: undefined })
  }),
  test('a file matches the entries that govern it, and a folder those about what it holds', async ({
    store,
  }) => {
    const folder = await write(store, 'Walrus A', { scope: ['src/billing'] })
    const kind = await write(store, 'Walrus B', { scope: ['*.sql'] })
    const glob = await write(store, 'Walrus C', { evidence: ['{src,lib}/**/*.ts'] })
    const citing = await write(store, 'Walrus D', { evidence: ['src/billing/tax.ts:3'] })
    await apply(store, 'retract', (await write(store, 'Walrus E', { scope: ['src'] })).id, 'alice')
    await assertSelects(store, { file: 'src/billing/tax.ts' }, [folder, glob, citing])
    await assertSelects(store, { file: 'src/billing/new/a.sql' }, [folder, kind])
    await assertSelects(store, { file: 'src/billing-old/a.md' }, [])
    await assertSelects(store, { file: 'src/billing/' }, [folder, citing])
    await assertSelects(store, { file: ['lib/a.ts', 'a.sql'] }, [kind, glob])
    const paged = await listAll(store, { file: 'src', limit: 1 })
    assertSame(toIds(paged), toIds([citing, glob, folder]), 'pages of one')
  }),
  test('a day that does not exist, or a scope outside the project, is refused', async ({ store }) => {
    const days = ['2027-02-29', '2027-13-01', '31/03/2027', 'friday'].map((until) => ({ until }))
    const scopes = ['../other', '/etc', 'a/../..', '{a,../b}', '!a', ' '].map((each) => ({ scope: [each] }))
    const calls = [...days, ...scopes].map((fields) => () => write(store, 'Refused', fields))
    await assertRefused(store, 'INVALID_INPUT', ...calls)
  }),
  test('a stored value of another type is ignored, and its entry still opens', async ({ store }) => {
    const odd = { scope: 'team', pinned: 'yes', until: 20270101 }
    const events = [pastEvent(0, 'write', { topics: ['general'], text: 'Walrus', ...odd })]
    await store.load({ batches: [{ events }], author: 'alice' })
    assertFields(await read(store, fixedKey(0)), { text: 'Walrus', ...NO_TERMS })
  }),
])

import assert from 'node:assert/strict'
import { type Claim, type EditRequest, type MemoryStore, STATUSES, type WriteRequest } from '@mootbook/core'
import {
  assertEntries,
  assertFields,
  assertFinds,
  assertRefused,
  assertSame,
  assertUnchangedBy,
  readContents,
} from '../support/assertions.js'
import { type Case, group } from '../support/case.js'
import {
  fixedKey,
  listAll,
  pastEvent,
  read,
  retract,
  toIds,
  UNKNOWN_ID,
  write,
  writeAll,
} from '../support/entries.js'
import { apply, supports, testVerb, VERBS, writeInStatus } from '../support/verbs.js'

const CLAIM: Claim = { subject: 'cache', predicate: 'expires after', object: 'an hour' }

export const EDIT: Case[] = group('edit', [
  testVerb('edit', 'keeps the id, the author and every field left out', async ({ store }) => {
    const related = [(await write(store, 'Neighbour')).id]
    const fields = { kind: 'finding', confidence: 60, claim: CLAIM, related, evidence: ['a.ts'] }
    const before = await write(store, 'Before', fields)
    const { entry } = await store.edit({ id: before.id, text: 'After', author: 'bob' })
    assert.deepEqual(entry, {
      ...before,
      text: 'After',
      editedBy: [{ author: 'bob' }],
      updatedAt: entry.updatedAt,
      revision: entry.revision,
    })
    assert.deepEqual(await read(store, before.id), entry)
  }),
  testVerb('edit', 'sets each field, and clears one with null', async ({ store }) => {
    const related = [(await write(store, 'Neighbour')).id]
    const { id } = await write(store, 'Same text')
    const fields = { topics: ['cache'], kind: 'finding', confidence: 0, claim: CLAIM, related }
    await store.edit({ id, author: 'alice', ...fields })
    assertFields(await read(store, id), { ...fields, text: 'Same text' })
    await store.edit({ id, author: 'alice', confidence: null, claim: null, related: [] })
    assertFields(await read(store, id), {
      kind: 'finding',
      confidence: undefined,
      claim: undefined,
      related: [],
    })
  }),
  testVerb('edit', 'search, filters and topics follow the new content', async ({ store }) => {
    const { id } = await write(store, 'Uses walrus', { topics: ['arctic'] })
    await assertFinds(store, 'walrus', [await read(store, id)])
    const { entry } = await store.edit({ id, text: 'Uses gecko', topics: ['desert'], author: 'alice' })
    await assertFinds(store, 'gecko', [entry])
    await assertFinds(store, { query: 'walrus arctic', all: true }, [])
    assertEntries(await listAll(store, { topic: 'desert' }), [entry], 'the new topic')
    assertEntries(await listAll(store, { topic: 'arctic' }), [], 'the old topic')
    assert.deepEqual((await store.topics()).topics, [{ topic: 'desert', count: 1 }])
  }),
  testVerb('edit', 'support counts only for the text and claim that it saw', async ({ store }) => {
    const { id } = await writeInStatus(store, 'supported', 'First wording')
    const edited = async (fields: Partial<EditRequest>): Promise<unknown[]> => {
      await store.edit({ id, author: 'alice', ...fields })
      const { status, supports, uncounted } = await read(store, id)
      return [status, supports.length, uncounted.length]
    }
    assertSame(await edited({ topics: ['moved'] }), ['supported', 1, 0], 'new topics')
    assertSame(await edited({ text: 'Second wording' }), ['proposed', 0, 1], 'new text')
    assert.equal((await store.support({ id, author: 'bob' })).entry.status, 'supported')
    assertSame(await edited({ claim: CLAIM }), ['proposed', 0, 2], 'a new claim')
  }),
  testVerb('edit', 'one that changes nothing stores no event', async ({ store }) => {
    const entry = await write(store, 'As it was')
    await assertUnchangedBy(store, 'an edit to the same text', async () => {
      assertFields(await store.edit({ id: entry.id, text: entry.text, author: 'bob' }), {
        entry,
        event: null,
      })
    })
  }),
])

export const REMOVE: Case[] = group('remove', [
  testVerb('remove', 'a removed entry is in no search, list or topic', async ({ store }) => {
    const kept = await write(store, 'Kept walrus')
    const gone = await writeAll(store, ['Gone walrus', 'Lost walrus'], { topics: ['doomed'] })
    const { entries, dangling } = await store.remove({ ids: [...toIds(gone), ...toIds(gone)], author: 'bob' })
    assertEntries(entries, gone, 'the reply')
    assert.deepEqual([entries.map(({ status }) => status), dangling], [['removed', 'removed'], []])
    await assertFinds(store, { query: 'walrus', all: true }, [kept])
    assertEntries(await listAll(store, { all: true }), [kept], 'list')
    assertEntries(await listAll(store, { status: ['removed'] }), gone, 'a list that asks for removed entries')
    assert.deepEqual((await store.topics()).topics, [{ topic: 'general', count: 1 }])
  }),
  testVerb('remove', 'its id is NOT_FOUND for all but a purge', async ({ store }) => {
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
  testVerb('remove', 'all of the entries go, or none', async ({ store }) => {
    const first = await write(store, 'Removable')
    const last = await write(store, 'Removable too')
    const { id: contested } = await writeInStatus(store, 'contested', 'Disputed')
    const removeWith = (id: string): Promise<unknown> =>
      store.remove({ ids: [first.id, id, last.id], author: 'bob' })
    await assertRefused(store, 'NOT_FOUND', () => removeWith(UNKNOWN_ID))
    await assertRefused(store, 'REFUSED', () => removeWith(contested))
  }),
  testVerb('remove', 'links from the entries that remain are reported as dangling', async ({ store }) => {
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
])

const SECRET: string = 'xyzzyplugh'

/** Puts the secret in every field that takes free text. */
async function leakInto(store: MemoryStore, id: string): Promise<void> {
  await store.support({ id, author: 'bob', note: SECRET, evidence: [`${SECRET} support`] })
  await store.contest({ id, author: 'bob', reason: SECRET, evidence: [`${SECRET} contest`] })
  await store.addEvidence({ id, author: 'bob', evidence: [{ ref: 'config.env', quote: SECRET }] })
  await store.resolve({ id, author: 'bob', verdict: 'accept', note: SECRET })
}

const LEAKY: Omit<WriteRequest, 'author'> = {
  text: `The password is ${SECRET}`,
  topics: [SECRET],
  claim: { subject: 'password', predicate: 'is', object: SECRET },
  evidence: [SECRET],
}

async function purge(store: MemoryStore, id: string): Promise<void> {
  const reply = await store.remove({ ids: [id], purge: true, author: 'alice' })
  assertFields(reply.entries[0], { id, status: 'removed' })
  assert.doesNotMatch(JSON.stringify(reply), new RegExp(SECRET))
}

async function assertSecretGone(store: MemoryStore): Promise<void> {
  assert.doesNotMatch(JSON.stringify(await readContents(store)), new RegExp(SECRET))
  // Core hides purged text from every ordinary read, whether or not the driver erased it.
  for await (const batch of store.dump({ asStored: true })) {
    const kept = [...batch.events, ...(batch.records ?? [])].find((each) =>
      JSON.stringify(each).includes(SECRET),
    )
    assert.ok(!kept, `The store declares erase, and still holds purged text: ${JSON.stringify(kept)}`)
  }
  await assertFinds(store, SECRET, [])
  await assertFinds(store, { query: SECRET, status: STATUSES }, [])
}

export const PURGE: Case[] = group('purge', [
  testVerb(
    'purge',
    'erases text, topics, reasons, notes and evidence, also after a reindex',
    async ({ store }) => {
      const bystander = await write(store, 'Harmless')
      const { id } = await write(store, LEAKY.text, LEAKY)
      await leakInto(store, id)
      await assertFinds(store, SECRET, [await read(store, id)])
      await purge(store, id)
      await assertRefused(
        store,
        'NOT_FOUND',
        () => store.get({ id }),
        () => store.history({ id }),
      )
      await assertSecretGone(store)
      await store.reindex()
      await assertSecretGone(store)
      assert.deepEqual(await listAll(store, { all: true }), [bystander])
    },
  ),
  testVerb(
    'purge',
    'a purged replacement leaves nothing in the history of the entry before',
    async ({ store }) => {
      const old = await write(store, 'Harmless')
      const { entry } = await store.supersede({ id: old.id, author: 'alice', ...LEAKY })
      await purge(store, entry.id)
      await assertSecretGone(store)
      assertFields(await read(store, old.id), { text: 'Harmless', status: 'superseded' })
    },
  ),
  testVerb(
    'purge',
    'the replacement of a purged entry stands, without the erased words',
    async ({ store }) => {
      const { id } = await write(store, LEAKY.text, LEAKY)
      await leakInto(store, id)
      const { entry } = await store.supersede({
        id,
        text: 'Ask the vault',
        topics: ['auth'],
        claim: null,
        evidence: [],
        author: 'alice',
      })
      await purge(store, id)
      await assertSecretGone(store)
      assertFields(await read(store, entry.id), {
        text: 'Ask the vault',
        topics: ['auth'],
        status: 'proposed',
      })
    },
  ),
  testVerb('purge', 'works on an entry that is already removed or purged', async ({ store }) => {
    const { id } = await write(store, LEAKY.text, LEAKY)
    if (supports(store, 'remove')) await apply(store, 'remove', id, 'alice')
    await purge(store, id)
    await purge(store, id)
    await assertSecretGone(store)
  }),
  testVerb('purge', 'erases earlier wordings too', async ({ store }) => {
    const { id } = await write(store, LEAKY.text)
    if (supports(store, 'edit')) await store.edit({ id, text: 'Ask the vault', author: 'alice' })
    await purge(store, id)
    await assertSecretGone(store)
  }),
  testVerb('purge', 'one that was made elsewhere erases when it is loaded', async ({ store }) => {
    const entry = fixedKey(0)
    const leak = pastEvent(0, 'write', { topics: [SECRET], text: LEAKY.text })
    for (const event of [leak, pastEvent(1, 'redact', { entry, seen: [entry] })])
      await store.load({ batches: [{ events: [event] }] })
    await assertSecretGone(store)
    await store.load({ batches: [{ events: [leak] }] })
    await assertSecretGone(store)
  }),
  testVerb('purge', 'erases nothing when one id is unknown', async ({ store }) => {
    const { id } = await write(store, LEAKY.text)
    await assertRefused(store, 'NOT_FOUND', () =>
      store.remove({ ids: [id, UNKNOWN_ID], purge: true, author: 'bob' }),
    )
  }),
  {
    ...testVerb(
      'purge',
      'another handle that had read the text no longer has it',
      async ({ store, reopen }) => {
        const entry = await write(store, LEAKY.text, LEAKY)
        const other = await reopen()
        await assertFinds(other, SECRET, [entry])
        await purge(store, entry.id)
        await assertSecretGone(other)
        await assertSecretGone(await reopen())
      },
    ),
    reopens: true,
  },
])

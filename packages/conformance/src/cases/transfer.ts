import assert from 'node:assert/strict'
import {
  createMemoryStore,
  type LoadResult,
  type MemoryEvent,
  type MemoryStore,
  type Stored,
} from '@mootbook/core'
import {
  assertFields,
  assertFinds,
  assertRefused,
  assertSame,
  assertUnchangedBy,
} from '../support/assertions.js'
import { type Case, group, test } from '../support/case.js'
import { fixedKey, listAll, pastEvent, pastRecord, read, readDump, write } from '../support/entries.js'
import { supports, testVerb, writeInStatus } from '../support/verbs.js'

const [OLD, NEW, GONE]: [string, string, string] = [fixedKey(0), fixedKey(3), fixedKey(6)]
const [MARCH, APRIL]: [string, string] = ['2019-03-01T00:00:00.000Z', '2019-04-01T00:00:00.000Z']

const WRITE: MemoryEvent = pastEvent(0, 'write', {
  topics: ['general'],
  text: 'Walruses',
  later: { field: [1] },
})
const STORY: readonly MemoryEvent[] = [
  WRITE,
  pastEvent(1, 'evidence', {
    entry: OLD,
    seen: [OLD],
    evidence: [{ ref: 'a.ts:1', fingerprint: 'as-it-was' }],
  }),
  pastEvent(2, 'contest', { entry: OLD, seen: [fixedKey(1)], author: 'bo', agent: 'pi', reason: 'No.' }),
  pastEvent(3, 'supersede', { entry: OLD, seen: [fixedKey(1)], topics: ['general'], text: 'Narwhals' }),
  pastEvent(4, 'applaud', { entry: NEW, seen: [NEW], loudly: true }),
  pastEvent(6, 'write', { topics: ['general'], text: 'Dodos' }),
  pastEvent(7, 'remove', { entry: GONE, seen: [GONE] }),
]

function load(store: MemoryStore, ...batches: Stored[]): Promise<LoadResult> {
  return store.load({ batches, author: 'alice' })
}

async function assertTellsStory(store: MemoryStore): Promise<void> {
  assertSame(await readDump(store), { events: STORY, records: [] }, 'the dump')
  const [old, replacement] = [await read(store, OLD), await read(store, NEW)]
  assertFields(old, { status: 'superseded', supersededBy: replacement.id, createdAt: WRITE.at })
  assert.match(old.author, /ada/)
  assert.equal(old.evidence[0]?.fingerprint, 'as-it-was')
  assertFields(replacement, { status: 'contested', text: 'Narwhals' })
  assertFields(replacement.contests[0], { reason: 'No.', open: true })
  await assertFinds(store, 'narwhals', [replacement])
  await assertFinds(store, 'dodos', [])
}

export const TRANSFER: Case[] = group('transfer', [
  test('a dump has every event once, and gives the same entries in another store', async ({ store }) => {
    assertSame(await readDump(store), { events: [], records: [] }, 'the dump of an empty store')
    const { id } = await writeInStatus(store, 'contested', 'Old')
    await store.supersede({ id, text: 'New', author: 'alice' })
    await writeInStatus(store, 'retracted', 'Given up')
    const removed = await write(store, 'Removed')
    if (supports(store, 'remove')) await store.remove({ ids: [removed.id], author: 'alice' })
    const { events } = await readDump(store)
    assert.equal(new Set(events.map((event) => event.id)).size, events.length, 'an event came twice')
    assert.match(JSON.stringify(events), /Removed/)

    const copy = createMemoryStore()
    await copy.load({ batches: store.dump() })
    const outline = async (from: MemoryStore): Promise<unknown[]> =>
      (await listAll(from, { all: true })).map((entry) => [
        entry.id,
        entry.text,
        entry.status,
        entry.contests.length,
      ])
    assertSame(await outline(copy), await outline(store), 'the entries of the copy')
  }),
  test('loaded history keeps its ids, authors, dates, unknown types and unknown fields', async ({
    store,
  }) => {
    assert.deepEqual(await load(store, { events: [...STORY] }), { added: STORY.length, known: 0 })
    await assertTellsStory(store)
  }),
  test('batches may come in any order, and split an entry', async ({ store }) => {
    await load(store, ...STORY.toReversed().map((event) => ({ events: [event] })))
    await assertTellsStory(store)
  }),
  test('loading again adds only what is new', async ({ store }) => {
    assert.deepEqual(await load(store, { events: [WRITE] }, { events: [WRITE] }), { added: 1, known: 1 })
    assert.deepEqual(await load(store, { events: [...STORY] }), { added: STORY.length - 1, known: 1 })
    await assertUnchangedBy(store, 'a second load', async () =>
      assert.deepEqual(await load(store, { events: [...STORY] }), { added: 0, known: STORY.length }),
    )
    await assertTellsStory(store)
  }),
  test('refuses a malformed event, and one that is stored with other content', async ({ store }) => {
    await load(store, { events: [WRITE] })
    await assertRefused(
      store,
      'INVALID_INPUT',
      () => load(store, { events: [pastEvent(1, 'write', { text: 'No topics' })] }),
      () => load(store, { events: [pastEvent(0, 'write', { topics: ['general'], text: 'Forged' })] }),
    )
  }),
  testVerb(
    'purge',
    'a loaded redaction erases, and an old copy does not bring the text back',
    async ({ store }) => {
      const { id } = await write(store, 'Purged here')
      await store.remove({ ids: [id], purge: true, author: 'alice' })
      await load(store, { events: [WRITE] })
      await load(store, { events: [pastEvent(1, 'redact', { entry: OLD, seen: [OLD] })] })
      assert.deepEqual(await load(store, { events: [WRITE] }), { added: 0, known: 1 })
      assert.doesNotMatch(JSON.stringify(await readDump(store)), /Walruses|Purged here/)
      await assertFinds(store, 'walruses', [])
    },
  ),
  test('a foreign record keeps its id and its dissent, and only a newer version replaces it', async ({
    store,
  }) => {
    const [first, second] = [pastRecord('Otters', MARCH), pastRecord('Sea otters', APRIL)]
    const contest = pastEvent(0, 'contest', { entry: first.key, author: 'bo', reason: 'No.', about: first })
    await load(store, { events: [], records: [first] })
    assertFields(await read(store, first.key), {
      id: first.key,
      text: 'Otters',
      createdAt: first.createdAt,
    })
    await load(store, { events: [], records: [second] }, { events: [contest] })
    await load(store, { events: [], records: [first] })
    const entry = await read(store, first.key)
    assertFields(entry, { text: 'Sea otters', status: 'contested' })
    assert.match(entry.author, /ada/)
    assertFields(entry.contests[0], { disputedText: 'Otters' })
    await assertFinds(store, 'sea', [entry])
    assertSame((await readDump(store)).events, [contest], 'the events of the dump')
    assertFields((await readDump(store)).records[0], { key: first.key, text: 'Sea otters' })
  }),
])

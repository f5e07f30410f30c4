import assert from 'node:assert/strict'
import type { MemoryStore, WriteRequest } from '@mootbook/core'
import {
  assertEntries,
  assertFields,
  assertFinds,
  assertRefused,
  assertSame,
  assertStoredExactly,
  assertUnchangedBy,
  assertVoice,
  type Call,
} from '../support/assertions.js'
import { type Case, group, test } from '../support/case.js'
import {
  found,
  listAll,
  numbered,
  read,
  retract,
  toIds,
  UNKNOWN_ID,
  write,
  writeAll,
} from '../support/entries.js'
import { apply, SHOWN_STATUSES, supports, VERBS, writeInStatus } from '../support/verbs.js'

const FULL: Required<Pick<WriteRequest, 'topics' | 'text' | 'kind' | 'confidence' | 'claim'>> = {
  topics: ['storage', 'auth'],
  text: 'Sessions live in SQLite.',
  kind: 'decision',
  confidence: 72.5,
  claim: { subject: 'sessions', predicate: 'live in', object: 'SQLite' },
}

const AWKWARD_TEXTS: readonly string[] = [
  '  leading and trailing space \n',
  'one\r\ntwo\n\n\nthree\tfour\rfive',
  `'single' "double" \`back\` \\n \\ %s $1 {{braces}} ?`,
  '# Heading\n\n- [ ] item\n\n```ts\nconst a = 1\n```\n<b>bold</b> &amp; {: id="x"}',
  '{"type":"write","text":"a line that looks like an event"}',
  '<<<<<<< ours\n=======\n>>>>>>> theirs',
  '\u001b[31mred\u001b[0m',
  'null',
  '007',
]

export const FIELDS: Case[] = group('fields', [
  test('a new store is empty and declares its capabilities', async ({ store }) => {
    assert.deepEqual(await store.list(), { entries: [], cursor: null })
    assert.deepEqual(await store.topics(), { topics: [] })
    await assertFinds(store, 'anything', [])
    const { edit, remove, erase, conditionalAppend, ranking } = store.capabilities
    for (const flag of [edit, remove, erase, conditionalAppend]) assert.equal(typeof flag, 'boolean')
    assert.match(ranking, /^(bm25|own)$/)
  }),
  test('a write makes a proposed note with nothing attached', async ({ store }) => {
    const { entry, event } = await store.write({ topics: ['storage'], text: 'Plain.', author: 'alice' })
    assertFields(entry, {
      topics: ['storage'],
      text: 'Plain.',
      kind: 'note',
      status: 'proposed',
      confidence: undefined,
      claim: undefined,
      related: [],
      evidence: [],
      supports: [],
      contests: [],
      uncounted: [],
      supersedes: null,
      supersededBy: null,
      resolution: null,
      conflict: null,
      updatedAt: entry.createdAt,
    })
    assertVoice(entry, 'alice')
    assert.equal(typeof event, 'string')
    assert.ok(Number.isFinite(Date.parse(entry.createdAt)), `createdAt is ${entry.createdAt}`)
  }),
  test('every field comes back from get, list and search', async ({ store }) => {
    const related = toIds(await writeAll(store, ['First neighbour', 'Second neighbour']))
    const cited = {
      ref: 'src/db.ts:10-20',
      hash: 'f00d',
      extra: { lines: [10, 20], moved: false, by: null },
    }
    const entry = await write(store, FULL.text, {
      ...FULL,
      related,
      evidence: ['ADR 7', cited],
      agent: 'pi',
    })
    assertFields(entry, { ...FULL, topics: [...FULL.topics], related, evidence: [{ ref: 'ADR 7' }, cited] })
    assertVoice(entry, 'alice', 'pi')
    assertSame(await read(store, entry.id), entry, 'get')
    assertSame((await store.list({ limit: 1 })).entries, [entry], 'list')
    assertSame(await found(store, 'sqlite'), [entry], 'search')
  }),
  test('a confidence of 0 or 100 is kept', async ({ store }) => {
    for (const confidence of [0, 100]) {
      const { id } = await write(store, 'On the edge', { confidence })
      assert.equal((await read(store, id)).confidence, confidence)
    }
  }),
  test('white space, quotes and markup are stored exactly', ({ store }) =>
    assertStoredExactly(store, AWKWARD_TEXTS)),
  test('the same write twice makes two entries', async ({ store }) => {
    const twins = await writeAll(store, ['Said twice', 'Said twice'])
    assert.equal(new Set(toIds(twins)).size, 2)
    assertEntries(await listAll(store), twins, 'list')
  }),
])

function shortestUniquePrefix(key: string, keys: readonly string[]): string {
  const others = keys.filter((other) => other !== key).map((other) => other.toLowerCase())
  const isShared = (prefix: string): boolean => others.some((other) => other.startsWith(prefix.toLowerCase()))
  let length = 1
  while (length < key.length && isShared(key.slice(0, length))) length++
  return key.slice(0, length)
}

/** Whatever keys are made of, two soon begin alike. */
async function sharedPrefix(store: MemoryStore): Promise<string> {
  const initials = new Set<string>()
  for (;;) {
    const initial = (await write(store, `Candidate ${initials.size}`)).key.charAt(0)
    if (initials.has(initial)) return initial
    initials.add(initial)
  }
}

function callsTakingId(store: MemoryStore, id: string): Call[] {
  return [
    () => store.get({ id }),
    () => store.history({ id }),
    () => write(store, 'Linked', { related: [id] }),
    ...VERBS.filter((verb) => supports(store, verb)).map((verb) => () => apply(store, verb, id, 'bob')),
  ]
}

export const IDS: Case[] = group('ids', [
  test('an id, a key and any unique prefix name the same entry', async ({ store }) => {
    const entries = await writeAll(store, numbered('Entry', 8))
    const keys = entries.map(({ key }) => key)
    for (const entry of entries) {
      assert.ok(entry.id !== '' && entry.key.startsWith(entry.id), `${entry.id} must begin ${entry.key}`)
      const prefix = shortestUniquePrefix(entry.key, keys)
      for (const id of [entry.id, entry.key, prefix]) assertSame(await read(store, id), entry, `get ${id}`)
      const changed = await store.support({ id: prefix, author: 'bob' })
      assertFields(changed.entry, { id: entry.id, key: entry.key, status: 'supported' })
    }
  }),
  test('a link given as a key or a prefix shows as the id, once', async ({ store }) => {
    const { id, key } = await write(store, 'Target')
    const linking = await write(store, 'Source', { related: [key.slice(0, 1), key, id] })
    assert.deepEqual((await read(store, linking.id)).related, [id])
  }),
  test('a prefix that fits several entries is AMBIGUOUS_ID everywhere', async ({ store }) => {
    await assertRefused(store, 'AMBIGUOUS_ID', ...callsTakingId(store, await sharedPrefix(store)))
  }),
  test('an unknown id is NOT_FOUND everywhere, and is never a pattern', async ({ store }) => {
    const { key } = await write(store, 'The only entry')
    const patterns = ['%', '*', '.*', `${key.slice(0, -1)}?`, `${key}x`, "it's"]
    await assertRefused(
      store,
      'NOT_FOUND',
      ...callsTakingId(store, UNKNOWN_ID),
      ...patterns.map((id) => () => store.get({ id })),
    )
  }),
])

export const TOPICS: Case[] = group('topics', [
  test('facets count the kinds and authors of live entries', async ({ store }) => {
    await write(store, 'One', { kind: 'decision', author: 'bob' })
    await write(store, 'Two', { kind: 'finding', author: 'bob' })
    await write(store, 'Three', { kind: 'finding', author: 'bob' })
    await retract(store, (await write(store, 'Given up', { kind: 'guess', author: 'carol' })).id)
    const { kinds, authors } = await store.facets()
    assert.deepEqual(kinds, [
      { value: 'finding', count: 2 },
      { value: 'decision', count: 1 },
    ])
    assert.deepEqual(
      authors.map(({ count }) => count),
      [3],
    )
    assert.equal((await listAll(store, { author: authors[0]?.value })).length, 3)
  }),
  test('count follows the statuses that it is given', async ({ store }) => {
    await write(store, 'Kept', {
      kind: 'finding',
      claim: { subject: 'pool', predicate: 'holds', object: 'ten' },
    })
    await retract(store, (await write(store, 'Given up', { kind: 'guess' })).id)
    const [finding, guess] = ['finding', 'guess'].map((value) => ({ value, count: 1 }))
    assert.deepEqual((await store.count({ by: 'kind' })).counts, [finding])
    assert.deepEqual((await store.count({ by: 'kind', status: ['retracted'] })).counts, [guess])
    assert.deepEqual((await store.count({ by: 'kind', all: true })).counts, [finding, guess])
    assert.deepEqual((await store.count({ by: 'claim' })).counts, [{ value: 'pool\tholds', count: 1 }])
  }),
  test('list finds the entries that are tied to a file or a day', async ({ store }) => {
    await write(store, 'Loose', { evidence: ['a load test'] })
    const cites = await write(store, 'Cites', { evidence: ['src/a.ts:1'] })
    const governs = await write(store, 'Governs', { scope: ['src/**'] })
    const ends = await write(store, 'Ends', { until: '2020-01-01' })
    assertEntries(await listAll(store, { anchored: true }), [ends, governs, cites], 'anchored')
  }),
  test('list finds the entries that link to one, and those that cite code', async ({ store }) => {
    const target = await write(store, 'Linked to', { evidence: ['src/plain.ts'] })
    const source = await write(store, 'Links', { related: [target.id] })
    const citing = await write(store, 'Cites', { evidence: [{ ref: 'src/a.ts:1', fingerprint: 'opaque' }] })
    assertEntries((await store.list({ relatedTo: target.id })).entries, [source], 'relatedTo')
    assertEntries((await store.list({ relatedTo: source.key })).entries, [], 'relatedTo, the other way')
    assertEntries((await store.list({ citesCode: true })).entries, [citing], 'citesCode')
  }),
  test('topics and kinds are lowercase with dashes', async ({ store }) => {
    const topics = ['KeymasterAuth', 'keymaster_auth', 'Rate Limits', 'db']
    const entry = await write(store, 'Spelt many ways', { topics, kind: 'OpenQuestion' })
    assertFields(await read(store, entry.id), {
      topics: ['keymaster-auth', 'rate-limits', 'db'],
      kind: 'open-question',
    })
    assertEntries(await listAll(store, { topic: 'KEYMASTER_AUTH', kind: 'open_question' }), [entry], 'list')
  }),
  test('the most used come first, then by name', async ({ store }) => {
    for (const topics of [['zebra', 'mango'], ['zebra'], ['zebra', 'apple', 'yak'], ['yak']]) {
      await write(store, 'Counted', { topics })
    }
    assert.deepEqual((await store.topics()).topics, [
      { topic: 'zebra', count: 3 },
      { topic: 'yak', count: 2 },
      { topic: 'apple', count: 1 },
      { topic: 'mango', count: 1 },
    ])
  }),
  test('only live entries are counted', async ({ store }) => {
    for (const status of SHOWN_STATUSES) await writeInStatus(store, status, `It is ${status}`)
    await retract(store, (await write(store, 'Withdrawn', { topics: ['forgotten'] })).id)
    // Four live statuses, and the replacement of the superseded entry.
    assert.deepEqual((await store.topics()).topics, [{ topic: 'general', count: 5 }])
  }),
])

/** Alters every object and list that can be reached from `value`. */
function scribbleOn(value: unknown): void {
  if (typeof value !== 'object' || value === null) return
  for (const [field, inner] of Object.entries(value)) {
    scribbleOn(inner)
    if (typeof inner === 'string') Object.assign(value, { [field]: 'scribble' })
  }
  if (Array.isArray(value)) value.push('scribble')
}

function richRequest(): WriteRequest {
  return {
    topics: ['general'],
    text: 'Walrus',
    author: 'alice',
    claim: { subject: 'walrus', predicate: 'eats', object: 'clams' },
    evidence: [{ ref: 'a.ts', lines: { from: 'here' } }],
  }
}

export const COPIES: Case[] = group('copies', [
  test('altering a result does not alter the store', async ({ store }) => {
    const written = await store.write(richRequest())
    const { id } = written.entry
    const results = [
      written,
      await store.contest({ id, author: 'bob', reason: 'No.', evidence: ['b.ts'] }),
      await store.get({ id }),
      await store.list(),
      await store.search({ query: 'walrus' }),
      await store.topics(),
      await store.history({ id }),
    ]
    await assertUnchangedBy(store, 'altering results', async () => scribbleOn(results))
    await assertFinds(store, { query: 'walrus', topic: 'general' }, [await read(store, id)])
  }),
  test('a request is left as it was, and altering it later does not alter the store', async ({ store }) => {
    const request = richRequest()
    await store.write(request)
    assert.deepEqual(request, richRequest())
    await assertUnchangedBy(store, 'altering a request', async () => scribbleOn(request))
  }),
  test('a later change does not alter an earlier result', async ({ store }) => {
    const { id } = await write(store, 'Walrus')
    const results = [await store.get({ id }), await store.list(), await store.history({ id })]
    const copy = structuredClone(results)
    for (const verb of ['support', 'contest', 'supersede'] as const) await apply(store, verb, id, 'bob')
    assert.deepEqual(results, copy)
  }),
])

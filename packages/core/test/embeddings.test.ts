import { afterEach, expect, test, vi } from 'vitest'
import { createMemory, createMemoryStore, withEmbeddings } from '../src/index.js'
import { toyEmbedder } from './support/embedder.js'

function setUp(embedder = toyEmbedder()) {
  const warnings = []
  const progress = []
  const store = withEmbeddings(createMemoryStore({ author: 'ann' }), {
    embedder,
    onWarning: (warning) => warnings.push(warning),
    onProgress: (step) => progress.push(step),
  })
  const add = async (text, fields = {}) => (await store.write({ topics: ['t1'], text, ...fields })).entry.id
  const ids = async (query, fields = {}) =>
    (await store.search({ query, ...fields })).hits.map(({ entry }) => entry.id)
  return { store, embedder, warnings, progress, add, ids }
}

afterEach(() => vi.useRealTimers())

test.each([0, 2])('a synonym finds its entry, and an unrelated query nothing (offset %d)', async (offset) => {
  const { add, ids } = setUp(toyEmbedder({ offset }))
  const car = await add('car broke down')
  await add('doctor came late')
  expect(await ids('automobile')).toEqual([car])
  expect(await ids('automobile', { wordsOnly: true })).toEqual([])
  expect(await ids('submarine')).toEqual([])
})

test('meaning decides between entries that have the same words of the query', async () => {
  const { add, ids } = setUp()
  const other = await add('repair fence')
  const car = await add('repair that old car')
  expect(await ids('repair automobile', { wordsOnly: true })).toEqual([other, car])
  expect(await ids('repair automobile')).toEqual([car, other])
  expect(await ids('repair automobile', { limit: 1 })).toEqual([car])
})

test('a near word counts in a text that is mostly about something else', async () => {
  const { add, ids } = setUp()
  const short = await add('repair fence gate post latch')
  const long = await add('repair gutter shed porch hedge window ladder carpet chimney attic', {
    topics: ['car'],
  })
  expect(await ids('repair automobile', { wordsOnly: true })).toEqual([short, long])
  expect(await ids('repair automobile')).toEqual([long, short])
})

test('a late passage of a long text is found', async () => {
  const { add, ids } = setUp()
  const long = await add(`${'filler '.repeat(1100)}${'car '.repeat(1000)}`)
  expect(await ids('automobile')).toEqual([long])
})

test('filters, statuses and dissent hold for what only the model finds', async () => {
  const { store, add, ids } = setUp()
  const [kept, decided, retracted, removed] = [
    await add('car one'),
    await add('car two', { topics: ['t2'], kind: 'decision' }),
    await add('car three'),
    await add('car four'),
  ]
  await store.contest({ id: kept, reason: 'Not so.', author: 'bob' })
  await store.resolve({ id: retracted, verdict: 'retract' })
  await store.remove({ ids: [removed] })
  expect((await ids('automobile')).sort()).toEqual([kept, decided].sort())
  expect(await ids('automobile', { topic: 't2' })).toEqual([decided])
  expect(await ids('automobile', { kind: 'finding' })).toEqual([])
  expect(await ids('automobile', { status: ['retracted'] })).toEqual([retracted])
  expect((await ids('automobile', { all: true })).sort()).toEqual([kept, decided, retracted].sort())
  const { hits } = await store.search({ query: 'automobile', status: ['contested'] })
  expect(hits).toMatchObject([{ entry: { id: kept, contests: [{ reason: 'Not so.' }] }, snippet: 'car one' }])
})

test('a replacement answers for a superseded entry that only the model finds', async () => {
  const { store, add, ids } = setUp()
  const old = await add('by car')
  const { entry: middle } = await store.supersede({ id: old, text: 'take trams', topics: ['t2'] })
  const { entry } = await store.supersede({ id: middle.id, text: 'go walking', topics: ['t1'] })
  const { hits } = await store.search({ query: 'automobile', topic: 't1' })
  expect(hits).toMatchObject([{ entry: { id: entry.id }, via: old, snippet: 'go walking' }])
  expect(await ids('automobile', { all: true })).toEqual([old])
  await store.resolve({ id: entry.id, verdict: 'retract' })
  expect(await ids('automobile')).toEqual([])
})

test('phrases and operators let no entry in by meaning', async () => {
  const { store, add, ids } = setUp()
  const red = await add('red car')
  const blue = await add('blue car')
  await add('red automobile')
  expect(await ids('"red car"')).toEqual([red])
  expect(await ids('car NOT red')).toEqual([blue])
  expect((await ids('"car"')).sort()).toEqual([red, blue].sort())
  expect(await ids('vehic*')).toEqual([])
  expect(await store.search({ query: 'blue AND red' })).toMatchObject({ relaxed: true })
})

test('each text is embedded once, also by parallel searches, with progress', async () => {
  const { store, embedder, progress, add, ids } = setUp()
  const id = await add('first car')
  await add('first car', { topics: ['t2'] })
  await Promise.all([ids('automobile'), ids('doctor')])
  expect(progress[0].done).toBe(0)
  expect(progress.at(-1)).toEqual({ done: progress[0].total, total: progress[0].total })
  await store.edit({ id, text: 'third doctor' })
  expect(await ids('physician')).toEqual([id])
  await store.reindex()
  const stored = ['first car', 'first', 'car', 'third doctor', 'third']
  expect(embedder.seen.filter((text) => stored.includes(text))).toEqual(stored)
})

test('writes, with their check for repeats, and context never load the model', async () => {
  const load = vi.fn(() => toyEmbedder())
  const { store } = setUp(load)
  const memory = await createMemory({
    kbs: [{ name: 'a', store: 'memory', writes: 'allow', open: () => store }],
  })
  const text = 'The invoice exporter retries failed uploads three times'
  await memory.write({ topics: ['t1'], text })
  expect((await memory.write({ topics: ['t1'], text: `${text} daily` })).similar).toHaveLength(1)
  expect((await memory.context({ query: 'invoice exporter', files: ['src/exporter.ts'] })).text).toContain(
    text,
  )
  expect(load).not.toHaveBeenCalled()
  await memory.search({ query: 'invoice' })
  expect(load).toHaveBeenCalled()
})

test.each([
  ['throws', () => Promise.reject(new Error('Quota spent.')), 'Quota spent.'],
  ['gives too few', () => [], 'one list of finite numbers'],
  ['gives NaN', (texts) => texts.map(() => [Number.NaN]), 'one list of finite numbers'],
  ['changes size', (texts, role) => texts.map(() => (role === 'query' ? [1] : [1, 2])), 'all of one length'],
  ['is missing', undefined, '"embed", a function'],
])('when embed %s, search goes by words and says so', async (_, embed, cause) => {
  const { warnings, add, ids } = setUp({ model: 'broken', embed })
  const id = await add('red car')
  expect(await ids('car')).toEqual([id])
  expect(warnings).toEqual([{ code: 'WORDS_ONLY', message: expect.stringContaining(cause) }])
})

test('a model that failed is tried again after a while', async () => {
  vi.useFakeTimers({ toFake: ['Date'] })
  const load = vi.fn(() => toyEmbedder()).mockRejectedValueOnce(new Error('Offline.'))
  const { add, ids } = setUp(load)
  const id = await add('red car')
  expect([await ids('automobile'), await ids('automobile')]).toEqual([[], []])
  vi.setSystemTime(Date.now() + 61_000)
  expect(await ids('automobile')).toEqual([id])
})

test('a search gives a slow model only so long, and reindex finishes the work', async () => {
  vi.useFakeTimers({ toFake: ['Date'] })
  const toy = toyEmbedder()
  const { store, warnings, add, ids } = setUp({
    model: 'slow',
    embed(texts, role) {
      vi.setSystemTime(Date.now() + 30_000)
      return toy.embed(texts, role)
    },
  })
  const car = await add('red car')
  for (let at = 0; at < 100; at++) await add(`note ${at}`)
  expect(await ids('automobile')).toEqual([])
  expect(warnings).toMatchObject([{ code: 'WORDS_ONLY', message: expect.stringContaining('moot reindex') }])
  await store.reindex()
  expect(await ids('automobile')).toEqual([car])
  expect(toy.seen.filter((text) => text.startsWith('note '))).toHaveLength(100)
})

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
  for (let at = 0; at < 40; at++) await add(`note ${at}`)
  await Promise.all([ids('automobile'), ids('doctor')])
  await store.edit({ id, text: 'third doctor' })
  expect(await ids('physician')).toEqual([id])
  await store.reindex()
  expect([progress[0], progress.at(-1)]).toEqual([
    { done: 0, total: 41 },
    { done: 41, total: 41 },
  ])
  const stored = ['first car', 'third doctor']
  expect(embedder.seen.filter((text) => stored.includes(text))).toEqual(stored)
})

const memoryOf = (...stores) =>
  createMemory({
    kbs: stores.map((store, at) => ({
      name: `kb${at}`,
      store: 'memory',
      writes: 'allow',
      open: () => store,
    })),
    scope: ['all'],
  })

test('writes, an orientation, files alone and small talk never load the model', async () => {
  const load = vi.fn(() => toyEmbedder())
  const memory = await memoryOf(setUp(load).store)
  const text = 'The invoice exporter retries failed uploads three times'
  await memory.write({ topics: ['t1'], text, evidence: ['src/exporter.ts'] })
  expect((await memory.write({ topics: ['t1'], text: `${text} daily` })).similar).toHaveLength(1)
  expect((await memory.context()).text).toContain(text)
  expect((await memory.context({ files: ['src/exporter.ts'] })).text).toContain(text)
  for (const query of ['yes', 'go on']) expect((await memory.context({ query })).text).toBe('')
  expect(load).not.toHaveBeenCalled()
})

test.each([undefined, 60_000])(
  'context offers what says the same in other words (timeout %s)',
  async (timeoutMs) => {
    const { store, add } = setUp()
    const car = await add('car doctor')
    await add('fence gate')
    const memory = await memoryOf(store)
    const offered = async (query) => (await memory.context({ query, timeoutMs })).entries.map(({ id }) => id)
    expect(await offered('automobile physician')).toEqual([car])
    expect(await offered('submarine periscope')).toEqual([])
    await add('run tests')
    expect(await offered('run the tests')).toEqual([])
    await add(`run linter ${'linter '.repeat(80)}`)
    expect(await offered('run the linter')).toEqual([])
    await store.edit({ id: car, until: '2020-01-01' })
    expect(await offered('automobile physician')).toEqual([])
  },
)

test("meaning counts between KBs, against another KB's match of one word", async () => {
  const [own, other] = [setUp(), setUp()]
  const car = await own.add('car doctor')
  const far = await other.add('physician fence gate post latch gutter shed porch hedge')
  const { hits } = await (await memoryOf(other.store, own.store)).search({ query: 'automobile physician' })
  expect(hits.map(({ entry }) => entry.id)).toEqual([car, far])
})

test.each([0, 2])(
  'the signs find an entry among more than are compared exactly (offset %d)',
  async (offset) => {
    const { add, ids } = setUp(toyEmbedder({ offset }))
    const car = await add('old car')
    for (let at = 0; at < 400; at++) await add(`note ${at}`)
    expect(await ids('automobile')).toEqual([car])
  },
)

test('a cache spares the model, and a purge reaches it', async () => {
  const kept = new Map()
  const cache = {
    get: (_, texts) => texts.map((text) => kept.get(text)),
    set: (_, vectors) => vectors.forEach((vector, text) => void kept.set(text, vector)),
    keepOnly: (texts) => kept.forEach((_, text) => void (texts.includes(text) || kept.delete(text))),
  }
  const bare = createMemoryStore({ author: 'ann' })
  const { entry } = await bare.write({ topics: ['t1'], text: 'red car' })
  await withEmbeddings(bare, { embedder: toyEmbedder(), cache }).reindex()
  const embedder = toyEmbedder()
  const store = withEmbeddings(bare, { embedder, cache })
  expect((await store.search({ query: 'automobile' })).hits).toHaveLength(1)
  expect([embedder.seen, kept.has('red car')]).toEqual([[], true])
  await store.remove({ ids: [entry.id], purge: true })
  expect(kept.has('red car')).toBe(false)
})

test.each([
  ['a time limit', {}, { timeoutMs: 60_000 }],
  ['a read-only KB', { readOnly: true }, {}],
])('with %s, a backlog is embedded in the background', async (_, capabilities, fields) => {
  const bare = createMemoryStore({ author: 'ann' })
  for (const text of ['red car', ...Array.from({ length: 100 }, (_, at) => `note ${at}`)])
    await bare.write({ topics: ['t1'], text })
  const embedder = toyEmbedder()
  const store = withEmbeddings(
    { ...bare, capabilities: { ...bare.capabilities, ...capabilities } },
    { embedder },
  )
  const found = async (query) =>
    (await store.search({ query, ...fields })).hits.map(({ entry }) => entry.text)
  expect(await found('car')).toEqual(['red car'])
  expect(embedder.seen).not.toContain('note 99')
  await expect.poll(() => embedder.seen, { timeout: 20_000 }).toContain('red car')
  await expect.poll(() => found('automobile')).toEqual(['red car'])
})

test.each([
  ['is not downloaded', { isReady: () => false }, 600_000],
  ['does not answer', {}, 30],
])('a search with a time limit goes by words while the model %s', async (_, more, timeoutMs) => {
  const { add, ids } = setUp({ model: 'slow', embed: () => new Promise(() => {}), ...more })
  const id = await add('red car')
  expect(await ids('car', { timeoutMs })).toEqual([id])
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
  for (let at = 0; at < 100; at++) {
    vi.setSystemTime(Date.now() + 1000)
    await add(`note ${at}`)
  }
  expect(await ids('automobile')).toEqual([])
  expect(toy.seen).toContain('note 99')
  expect(warnings).toMatchObject([{ code: 'WORDS_ONLY', message: expect.stringContaining('moot reindex') }])
  await store.reindex()
  expect(await ids('automobile')).toEqual([car])
  expect(toy.seen.filter((text) => text.startsWith('note '))).toHaveLength(100)
})

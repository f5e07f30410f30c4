import { existsSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeEach, expect, test, vi } from 'vitest'
import { quantise } from '../../core/src/embeddings/vectors.js'
import { toyEmbedder, toyVector } from '../../core/test/support/embedder.js'
import { failure, folder, open, put, repo, userFile } from './folders.js'

const TOY = new URL('../../core/test/support/embedder.ts', import.meta.url).href

beforeEach(() => void vi.stubEnv('XDG_CACHE_HOME', folder()))

const add = async (memory, text) => (await memory.write({ topics: ['t1'], text })).entry.id
const found = async (memory, query) => (await memory.search({ query })).hits.map(({ entry }) => entry.text)
const vectorsDir = () => join(process.env.XDG_CACHE_HOME, 'mootbook', 'vectors')
const files = () =>
  (existsSync(vectorsDir()) ? readdirSync(vectorsDir(), { recursive: true }) : [])
    .map((name) => join(vectorsDir(), name))
    .filter((file) => statSync(file).isFile() && !/\.(owner|purges)$/.test(file))
const isCached = (text) =>
  files().some((file) =>
    readFileSync(file).includes(Buffer.from(quantise([Float32Array.from(toyVector(text))]).buffer)),
  )
const toyModule = (file) =>
  put(file, `import { toyEmbedder } from '${TOY}'\nexport const { model, embed } = toyEmbedder()`)

async function listening(root, options = {}) {
  const warnings = []
  const memory = await open(root, { onWarning: (warning) => warnings.push(warning), ...options })
  return {
    memory,
    about: (code) => warnings.filter((each) => each.code === code).map(({ message }) => message),
  }
}

test('vectors outlast the process, outside the project, until the model changes', async () => {
  const root = repo()
  const first = await open(root, { embeddings: toyEmbedder() })
  await add(first, 'red car')
  const before = readdirSync(root, { recursive: true })
  expect(await found(first, 'automobile')).toEqual(['red car'])
  expect(readdirSync(root, { recursive: true })).toEqual(before)

  const [same, other] = [toyEmbedder(), toyEmbedder({ model: 'other' })]
  for (const embeddings of [same, other])
    expect(await found(await open(root, { embeddings }), 'automobile')).toEqual(['red car'])
  expect(same.seen).not.toContain('red car')
  expect(other.seen).toContain('red car')
})

test.each([
  ['emptied', () => Buffer.alloc(0)],
  ['cut short', (bytes) => bytes.subarray(0, 5000)],
  ['overwritten in part', (bytes) => bytes.fill(0x7f, 200, 4000)],
])('a file of vectors that is %s is made again', async (_, damage) => {
  const root = repo()
  const first = await open(root, { embeddings: toyEmbedder() })
  await add(first, 'red car')
  const { hits } = await first.search({ query: 'automobile' })
  for (const file of files()) writeFileSync(file, damage(readFileSync(file)))
  const embeddings = toyEmbedder()
  expect(await (await open(root, { embeddings })).search({ query: 'automobile' })).toEqual({ hits })
  expect(embeddings.seen).toContain('red car')
})

test('handles that write and search in turn share their vectors', async () => {
  const root = repo()
  const embeddings = toyEmbedder()
  const handles = [await open(root, { embeddings }), await open(root, { embeddings })]
  for (let at = 0; at < 40; at++) {
    await add(handles[at % 2], `car ${at}`)
    await found(handles[at % 2], 'automobile')
  }
  expect(embeddings.seen.filter((text) => /^car \d/.test(text))).toHaveLength(40)
  for (const handle of handles)
    expect((await handle.search({ query: 'automobile', limit: 50 })).hits).toHaveLength(40)
})

test.each([
  ['on', () => toyEmbedder(), true],
  ['off', () => false, false],
])('a purge with embeddings %s leaves no vector of the text, from any model', async (_, choice, keeps) => {
  const root = repo()
  const first = await open(root, { embeddings: toyEmbedder({ model: 'earlier' }) })
  const id = await add(first, 'hidden marmoset')
  await add(first, 'red car')
  await first.reindex()
  expect(['hidden marmoset', 'red car'].map(isCached)).toEqual([true, true])
  const embeddings = choice()
  await (await open(root, { embeddings })).remove({ ids: [id], purge: true })
  expect(['hidden marmoset', 'red car'].map(isCached)).toEqual([false, keeps])
  expect(embeddings.calls ?? 0).toBe(0)
})

test.each(['on', 'off'])(
  'F70 a purge made elsewhere is followed at the next search, with embeddings %s',
  async (state) => {
    const root = repo()
    const here = await open(root, { embeddings: toyEmbedder() })
    const id = await add(here, 'hidden marmoset')
    await here.reindex()
    const cache = process.env.XDG_CACHE_HOME
    vi.stubEnv('XDG_CACHE_HOME', folder())
    await (await open(root)).remove({ ids: [id], purge: true })
    vi.stubEnv('XDG_CACHE_HOME', cache)
    expect(isCached('hidden marmoset')).toBe(true)
    await found(state === 'on' ? here : await open(root), 'anything')
    expect(isCached('hidden marmoset')).toBe(false)
  },
)

test.each([
  ['on', () => toyEmbedder()],
  ['off', () => false],
])(
  "F70 a purge with embeddings %s reaches the vectors from the folder's old name, and no others",
  async (_, choice) => {
    const [root, other] = [repo(), await open(repo(), { embeddings: toyEmbedder() })]
    const before = await open(root, { embeddings: toyEmbedder() })
    const id = await add(before, 'hidden marmoset')
    await add(other, 'red car')
    for (const memory of [before, other]) await memory.reindex()
    await before.close()
    renameSync(root, `${root}-renamed`)
    await (await open(`${root}-renamed`, { embeddings: choice() })).remove({ ids: [id], purge: true })
    expect(['hidden marmoset', 'red car'].map(isCached)).toEqual([false, true])
  },
)

test('vectors follow an edit made elsewhere, and a log whose files come and go', async () => {
  const root = repo()
  const [memory, plain] = [await open(root, { embeddings: toyEmbedder() }), await open(root)]
  const id = await add(plain, 'red car')
  expect(await found(memory, 'automobile')).toEqual(['red car'])
  await plain.edit({ id, text: 'late doctor' })
  expect([await found(memory, 'automobile'), await found(memory, 'physician')]).toEqual([[], ['late doctor']])
  expect(isCached('red car')).toBe(false)

  const elsewhere = repo()
  await add(await open(elsewhere), 'blue car')
  const pulled = readdirSync(join(elsewhere, '.moot/log')).filter((name) => name.endsWith('.jsonl'))
  for (const name of pulled) renameSync(join(elsewhere, '.moot/log', name), join(root, '.moot/log', name))
  expect(await found(memory, 'automobile')).toEqual(['blue car'])
  for (const name of pulled) rmSync(join(root, '.moot/log', name))
  expect(await found(memory, 'automobile')).toEqual([])
  expect(isCached('blue car')).toBe(false)
})

test('the cache can be deleted under an open project', async () => {
  const memory = await open(repo(), { embeddings: toyEmbedder() })
  await add(memory, 'red car')
  await memory.reindex()
  rmSync(vectorsDir(), { recursive: true })
  expect(await found(memory, 'automobile')).toEqual(['red car'])
})

test('a cache that cannot be written costs only a warning', async () => {
  put(vectorsDir(), 'a file in the way')
  const { memory, about } = await listening(repo(), { embeddings: toyEmbedder() })
  await add(memory, 'red car')
  expect(await found(memory, 'automobile')).toEqual(['red car'])
  expect(about('NO_VECTOR_CACHE')).toEqual([expect.stringContaining('XDG_CACHE_HOME')])
})

test("the user's config names a module, and the option comes first", async () => {
  toyModule(join(userFile(), '..', 'toy.mjs'))
  put(userFile(), { embeddings: { module: './toy.mjs' } })
  const root = repo()
  await add(await open(root), 'red car')
  expect(await found(await open(root), 'automobile')).toEqual(['red car'])
  expect(await found(await open(root, { embeddings: false }), 'automobile')).toEqual([])
})

test("a project's config cannot turn embeddings on", async () => {
  const memory = await open(repo({ embeddings: { module: toyModule(join(folder(), 'toy.mjs')) } }))
  await add(memory, 'red car')
  expect(await found(memory, 'automobile')).toEqual([])
  expect(memory.warnings).toEqual([expect.stringContaining('"embeddings"')])
})

test('with a module that is not there, search goes by words and says so', async () => {
  put(userFile(), { embeddings: { module: './gone.mjs' } })
  const { memory, about } = await listening(repo())
  await add(memory, 'red car')
  expect(about('WORDS_ONLY')).toEqual([])
  expect(await found(memory, 'car')).toEqual(['red car'])
  expect(about('WORDS_ONLY')).toEqual([expect.stringContaining('"embeddings.module" could not be loaded')])
})

test.each(['yes', 3, [], { model: 3 }, { model: 'a/b', path: 'c' }])(
  '"embeddings": %j is refused',
  async (embeddings) => {
    put(userFile(), { embeddings })
    expect(await failure(open(repo()))).toEqual({
      code: 'BAD_CONFIG',
      message: expect.stringContaining('"embeddings'),
    })
  },
)

test.each(['yes', null, () => [], { embed() {} }])(
  'the option embeddings: %s is refused',
  async (embeddings) => {
    expect(await failure(open(repo(), { embeddings }))).toMatchObject({ code: 'INVALID_INPUT' })
  },
)

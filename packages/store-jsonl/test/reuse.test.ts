import { appendFileSync, cpSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test } from 'vitest'
import {
  commit,
  ENTRIES,
  entriesOf,
  eventLine,
  folder,
  found,
  git,
  gnosisLine,
  open,
  put,
  repository,
  snapshot,
} from './helpers.js'

const lines = (count, line) => Array.from({ length: count }, (_, n) => `${line(n)}\n`).join('')
const filler = () => lines(300, (n) => eventLine(`shared note number${n}`))

/** A store that counts the bytes which its index parses. */
function counting(root, cacheDir) {
  const parsed = { bytes: 0 }
  const onProgress = ({ done, total }) => {
    if (done === total) parsed.bytes += total
  }
  return { ...open(root, { cacheDir, onProgress }), parsed }
}

async function known() {
  const [root, cacheDir] = [repository(), folder()]
  put(root, '.moot/log/a.jsonl', filler())
  commit(root)
  const first = open(root, { cacheDir })
  const { id } = await first.save('uncommitted lollipop')
  const clone = folder()
  git(root, 'clone', '.', clone)
  return { root, cacheDir, first, id, clone }
}

test.each(['open', 'closed'])(
  'a clone starts from an index that is %s, and shows only its own log',
  async (state) => {
    const { cacheDir, first, clone } = await known()
    if (state === 'closed') await first.close()
    const own = `${eventLine('only in the clone')}\n`
    put(clone, '.moot/log/b.jsonl', own)
    const [store, rebuilt] = [counting(clone, cacheDir), open(clone, { cacheDir: folder() })]
    const request = { query: 'lollipop clone number7 number250' }
    expect(await store.search(request)).toEqual(await rebuilt.search(request))
    expect(store.parsed.bytes).toBe(own.length)
    expect(await entriesOf(store)).toEqual(await entriesOf(rebuilt))
    await store.save('written there')
    if (state === 'open') expect(await found(first, 'written lollipop')).toEqual(['uncommitted lollipop'])
  },
)

test('a purge reaches an index that was copied from this one', async () => {
  const { cacheDir, first, id, clone } = await known()
  const store = open(clone, { cacheDir })
  await store.list()
  await store.close()
  await first.remove({ ids: [id], purge: true })
  await first.close()
  expect(Object.values(snapshot(cacheDir)).filter((bytes) => bytes.includes('lollipop'))).toEqual([])
})

test('a purge that comes in a pull reaches an index that was copied from this one', async () => {
  const { root, cacheDir, first, id, clone } = await known()
  const store = open(clone, { cacheDir })
  await store.list()
  await store.close()
  await open(root, { cacheDir: folder() }).remove({ ids: [id], purge: true })
  expect(await found(first, 'lollipop')).toEqual([])
  await first.close()
  expect(Object.values(snapshot(cacheDir)).filter((bytes) => bytes.includes('lollipop'))).toEqual([])
})

test('a clone that has a purge does not keep the text from an index that lacks it', async () => {
  const [old, cacheDir, clone] = [folder(), folder(), folder()]
  put(old, '.moot/log/a.jsonl', filler())
  const first = open(old, { cacheDir })
  const { id } = await first.save('secret lollipop')
  cpSync(old, clone, { recursive: true })
  await open(clone, { cacheDir: folder() }).remove({ ids: [id], purge: true })
  await first.close()
  const before = readdirSync(cacheDir)
  const store = open(clone, { cacheDir })
  expect(await found(store, 'lollipop')).toEqual([])
  await store.close()
  const [own] = readdirSync(cacheDir).filter((name) => !before.includes(name))
  expect(Object.values(snapshot(join(cacheDir, own))).filter((bytes) => bytes.includes('lollipop'))).toEqual(
    [],
  )
})

test("another project's Gnosis file is not mistaken for this one's", async () => {
  const [one, other, cacheDir] = [folder(), folder(), folder()]
  put(
    one,
    ENTRIES,
    lines(300, (n) => gnosisLine(`id${n}`, 'private lollipop')),
  )
  put(
    other,
    ENTRIES,
    lines(300, (n) => gnosisLine(`id${n}`, 'another words')),
  )
  await open(one, { cacheDir }).list()
  await open(other, { cacheDir }).list()
  const sources = readdirSync(cacheDir).map((name) =>
    JSON.parse(readFileSync(join(cacheDir, name, 'source.json'))),
  )
  expect(sources.map(({ isCopy }) => isCopy)).toEqual([undefined, undefined])
})

test("a deleted project's index goes when a new one is made, and another host's once it has lain unused", async () => {
  const cacheDir = folder()
  const index = async (root) => {
    const before = readdirSync(cacheDir)
    const store = open(root, { cacheDir })
    await store.list()
    await store.close()
    return readdirSync(cacheDir).find((name) => !before.includes(name))
  }
  const roots = [folder(), folder(), folder(), folder()]
  const names = []
  for (const root of roots) names.push(await index(root))
  const [kept, , elsewhere, unused] = names
  for (const name of [elsewhere, unused]) {
    const file = join(cacheDir, name, 'source.json')
    writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file)), host: 'another container' }))
  }
  utimesSync(join(cacheDir, unused), 1e9, 1e9)
  for (const root of roots.slice(1)) rmSync(root, { recursive: true })
  const added = await index(folder())
  expect(readdirSync(cacheDir).sort()).toEqual([kept, elsewhere, added].sort())
})

test("another program's folder in the cache folder is left alone, although it has a source.json", async () => {
  const cacheDir = folder()
  const sources = [{ url: 'x' }, [], { root: 'src' }, { root: join(cacheDir, 'gone'), logDir: 'logs' }]
  for (const [at, source] of sources.entries()) put(cacheDir, `data${at}/source.json`, JSON.stringify(source))
  const before = snapshot(cacheDir)
  const store = open(folder(), { cacheDir })
  const { id } = await store.save('a note')
  await store.remove({ ids: [id], purge: true })
  expect(snapshot(cacheDir)).toMatchObject(before)
})

test('among many segments, an open store sees each kind of change at its next call', async () => {
  const root = folder()
  const line = `${eventLine('apples')}\n`
  const [path, other] = ['oldest', 'older'].map((name) =>
    put(root, `.moot/log/${name}.jsonl`, name === 'oldest' ? line : ''),
  )
  utimesSync(path, 1e9, 1e9)
  // Timestamps must have moved on before a file counts as old, and before a folder's listing is kept.
  await sleep(50)
  for (let n = 0; n < 300; n++) put(root, `.moot/log/${n}.jsonl`, `${eventLine('filler')}\n`)
  await sleep(50)
  const store = open(root)
  const fruits = () => found(store, 'apples lemons grapes plums')
  expect(await fruits()).toEqual(['apples'])
  writeFileSync(path, line.replace('apples', 'lemons'))
  utimesSync(path, 1e9, 1e9)
  expect(await fruits()).toEqual(['lemons'])
  appendFileSync(other, `${eventLine('grapes')}\n`)
  expect((await fruits()).sort()).toEqual(['grapes', 'lemons'])
  rmSync(path)
  rmSync(other)
  await open(root, { cacheDir: folder() }).save('plums')
  expect(await fruits()).toEqual(['plums'])
})

test('F77: bad lines beyond the first twenty are counted', async () => {
  const root = folder()
  put(root, '.moot/log/a.jsonl', `${'not json\n{"a":}\n'.repeat(20_000)}${eventLine('sound')}\n`)
  const store = open(root)
  expect(await found(store, 'sound')).toEqual(['sound'])
  expect(store.warnings.map(({ line }) => line).slice(18)).toEqual([19, 20, undefined])
  expect(store.warnings.at(-1).message).toBe('39980 more bad lines were skipped.')
})

test('F77: an event that would be too long to read back is refused, and the log is unchanged', async () => {
  const root = folder()
  const store = open(root)
  await store.save('before')
  const before = snapshot(root)
  const evidence = Array.from({ length: 256 }, (_, n) => ({ ref: `${n} ${'字'.repeat(8000)}` }))
  const request = { topics: ['notes'], text: `a${'\u0001'.repeat(1_000_000)}z`, evidence }
  await expect(store.write(request)).rejects.toThrow('over 8 MB')
  expect(snapshot(root)).toEqual(before)
})

test('a load refuses an event that would be too long to read back', async () => {
  const root = folder()
  const batches = [{ events: [JSON.parse(eventLine('x'.repeat(9_000_000)))] }]
  await expect(open(root).load({ batches })).rejects.toMatchObject({ code: 'TOO_LARGE' })
  expect(snapshot(root)).toEqual({})
})

import { execFileSync } from 'node:child_process'
import { readFileSync, statSync, writeFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { fuzzer, seedsFor } from '../../../test/support/fuzz.js'
import { entriesOf, eventLine, filesIn, folder, found, open, put, snapshot } from './helpers.js'

const PAGE = 8192

/** Each changes the bytes of a file, as a failing disk, a copy made mid-write or a full disk can. */
const DAMAGE = {
  'junk in the header': (bytes, { below }) => bytes.fill(below(256), below(100), 100),
  'a byte of the header': (bytes, { below }) => {
    const at = below(100)
    return bytes.fill(below(256), at, at + 1)
  },
  'a page of zeros': (bytes, { page }) => bytes.fill(0, page, page + PAGE),
  'a page of junk': (bytes, { page }) => bytes.fill('junk', page, page + PAGE),
  'a cut between pages': (bytes, { page }) => bytes.subarray(0, page),
  'a cut anywhere': (bytes, { below }) => bytes.subarray(0, below(bytes.length)),
  'junk at the end': (bytes) => Buffer.concat([bytes, Buffer.alloc(5000, 'junk')]),
}

test.each(seedsFor(1, 25))(
  'F9: a damaged index or WAL costs no answer and no write (seed %i)',
  async (seed) => {
    const random = fuzzer(seed)
    const [root, cacheDir] = [folder(), folder()]
    const texts = Array.from({ length: 60 }, (_, n) => `Walrus ${n} ${`word${n} `.repeat(n % 20 ? 9 : 2000)}`)
    put(root, '.moot/log/a.jsonl', texts.map((text) => `${eventLine(text)}\n`).join(''))
    const first = open(root, { cacheDir })
    await first.list()
    await first.close()
    // This handle stays open, so its changes are in the WAL when another process copies the files.
    const holder = open(root, { cacheDir })
    for (const text of ['Walrus late', 'Walrus later']) await holder.save(text)
    const view = async (store) => [
      await entriesOf(store),
      await found(store, 'walrus'),
      await found(store, 'word4*'),
      await store.topics(),
    ]
    const expected = await view(holder)

    for (const suffix of ['.db', '.db', '.db', '-wal', '-shm']) {
      for (const [kind, damage] of Object.entries(DAMAGE)) {
        const copy = folder()
        execFileSync('cp', ['-R', `${cacheDir}/.`, copy])
        const file = filesIn(copy).find((path) => path.endsWith(suffix))
        const bytes = readFileSync(file)
        writeFileSync(
          file,
          damage(bytes, { ...random, page: PAGE * random.below(Math.floor(bytes.length / PAGE)) }),
        )
        const before = snapshot(root)
        const store = open(root, { cacheDir: copy })
        expect(await view(store), `${kind} in ${suffix}`).toEqual(expected)
        expect(snapshot(root)).toEqual(before)
        const { key } = await store.save('Gecko')
        expect(await found(store, 'gecko')).toEqual(['Gecko'])
        await store.remove({ ids: [key] })
        expect(store.warnings).toEqual([])
        await store.close()
      }
    }
  },
)

test('a search ranks as before, whichever page of the index is wiped', async () => {
  const [root, cacheDir] = [folder(), folder()]
  const texts = [3000, 2000, 9].map((times, n) => `Walrus ${n} ${`word${n} `.repeat(times)}`)
  put(root, '.moot/log/a.jsonl', texts.map((text) => `${eventLine(text)}\n`).join(''))
  const scores = async (dir) => {
    const store = open(root, { cacheDir: dir })
    const { hits } = await store.search({ query: 'walrus' })
    await store.close()
    return hits.map(({ entry, score }) => [entry.id, score])
  }
  const expected = await scores(cacheDir)
  const indexIn = (dir) => filesIn(dir).find((path) => path.endsWith('.db'))

  for (let page = 0; page < statSync(indexIn(cacheDir)).size; page += PAGE) {
    const copy = folder()
    execFileSync('cp', ['-R', `${cacheDir}/.`, copy])
    writeFileSync(indexIn(copy), readFileSync(indexIn(copy)).fill(0, page, page + PAGE))
    expect(await scores(copy), `byte ${page}`).toEqual(expected)
  }
})

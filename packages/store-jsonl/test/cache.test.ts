import { appendFileSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { LAYOUTS } from '../src/index.js'
import {
  ENTRIES,
  entriesOf,
  eventLine,
  filesIn,
  folder,
  found,
  gnosisLine,
  open,
  project,
  put,
  seeded,
  snapshot,
  textsOf,
} from './helpers.js'

/** Until then the index trusts no stamp and reads the file again, which would hide a missed change. */
const settle = () => sleep(50)

test('F8: a change that keeps inode, size and mtime is seen, and a touch parses nothing', async () => {
  const root = folder()
  const line = `${eventLine('apples')}\n`
  const path = put(root, '.moot/log/a.jsonl', line)
  const totals = []
  const store = open(root, { onProgress: ({ total }) => totals.push(total) })
  for (const fruit of ['apples', 'lemons', 'grapes']) {
    writeFileSync(path, line.replace('apples', fruit))
    utimesSync(path, 1e9, 1e9)
    await settle()
    expect(await found(store, 'apples lemons grapes')).toEqual([fruit])
  }
  totals.length = 0
  utimesSync(path, 2e9, 2e9)
  expect(await textsOf(store)).toEqual(['grapes'])
  expect(new Set(totals)).toEqual(new Set([0]))
})

test.each(LAYOUTS)('%s layout: only new bytes are read after a write', async (layout) => {
  const root = folder()
  const line = (n) => `${layout === 'own' ? eventLine(`old ${n}`) : gnosisLine(`id${n}`, `old ${n}`)}\n`
  const lines = Array.from({ length: 2000 }, (_, n) => line(n))
  const path = put(root, layout === 'own' ? '.moot/log/a.jsonl' : ENTRIES, lines.join(''))
  let read = 0
  const onProgress = ({ done, total }) => {
    if (done === total) read += total
  }
  await open(root, { onProgress }).list()
  expect(read).toBe(statSync(path).size)
  read = 0
  await open(root, { onProgress }).save('fresh')
  expect(await found(open(root, { onProgress }), 'fresh')).toEqual(['fresh'])
  expect(read).toBe(0)
  appendFileSync(path, line(2000))
  expect(await found(open(root, { onProgress }), '2000')).toEqual(['old 2000'])
  expect(read).toBe(line(2000).length)
})

test.each(LAYOUTS)('%s layout: after random file changes the index equals a rebuilt one', async (layout) => {
  const random = seeded(7)
  const words = ['cache', 'retry', 'deploying', 'queue', 'lock']
  const text = () => Array.from({ length: 1 + random(9) }, () => words[random(5)]).join(' ')
  const root = project(layout)
  const store = open(root)
  const view = async (each) => ({
    entries: await entriesOf(each),
    topics: await each.topics(),
    search: await each.search({ query: 'cache OR retry OR deployi*', limit: 100 }),
  })
  for (let round = 0; round < 40; round++) {
    const { id } = await store.save(text())
    if (round % 2) await store.contest({ id, reason: text() })
    else await store.edit({ id, text: `${text()} again`, topics: [words[random(5)]] })
    if (round % 3 === 0) await store.supersede({ id, text: text() })
    const files = filesIn(root)
    const path = files[random(files.length)]
    const before = readFileSync(path, 'utf8')
    const lines = before.split('\n')
    const changes = [
      () => rmSync(path),
      () => writeFileSync(path, before.slice(0, random(before.length))),
      () => writeFileSync(path, lines.toSpliced(random(lines.length), 1).join('\n')),
      () => writeFileSync(path, lines.toReversed().join('\n')),
      () => writeFileSync(path, before.replace('cache', 'queue')),
      () => appendFileSync(path, before),
      () => path.endsWith(ENTRIES) || writeFileSync(path.replace('.jsonl', `${round}.jsonl`), before),
    ]
    changes[random(changes.length)]()
    expect(await view(store)).toEqual(await view(open(root, { cacheDir: folder() })))
  }
})

const database = (cacheDir) => filesIn(cacheDir).find((path) => path.endsWith('.db'))
const DAMAGE = {
  'deleted with its folder': (cacheDir) => rmSync(cacheDir, { recursive: true }),
  'deleted without its WAL': (cacheDir) => rmSync(database(cacheDir)),
  emptied: (cacheDir) => writeFileSync(database(cacheDir), ''),
  overwritten: (cacheDir) => writeFileSync(database(cacheDir), Buffer.alloc(100_000, 'junk')),
  'overwritten past its first page': (cacheDir) =>
    writeFileSync(database(cacheDir), readFileSync(database(cacheDir)).fill('junk', 4096)),
}

for (const when of ['between runs', 'under a live handle', 'while it is being built']) {
  test.each(Object.keys(DAMAGE))(`F9: an index %s ${when} loses nothing`, async (kind) => {
    const [root, cacheDir] = [folder(), folder()]
    const first = open(root, { cacheDir })
    await first.save('one')
    await first.close()
    put(root, '.moot/log/a.jsonl', `${eventLine('two')}\n`)
    const before = snapshot(root)
    let damaged = false
    function damage() {
      if (!damaged) DAMAGE[kind](cacheDir)
      damaged = true
    }
    const store = open(root, {
      cacheDir,
      onProgress: when === 'while it is being built' ? damage : undefined,
    })
    if (when !== 'between runs') await store.list()
    damage()
    expect(await found(store, 'one')).toEqual(['one'])
    expect(snapshot(root)).toEqual(before)
    await store.save('three')
    for (const each of [store, open(root, { cacheDir })]) {
      expect(await textsOf(each)).toEqual(['one', 'three', 'two'])
      expect(await found(each, 'one two three')).toHaveLength(3)
      expect(each.warnings).toEqual([])
    }
  })
}

test('an unwritable cache folder gives one warning, also to calls made at once', async () => {
  const root = folder()
  const store = open(root, { cacheDir: put(folder(), 'a-file', '') })
  await Promise.all([store.save('one'), store.list(), store.save('two')])
  expect(await textsOf(store)).toEqual(['one', 'two'])
  expect(store.warnings).toMatchObject([{ code: 'NO_CACHE' }])
  expect(await textsOf(open(root))).toEqual(['one', 'two'])
})

test.each(LAYOUTS)('%s layout: a purge leaves the text in no file of repository or cache', async (layout) => {
  const [root, cacheDir] = [project(layout), folder()]
  const [store, bystander] = [open(root, { cacheDir }), open(root, { cacheDir })]
  await store.save('harmless')
  const { id } = await store.save('the word is xyzzy')
  await store.edit({ id, text: 'still xyzzy', topics: ['xyzzy'] })
  await store.contest({ id, reason: 'never say xyzzy', evidence: ['xyzzy.txt'] })
  expect(await found(bystander, 'xyzzy')).toHaveLength(1)
  // What a merge, a rewrite that was killed and an earlier release leave behind.
  const segment = filesIn(root).find((path) => path.includes('/log/'))
  for (const name of ['copy.jsonl', '.moot-abcdef.tmp']) put(join(segment, '..'), name, readFileSync(segment))
  if (layout === 'gnosis') put(root, '.gnosis/.moot-abcdef.tmp', 'xyzzy')
  put(join(database(cacheDir), '..'), 'index-0-1-old.db', 'xyzzy')

  await store.remove({ ids: [id], purge: true })
  const holders = Object.entries({ ...snapshot(root), ...snapshot(cacheDir) })
  expect(holders.filter(([, bytes]) => bytes.includes('xyzz')).map(([name]) => name)).toEqual([])
  expect(await textsOf(bystander)).toEqual(['harmless'])
})

import { appendFileSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import { Database } from '@mootbook/node/sqlite'
import { expect, test } from 'vitest'
import { LAYOUTS } from '../src/index.js'
import {
  ENTRIES,
  eventLine,
  filesIn,
  folder,
  found,
  gnosisLine,
  open,
  project,
  put,
  snapshot,
  start,
  textsOf,
} from './helpers.js'
import { changeFilesAtRandom } from './random-runs.js'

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
  const lines = Array.from({ length: 1000 }, (_, n) => line(n))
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
  appendFileSync(path, line(1000))
  expect(await found(open(root, { onProgress }), '1000')).toEqual(['old 1000'])
  expect(read).toBe(line(1000).length)
})

test.each(LAYOUTS)('%s layout: after random file changes the index equals a rebuilt one', (layout) =>
  changeFilesAtRandom(layout, 8),
)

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

test.each(['own', 'gnosis'])(
  'F72, %s layout: a word damaged in the index never reaches the log',
  async (layout) => {
    const [root, cacheDir] = [project(layout), folder()]
    const first = open(root, { cacheDir })
    const { id } = await first.save('Never deploy on Friday')
    await first.close()
    const file = filesIn(cacheDir).find((path) => path.endsWith('.db'))
    const bytes = readFileSync(file, 'latin1')
    expect(bytes).toContain('Friday')
    writeFileSync(file, bytes.replaceAll('Friday', 'Monday'), 'latin1')
    const { entry } = await open(root, { cacheDir }).edit({ id, kind: 'constraint' })
    expect(entry.text).toBe('Never deploy on Friday')
    expect(JSON.stringify(snapshot(root))).not.toContain('Monday')
  },
)

test('a writer waits for one of the first release, which locks only its own index', async () => {
  const [root, cacheDir] = [folder(), folder()]
  const store = open(root, { cacheDir, lockTimeoutMs: 100 })
  await store.save('before')
  const old = filesIn(cacheDir).find((path) => path.includes('index-11-'))
  const holder = new Database(old)
  holder.exec('PRAGMA journal_mode = WAL; BEGIN IMMEDIATE')
  await expect(store.save('refused')).rejects.toMatchObject({ code: 'BUSY' })
  holder.close()
  writeFileSync(old, 'not a database'.repeat(100))
  await store.save('after')
  expect(await textsOf(store)).toEqual(['after', 'before'])
})

test('F14: a live lock holder gives BUSY and changes nothing; a killed one blocks nothing', async () => {
  const [root, cacheDir] = [folder(), folder()]
  const store = open(root, { cacheDir, lockTimeoutMs: 100 })
  await store.save('before')
  const before = snapshot(root)
  const script = `globalThis.held = require('better-sqlite3')(process.argv[1]).exec('BEGIN IMMEDIATE')
    console.log('held'); process.stdin.resume()`
  const database = filesIn(cacheDir).find((path) => path.endsWith('.db'))
  const cwd = fileURLToPath(new URL('..', import.meta.url))
  const holder = start(process.execPath, ['-e', script, database], { cwd })
  await holder.spoke

  await expect(store.save('refused')).rejects.toMatchObject({
    code: 'BUSY',
    message: expect.stringContaining('Nothing was changed'),
  })
  expect(snapshot(root)).toEqual(before)
  expect(await found(store, 'before')).toEqual(['before'])
  const waiting = open(root, { cacheDir }).save('waited')
  holder.child.kill('SIGKILL')
  await waiting
  expect(await textsOf(store)).toEqual(['before', 'waited'])
})

import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { listGnosisCaches } from '../src/gnosis.js'
import {
  badLines,
  ENTRIES,
  eventLine,
  folder,
  gnosisLine,
  open,
  put,
  snapshot,
  start,
  textsOf,
} from './helpers.js'

const fileOf = (root) => readFileSync(join(root, ENTRIES), 'utf8')
const recordsOf = (root) =>
  fileOf(root)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))

function withLines(...lines) {
  const root = folder()
  put(root, ENTRIES, `${lines.join('\n')}\n`)
  return root
}

test('only the fields of gn reach its file; the rest lives beside it', async () => {
  const root = withLines(gnosisLine('aaaaaa', 'old'))
  const request = { topics: ['notes'], text: 'new', kind: 'decision', confidence: 80, related: ['aaa'] }
  const { entry } = await open(root).write({ ...request, evidence: ['src/a.ts'] })
  const before = fileOf(root)
  await open(root).contest({ id: entry.id, reason: 'no' })
  expect(fileOf(root)).toBe(before)
  expect(recordsOf(root)[1]).toEqual({
    ...{ id: expect.stringMatching(/^[a-z]{6}$/), topics: ['notes'], text: 'new', author: 'ada' },
    ...{ related: ['aaaaaa'], created_at: entry.createdAt, updated_at: entry.createdAt },
  })
  const again = await open(root, { cacheDir: folder() }).get({ id: entry.id })
  expect(again.entry).toMatchObject({ kind: 'decision', confidence: 80, status: 'contested' })
})

test('an edit and a removal leave every other line byte for byte', async () => {
  const head = `\ufeff{ "text": "caf\\u00e9",  "id": "aaaaaa", "extra": 1.50 }\r\n\nnot json\n`
  const tail = gnosisLine('dddddd', 'last')
  const root = folder()
  put(root, ENTRIES, `${head}${gnosisLine('bbbbbb', 'b')}\r\n${gnosisLine('cccccc', 'c')}\n${tail}`)
  const store = open(root)
  const { entry } = await store.edit({ id: 'bbbbbb', text: 'edited' })
  await store.remove({ ids: ['cccccc'] })
  expect(fileOf(root)).toBe(
    `${head}${gnosisLine('bbbbbb', 'edited', { updated_at: entry.updatedAt })}\r\n${tail}`,
  )
})

test.each(['2025-03-04T05:06:00', '2025-03-04T05:06Z', '2025-03-04 05:06'])(
  'an edited line that was created at %s gets a time that gn can read',
  async (created_at) => {
    const root = withLines(gnosisLine('aaaaaa', 'old', { created_at }))
    await open(root).edit({ id: 'aaaaaa', text: 'new' })
    expect(recordsOf(root)[0].created_at).toBe('2025-03-04T05:06:00.000Z')
  },
)

test('a contest outlives an outside edit and an outside delete', async () => {
  const root = withLines(gnosisLine('aaaaaa', 'port 8080'), gnosisLine('bbbbbb', 'undisputed'))
  const store = open(root)
  await store.contest({ id: 'aaaaaa', reason: 'it is 9090' })
  put(root, ENTRIES, gnosisLine('aaaaaa', 'port 7070'))
  expect((await store.list()).entries).toMatchObject([
    { text: 'port 7070', status: 'contested', contests: [{ disputedText: 'port 8080' }] },
  ])
  put(root, ENTRIES, '')
  expect((await store.list()).entries).toMatchObject([{ status: 'contested', deletedOutside: true }])
  await store.resolve({ id: 'aaaaaa', verdict: 'accept' })
  expect(recordsOf(root)).toMatchObject([{ id: 'aaaaaa', text: 'port 8080' }])
})

test('F7: two copies between conflict markers are a conflict, and a pick leaves one', async () => {
  const [ours, theirs] = [gnosisLine('aaaaaa', 'ours'), gnosisLine('aaaaaa', 'theirs')]
  const root = withLines('<<<<<<< HEAD', ours, '=======', theirs, '>>>>>>> side')
  const store = open(root)
  const { sides } = (await store.get({ id: 'aaaaaa' })).entry.conflict
  expect(sides.map(({ content }) => content.text).sort()).toEqual(['ours', 'theirs'])
  expect(badLines(store).map(({ line }) => line)).toEqual([1, 3, 5])
  await store.resolve({ id: 'aaaaaa', pick: sides.find(({ content }) => content.text === 'theirs').id })
  expect((await store.list()).entries).toMatchObject([{ text: 'theirs', conflict: null }])
  expect(fileOf(root)).toMatch(/^<{7} HEAD\n.*"theirs".*\n={7}\n>{7} side\n$/)
})

test('F7: a time that is an object spoils its own line alone', async () => {
  const spoilt = gnosisLine('aaaaaa', 'spoilt', { updated_at: { toString: 1 } })
  const store = open(withLines(spoilt, gnosisLine('bbbbbb', 'sound')))
  expect(await textsOf(store)).toEqual(['sound'])
  expect(store.warnings).toMatchObject([{ message: expect.stringContaining('"updated_at"') }])
})

test('a repository with both layouts shows both, and keeps each entry where it is', async () => {
  const root = withLines(gnosisLine('aaaaaa', 'from gn'))
  put(root, '.moot/log/a.jsonl', eventLine('from moot', { id: 'zzzzzzzz' }))
  const store = open(root)
  await store.edit({ id: 'zzzzzz', text: 'reworded' })
  await store.save('new')
  expect(await textsOf(store)).toEqual(['from gn', 'new', 'reworded'])
  expect(recordsOf(root).map(({ text }) => text)).toEqual(['from gn', 'new'])
  const own = open(root, { layout: 'own' })
  expect(await textsOf(own)).not.toContain('from gn')
  expect(own.warnings).toMatchObject([{ code: 'GNOSIS_UNREAD' }])
})

test('F14: a holder of the lock of gn gives BUSY; a killed one blocks nothing', async ({ skip }) => {
  skip(process.platform !== 'linux', 'needs the flock program')
  const root = withLines(gnosisLine('aaaaaa', 'old'))
  const before = snapshot(root)
  const lock = put(listGnosisCaches(root)[0], 'lock', '')
  const holder = start('sh', ['-c', 'exec 9>"$0" && flock -s 9 && echo held && exec cat', lock])
  await holder.spoke
  await expect(open(root, { lockTimeoutMs: 100 }).save('refused')).rejects.toMatchObject({ code: 'BUSY' })
  expect(snapshot(root)).toEqual(before)
  holder.child.kill('SIGKILL')
  await open(root).save('new')
  expect(await textsOf(open(root))).toEqual(['new', 'old'])
})

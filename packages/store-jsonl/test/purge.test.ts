import { execFileSync } from 'node:child_process'
import { appendFileSync, existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { defaultCacheDir } from '@mootbook/node'
import { expect, test } from 'vitest'
import { listGnosisCaches } from '../src/gnosis.js'
import { hashGnosisFile, markGnosisRead } from '../src/left-behind.js'
import { migrations } from '../src/migrations.js'
import {
  commit,
  ENTRIES,
  eventLine,
  filesIn,
  folder,
  git,
  gnosisLine,
  open,
  put,
  repository,
  textsOf,
} from './helpers.js'

/** By another process, since closing a file in this one would drop SQLite's locks. */
const holders = (...dirs) =>
  execFileSync('sh', ['-c', 'grep -rla xyzz "$@" || true', 'sh', ...dirs], { encoding: 'utf8' })

async function shared(layout = 'own') {
  const root = repository()
  if (layout === 'gnosis') put(root, ENTRIES, '')
  const store = open(root)
  await store.save('harmless')
  const { key } = await store.save('the words are xyzzy and xyzzying')
  commit(root)
  const [clone, cacheDir] = [folder(), folder()]
  git(clone, 'clone', root, '.')
  const teammate = open(clone, { cacheDir })
  await teammate.list()
  expect(holders(cacheDir)).not.toBe('')
  return { root, key, clone, cacheDir, teammate, purge: () => store.remove({ ids: [key], purge: true }) }
}

test.each(['own', 'gnosis'])(
  "F70, %s layout: the text leaves a teammate's indexes at the first read after a pull",
  async (layout) => {
    const { root, clone, cacheDir, teammate, purge } = await shared(layout)
    const gnIndex = put(listGnosisCaches(clone)[0], 'index.db', 'xyzzy')
    await purge()
    commit(root)
    git(clone, 'pull')
    expect(await textsOf(teammate)).toEqual(['harmless'])
    expect(holders(cacheDir)).toBe('')
    expect(existsSync(gnIndex)).toBe(false)
    git(clone, 'checkout', 'HEAD~')
    expect(await textsOf(teammate)).toEqual(['harmless', 'the words are xyzzy and xyzzying'])
  },
)

test('F70: a contest that a merge brings stays out of the index, and goes with another purge', async () => {
  const { root, key, clone, cacheDir, teammate, purge } = await shared()
  await teammate.contest({ id: key, reason: 'never say xyzzy' })
  commit(clone)
  await purge()
  commit(root)
  git(clone, 'pull', '--no-rebase', '--no-edit')
  await teammate.list()
  expect(holders(cacheDir, join(clone, '.git/mootbook'))).toBe('')
  expect(holders(join(clone, '.moot'))).not.toBe('')
  await teammate.remove({ ids: [key], purge: true })
  expect(holders(cacheDir, join(clone, '.moot'))).toBe('')
})

test('F70: an index that was out of reach during the purge is replaced at its next use', async () => {
  const { key, clone, cacheDir, teammate } = await shared()
  await open(clone, { cacheDir: put(folder(), 'a-file', '') }).remove({ ids: [key], purge: true })
  await teammate.list()
  expect(holders(cacheDir)).toBe('')
})

test("F70: a purge reaches the indexes of a renamed folder and a removed worktree, and a live one's copies", async () => {
  const { key, clone, cacheDir, teammate } = await shared()
  await teammate.close()
  const root = join(folder(), 'renamed')
  renameSync(clone, root)
  const [removed, live] = ['removed', 'live'].map((name) => join(folder(), name))
  for (const path of [removed, live]) {
    git(root, 'worktree', 'add', path)
    const store = open(path, { cacheDir: path === live ? folder() : cacheDir })
    await store.contest({ id: key, reason: 'never say xyzzy' })
    await store.save(`from ${path === live ? 'live' : 'removed'}`)
    await store.close()
  }
  git(root, 'worktree', 'remove', '--force', removed)
  put(cacheDir, 'earlier-release/index-10-1-abc.db', 'xyzzy')
  await open(root, { cacheDir }).remove({ ids: [key], purge: true })
  expect(holders(cacheDir, join(root, '.moot'), join(root, '.git/mootbook'))).toBe('')
  git(live, 'clean', '-fd')
  expect(await textsOf(open(live))).toEqual(['from live', 'harmless'])
})

test('F70, F73: a purge erases half lines, spoiled lines and backups', async () => {
  const { root, purge } = await shared()
  const [segment] = filesIn(root)
  const text = readFileSync(segment, 'utf8')
  writeFileSync(`${segment}.orig`, text)
  put(root, '.moot/log/spoiled.jsonl', text.replaceAll('"at":', '"at";'))
  put(root, '.moot/log/torn.jsonl', `${eventLine('whole')}\n${eventLine('the words are xyzzy').slice(0, -3)}`)
  await purge()
  expect(holders(join(root, '.moot'))).toBe('')
  expect(await textsOf(open(root))).toEqual(['harmless', 'whole'])
  expect(readFileSync(join(root, '.moot/log/spoiled.jsonl'), 'utf8')).toContain('harmless')
})

test('F70: a purge erases the Gnosis files that a migration left, and fails on signed ones', async () => {
  const [root, options] = [folder(), { layout: 'own' }]
  put(root, ENTRIES, `${gnosisLine('aaaaaa', 'xyzzy')}\n${gnosisLine('bbbbbb', 'harmless')}\n`)
  const source = open(root, { cacheDir: folder() })
  await source.contest({ id: 'aaaaaa', reason: 'never say xyzzy' })
  const batches = []
  for await (const batch of source.dump()) batches.push(batch)
  const store = open(root, options)
  markGnosisRead(root, hashGnosisFile(root))
  await store.load({ batches })
  const signed = put(root, '.moot/claims/a.jsonl', '\n')
  appendFileSync(signed, eventLine('', { type: 'contest', entry: 'aaaaaa', reason: 'xyzzy', sig: 'x' }))

  await expect(store.remove({ ids: ['aaaaaa'], purge: true })).rejects.toMatchObject({
    code: 'STORAGE',
    message: expect.stringContaining('.moot/claims/a.jsonl:2'),
  })
  expect(holders(root)).toBe(`${signed}\n`)
  rmSync(dirname(signed), { recursive: true })
  await store.remove({ ids: ['aaaaaa'], purge: true })
  expect(await textsOf(store)).toEqual(['harmless'])
  expect(store.warnings).toEqual([])
})

test.each(['this store', 'another store'])(
  "a purge in %s deletes the index of a migration that was killed, but not another project's",
  async (where) => {
    const [root, other] = [folder(), folder()]
    const store = open(root)
    const { key } = await store.save('xyzzy')
    await open(other).save('xyzzy')
    const [ours, theirs] = [root, other].map((each) => join(defaultCacheDir(), `migrate-${basename(each)}`))
    await open(root, { cacheDir: ours }).list()
    await open(other, { cacheDir: theirs }).list()
    expect(holders(ours)).not.toBe('')

    const context = { root, kb: 'project', author: 'ada', settings: {}, onWarning() {} }
    if (where === 'this store') await store.remove({ ids: [key], purge: true })
    else await migrations.purgeLeft({ root, kb: 'project', owner: 'project' }, context, [key])
    expect(holders(ours)).toBe('')
    expect(holders(theirs)).not.toBe('')
  },
)

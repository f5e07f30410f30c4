import { appendFileSync, chmodSync, mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { findConfigCopy, hasSafetyCopies } from '@mootbook/node'
import { describe, expect, test } from 'vitest'
import { withGnosisLock } from '../src/gnosis.js'
import {
  badLines,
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
  snapshot,
  startsGit,
  textsOf,
} from './helpers.js'
import {
  copiesIn,
  gnosisRepository,
  published,
  QUICK_LOSSES,
  restoreUncommitted,
  testLosses,
  testWorktreesAndCommits,
} from './safety-cases.js'

describe.each(['the own layout', 'the Gnosis layout'])('F40 in %s', (place) => {
  testLosses(place, QUICK_LOSSES)
  testWorktreesAndCommits(place)
})

test('F40: the next write after a commit drops the copy, and starts git only that once', async () => {
  const root = repository()
  const store = open(root)
  await store.save('one')
  commit(root)
  expect(await startsGit(() => store.list())).toBe(false)
  await store.save('two')
  expect(copiesIn(root)).toHaveLength(1)
  expect(await startsGit(() => open(root).save('three'))).toBe(false)
})

test('F40: a restored event blocks neither a stash nor a checkout, and a revert of either file is a revert', async () => {
  const root = repository()
  const store = open(root)
  await store.save('walrus')
  git(root, 'stash', '-u')
  await restoreUncommitted(root)
  expect(snapshot(root)).toEqual({})
  await store.save('zebra')
  git(root, 'stash', 'branch', 'side')
  git(root, 'add', '.moot', ':!*.restored-*')
  git(root, 'commit', '-m', 'Memory')
  git(root, 'checkout', 'main')
  git(root, 'checkout', 'side')
  git(root, 'clean', '-fd')
  git(root, 'revert', '--no-edit', 'HEAD')
  expect(await textsOf(store)).toEqual([])
})

test('F40: where .git cannot be written to a write is silent, and a later one makes the copy', async () => {
  const root = repository()
  const obstacle = put(root, '.git/mootbook', '')
  const store = open(root)
  await store.save('in the sandbox')
  rmSync(obstacle)
  await open(root, { cacheDir: folder() }).save('outside')
  git(root, 'clean', '-fd')
  expect(await textsOf(store)).toEqual(['in the sandbox', 'outside'])
  expect(store.warnings).toEqual([])
})

test('F40: a project in a subfolder of a repository with no commit keeps its config and its place', async () => {
  const top = folder()
  git(top, 'init')
  const root = join(top, 'app')
  git(top, 'add', put(root, 'code.js', ''))
  const config = put(root, '.moot/config.json', '{"kbs":{"team":{}}}')
  await open(root, { logDir: '.moot/kbs/team' }).save('walrus')
  rmSync(config)
  expect(findConfigCopy(root)).toBeUndefined()
  git(top, 'clean', '-fd')
  expect([top, root].map((each) => hasSafetyCopies(each, ['.moot']))).toEqual([false, true])
  expect(readFileSync(findConfigCopy(root), 'utf8')).toContain('team')
  await restoreUncommitted(top)
  expect(readFileSync(config, 'utf8')).toContain('team')
  expect(filesIn(join(root, '.moot/kbs/team'))).toHaveLength(1)
})

test('F40: copies are found where earlier releases put them', async () => {
  const root = gnosisRepository()
  const copies = join(root, '.git/mootbook/uncommitted')
  put(copies, 'main/.moot/log/2026-01-01-abcdefghjkmnpq.jsonl', `${eventLine('in the main worktree')}\n`)
  put(
    copies,
    'task.abcdefghjkmn/.gnosis/log/2026-01-01-bcdefghjkmnpqr.jsonl',
    `${eventLine('in a removed one')}\n`,
  )
  const removal = JSON.stringify({ id: 'aaaaaa', removed_at: '2026-01-01T00:00:00.000Z' })
  put(copies, `task.abcdefghjkmn/${ENTRIES}`, `${gnosisLine('bbbbbb', 'its line')}\n${removal}\n`)
  const expected = ['in a removed one', 'in the main worktree', 'its line']
  expect(await textsOf(open(root))).toEqual(expected)
  await restoreUncommitted(root)
  expect(await published(root)).toEqual(expected)
})

describe('F40 beside gn', () => {
  /** As `gn rm` does it: a new, private file takes the place of the old one. */
  function gnRemove(root, text) {
    const lines = readFileSync(join(root, ENTRIES), 'utf8').split('\n')
    renameSync(
      put(root, 'next', lines.filter((line) => !line.includes(text)).join('\n')),
      join(root, ENTRIES),
    )
    chmodSync(join(root, ENTRIES), 0o600)
  }

  test('what gn removed stays removed, also just after a reset', async () => {
    const root = gnosisRepository()
    const store = open(root)
    await store.save('walrus')
    git(root, 'reset', '--hard')
    await store.save('zebra')
    gnRemove(root, 'zebra')
    git(root, 'reset')
    expect(await textsOf(store)).toEqual(['from gn', 'walrus'])
    git(root, 'reset', '--hard')
    expect(await textsOf(store)).toEqual(['from gn', 'walrus'])
  })

  test("an edit and a removal of gn's lines survive a reset, whatever gn does next", async () => {
    const root = gnosisRepository()
    appendFileSync(
      join(root, ENTRIES),
      `${gnosisLine('bbbbbb', 'doomed')}\n${gnosisLine('cccccc', 'other')}\n`,
    )
    commit(root)
    const store = open(root)
    await store.edit({ id: 'aaaaaa', text: 'edited' })
    await store.remove({ ids: ['bbbbbb'] })
    git(root, 'reset', '--hard')
    expect(await textsOf(store)).toEqual(['edited', 'other'])
    gnRemove(root, 'other')
    expect(await textsOf(store)).toEqual(['edited'])
    await store.support({ id: 'aaaaaa' })
    expect(readFileSync(join(root, ENTRIES), 'utf8')).toMatch(/^{"id":"aaaaaa".*"edited"/)
  })

  test('a line whose id is an object does not hide the lines that git took', async () => {
    const root = gnosisRepository()
    appendFileSync(join(root, ENTRIES), `${gnosisLine({ toString: 1 }, 'spoilt', { removed_at: 'never' })}\n`)
    commit(root)
    await open(root).save('walrus')
    git(root, 'reset', '--hard')
    expect(await textsOf(open(root))).toEqual(['from gn', 'walrus'])
  })

  test('compacting waits for the lock of gn before it puts lines back', async () => {
    const root = gnosisRepository()
    const store = open(root, { lockTimeoutMs: 0 })
    await store.save('walrus')
    git(root, 'reset', '--hard')
    await withGnosisLock(root, {}, () => expect(store.compact()).rejects.toMatchObject({ code: 'BUSY' }))
    expect(readFileSync(join(root, ENTRIES), 'utf8')).not.toContain('walrus')
  })

  test('a .gnosis that was never committed comes back', async () => {
    const root = repository()
    put(root, ENTRIES, '')
    await open(root).save('walrus')
    git(root, 'clean', '-fd')
    await open(root).save('zebra')
    expect(readFileSync(join(root, ENTRIES), 'utf8')).toMatch(/walrus.*\n.*zebra/)
  })
})

describe('F44: a sparse checkout', () => {
  async function sparse(config, ...patterns) {
    const root = repository()
    put(root, 'src/code.js', '')
    put(root, '.moot/config.json', config)
    await open(root).save('committed')
    commit(root)
    git(root, 'sparse-checkout', 'set', ...patterns)
    return root
  }

  test.each([
    ['--cone', 'src'],
    ['--cone', '--sparse-index', 'src'],
    ['--no-cone', '/src/'],
  ])('%s %s says how to get the memory, and keeps a write', async (...patterns) => {
    const root = await sparse('{}', ...patterns)
    const store = open(root)
    await store.save('meanwhile')
    expect(store.warnings).toMatchObject([
      { code: 'NOT_CHECKED_OUT', message: expect.stringMatching(/run: git sparse-checkout add \.moot$/) },
    ])
    expect(await startsGit(() => open(root).list())).toBe(false)
    git(root, 'clean', '-fd')
    git(root, 'sparse-checkout', 'add', '.moot')
    const after = open(root)
    expect(await textsOf(after)).toEqual(['committed', 'meanwhile'])
    expect(after.warnings).toEqual([])
  })

  test('refuses a write that would go to the wrong store', async () => {
    const root = await sparse('{"kbs":{"project":{"store":"claims"}}}', 'src')
    await expect(open(root).save('astray')).rejects.toMatchObject({ code: 'REFUSED' })
  })
})

test('F73: half a line is reported until it is committed; real damage always is', async () => {
  const root = repository()
  const line = eventLine('braces { and "quotes"', { evidence: [{ ref: 'a' }] })
  mkdirSync(join(root, '.moot/log'), { recursive: true })
  const cuts = [1, 40, line.indexOf('\\') + 1, line.length - 2, line.length - 1]
  for (const cut of cuts)
    put(root, `.moot/log/torn-${cut}.jsonl`, `${eventLine('whole')}\n${line.slice(0, cut)}`)
  const damaged = { a: `${line.slice(0, 40)}\n`, b: line.replace(':', ';'), c: '>>>>>>> side' }
  for (const [name, text] of Object.entries(damaged)) put(root, `.moot/log/${name}.jsonl`, text)
  async function reported() {
    const store = open(root)
    expect(await textsOf(store)).toHaveLength(cuts.length)
    return badLines(store).map(({ file }) => file)
  }
  expect(await reported()).toHaveLength(cuts.length + 3)
  commit(root)
  expect(await reported()).toEqual(['a', 'b', 'c'].map((name) => `.moot/log/${name}.jsonl`))
  commit(root)
  expect(await startsGit(reported)).toBe(false)
})

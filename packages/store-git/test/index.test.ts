import { chmodSync, existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { folder, repository, worktree } from './repository.js'

const REASON = 'Keep one connection to the server'

/** Opens a store that records how many commits each update has to read. */
function counting({ open }) {
  const totals = []
  const onProgress = ({ done, total }) => void (done === 0 && total < 2 ** 40 && totals.push(total / 8192))
  return { ...open({ onProgress }), totals }
}

function withoutGit() {
  vi.stubEnv('PATH', folder())
  onTestFinished(() => void vi.unstubAllEnvs())
}

test('it follows commits, amends and switches, reads each commit once, and shares them among worktrees', async () => {
  const made = repository()
  const { commit, git, head, cacheDir } = made
  const store = counting(made)
  expect(await store.all()).toEqual([])
  const base = commit(REASON)
  const second = commit('Retry the webhooks three times')
  expect(await store.all()).toEqual([second, base])

  git('commit', '--amend', '-m', 'Retry the webhooks five times')
  const amended = head()
  expect(await store.find('webhooks')).toEqual([amended])
  await expect(store.entry(second)).rejects.toMatchObject({ code: 'NOT_FOUND' })

  const other = worktree(join(folder(), 'other'), cacheDir)
  git('worktree', 'add', '-qb', 'side', other.root, base)
  const side = other.commit('Send the webhooks by mail', { 'b.txt': '1' }, 'Bo')
  const beside = counting(other)
  expect(await beside.find('webhooks')).toEqual([side])
  expect(await store.find('webhooks')).toEqual([amended])
  expect((await store.facets()).authors).toEqual([{ value: 'Ann <dev@example.com>', count: 2 }])

  git('pack-refs', '--all')
  expect(await store.all()).toEqual([amended, base])
  other.git('update-ref', 'refs/heads/main', side)
  git('pack-refs', '--all')
  expect(await store.all()).toEqual([side, base])
  expect([store.totals, beside.totals]).toEqual([[2, 1], [1]])
})

test('it goes on when git has dropped the last HEAD, or the index is deleted or damaged', async () => {
  const { commit, git, open, cacheDir } = repository()
  const base = commit(REASON)
  commit('Retry the webhooks three times')
  const store = open()
  await store.all()
  git('reset', '--hard', base)
  git('reflog', 'expire', '--expire=now', '--all')
  git('prune')
  expect(await store.all()).toEqual([base])
  rmSync(cacheDir, { recursive: true })
  expect(await store.find('connection')).toEqual([base])
  await store.close()
  for (const name of readdirSync(cacheDir, { recursive: true }))
    if (name.endsWith('.db')) writeFileSync(join(cacheDir, name), 'damage'.repeat(1000))
  expect(await open().find('connection')).toEqual([base])
})

test('while HEAD stays, no call needs git; once it moves, the error says that git is missing', async () => {
  const { commit, open } = repository()
  const hash = commit(REASON)
  await open().all()
  withoutGit()
  expect(await open().find('connection')).toEqual([hash])
  vi.unstubAllEnvs()
  commit('Retry the webhooks three times')
  withoutGit()
  await expect(open().all()).rejects.toThrow('git is not on the PATH')
})

test('a build that is stopped serves the newest commits, and the next goes on from there', async () => {
  const { fill, open } = repository()
  fill(5100)
  const stopAfter = (batches) => (progress) => {
    if (progress.total < 2 ** 40 && batches-- <= 0) throw new Error('Stop.')
  }
  expect(await open({ onProgress: stopAfter(0) }).find('n5099x')).toEqual([])
  const partial = open({ onProgress: stopAfter(1) })
  expect(await partial.find('n5099x')).toHaveLength(1)
  expect(await partial.find('"n0x"')).toEqual([])
  const [first, second] = [open(), open()]
  await Promise.all([first.reindex(), second.all({ limit: 1 })])
  for (const word of ['n0x', 'n3000x', 'n5099x']) expect(await second.find(word)).toHaveLength(1)
  expect((await first.facets()).authors).toEqual([{ value: 'Ann <dev@example.com>', count: 5100 }])
})

test('a folder that is no repository has no history, and a subfolder has its own', async () => {
  expect(await worktree(folder()).open().find('connection')).toEqual([])
  const { commit, root, open } = repository()
  const inside = commit(REASON, { 'shop/pool.ts': '1', 'blog/pool.ts': '2' })
  commit('Close each connection after a post', { 'blog/pool.ts': '3' })
  const store = open({ root: join(root, 'shop') })
  expect(await store.find('connection')).toEqual([inside])
  expect((await store.entry(inside)).scope).toEqual(['pool.ts'])
})

test('a repository with SHA-256 ids is read alike', async () => {
  const { commit, revert, open } = repository('--object-format=sha256')
  commit('start')
  const hash = commit(REASON)
  revert(hash)
  expect(await open().entry(hash)).toMatchObject({ commit: hash, kind: 'rejected', scope: ['a.txt'] })
})

test('a shallow or partial clone gives what it has, and fetches nothing', async () => {
  const origin = repository()
  origin.git('config', 'uploadpack.allowFilter', 'true')
  const oldest = origin.commit(REASON, { 'old.ts': 'a\nb\nc\n', 'other.ts': '1' })
  const middle = origin.commit('Move the pool beside its users', {
    'old.ts': null,
    'db/old.ts': 'a\nb\nc\nd\n',
  })
  const newest = origin.commit('Retry the webhooks three times')
  function clone(option) {
    const made = worktree(folder())
    made.git('clone', '-q', '--no-checkout', option, `file://${origin.root}`, '.')
    return { ...made, store: made.open() }
  }

  const shallow = clone('--depth=2')
  expect(await shallow.store.all()).toEqual([newest, middle])
  expect((await shallow.store.entry(middle)).scope).toBeUndefined()
  shallow.git('fetch', '-q', '--unshallow')
  expect(await shallow.store.all({ file: 'db/old.ts' })).toEqual([middle, oldest])

  for (const [filter, scope] of [
    ['blob:none', ['db/old.ts', 'other.ts']],
    ['tree:0', undefined],
  ]) {
    const { store, git } = clone(`--filter=${filter}`)
    const before = git('count-objects', '-v')
    expect(await store.all()).toEqual([newest, middle, oldest])
    expect((await store.entry(oldest)).scope).toEqual(scope)
    expect(git('count-objects', '-v')).toBe(before)
  }
})

test("git's config changes no record, and runs no program", async () => {
  const { commit, git, open, root } = repository()
  commit(REASON, { 'é.ts': '1', '.gitattributes': '* diff=mine\n' })
  const hash = commit('Retry the Zürich webhooks three times', { 'é.ts': '2' })
  const before = await open({ cacheDir: folder() }).list()
  git('notes', 'add', '-m', 'A note', hash)
  git('replace', '--graft', hash)
  const program = join(folder(), 'program')
  writeFileSync(program, `#!/bin/sh\ntouch "${root}/ran"\n`)
  chmodSync(program, 0o755)
  for (const name of ['diff.external', 'diff.mine.textconv', 'core.fsmonitor', 'core.pager', 'gpg.program'])
    git('config', name, program)
  const settings = {
    'color.ui': 'always',
    'i18n.logOutputEncoding': 'UTF-16',
    'log.showSignature': 'true',
    'format.pretty': 'oneline',
    'core.abbrev': '4',
    'diff.renames': 'copies',
  }
  for (const setting of Object.entries(settings)) git('config', ...setting)
  expect(await open().list()).toEqual(before)
  expect(existsSync(join(root, 'ran'))).toBe(false)
})

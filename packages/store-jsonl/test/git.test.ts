import { join } from 'node:path'
import { expect, test } from 'vitest'
import {
  commit,
  entriesOf,
  filesIn,
  folder,
  git,
  open,
  repository,
  seeded,
  snapshot,
  textsOf,
} from './helpers.js'

/** Each writes before and after git has seen the open segment, where reusing it would do harm. */
const MOVES = {
  async commit({ root, act }) {
    await act()
    commit(root)
    await act()
  },
  async amend({ root, act }) {
    await act()
    commit(root)
    await act()
    git(root, 'add', '-A')
    git(root, 'commit', '--amend', '--no-edit')
  },
  ...Object.fromEntries(
    ['soft', 'mixed', 'hard'].map((mode) => [
      `commit, push, reset --${mode}`,
      async ({ root, act, publish }) => {
        await act()
        commit(root)
        publish()
        git(root, 'reset', `--${mode}`, 'HEAD~')
        await act()
      },
    ]),
  ),
  ...Object.fromEntries(
    [[], ['-u']].map((flags) => [
      `stash ${flags}`,
      async ({ root, act }) => {
        await act()
        if (flags.length === 0) git(root, 'add', '-A')
        git(root, 'stash', ...flags)
        await act()
        git(root, 'stash', 'pop')
        await act()
      },
    ]),
  ),
  async branch({ root, act, publish }) {
    await act()
    commit(root)
    const home = git(root, 'branch', '--show-current')
    git(root, 'checkout', '--detach')
    await act()
    commit(root)
    publish()
    git(root, 'checkout', home)
    await act()
  },
  async rebase({ root, other }) {
    commit(root)
    git(root, 'rebase', other)
  },
  async merge({ root, other }) {
    commit(root)
    git(root, 'merge', '--no-edit', other)
  },
  async squash({ root, other, act }) {
    commit(root)
    git(root, 'merge', '--squash', other)
    await act()
  },
  async cherryPick({ root, other }) {
    commit(root)
    const picked = git(root, 'rev-list', '--no-merges', '-1', other)
    git(root, 'cherry-pick', '--allow-empty', '--keep-redundant-commits', picked)
  },
}

test.each([1, 2, 3])('F6, F10: git never conflicts and loses nothing (seed %i)', async (seed) => {
  const random = seeded(seed)
  const main = repository()
  const linked = join(folder(), 'linked')
  const remote = folder()
  git(remote, 'init', '--bare')
  git(main, 'worktree', 'add', '-b', 'side', linked)
  const texts = []
  const reasons = []
  const published = []
  const sides = [
    [main, 'side'],
    [linked, 'main'],
  ].map(([root, other]) => {
    const store = open(root)
    async function act() {
      texts.push((await store.save(`note ${texts.length}`)).text)
      const entries = await entriesOf(store)
      reasons.push(`objection ${reasons.length}`)
      await store.contest({ id: entries[random(entries.length)].key, reason: reasons.at(-1) })
    }
    function publish() {
      published.push(git(root, 'rev-parse', 'HEAD'))
      git(root, 'push', remote, `HEAD:refs/heads/pushed-${published.length}`)
    }
    return { root, other, store, act, publish }
  })

  const moves = [...Object.values(MOVES), ...Object.values(MOVES)]
  while (moves.length > 0) await moves.splice(random(moves.length), 1)[0](sides[random(2)])
  commit(linked)
  commit(main)
  for (const tip of ['side', ...published]) git(main, 'merge', '--no-edit', tip)

  const entries = await entriesOf(sides[0].store)
  expect(entries.map(({ text }) => text).sort()).toEqual(texts.sort())
  expect(entries.flatMap(({ contests }) => contests.map(({ reason }) => reason)).sort()).toEqual(
    reasons.sort(),
  )
  expect(new Set(entries.map(({ id }) => id)).size).toBe(texts.length)
  // No name ever had two contents, in any commit, even an abandoned one.
  const changes = git(main, 'log', '--all', '--reflog', '--raw', '--no-abbrev', '--no-renames', '--format=')
  const versions = [...changes.matchAll(/ (\w+) [AM]\t(.+)/g)]
  const names = new Set(versions.map(([, , name]) => name))
  expect(names.size).toBeGreaterThan(10)
  expect(new Set(versions.map(([, blob, name]) => blob + name)).size).toBe(names.size)
})

test('writes share a segment while git is idle, also across handles', async () => {
  const root = repository()
  for (const text of ['one', 'two', 'three']) await open(root).save(text)
  expect(filesIn(root)).toHaveLength(1)
  git(root, 'add', '-A')
  await open(root).save('four')
  expect(filesIn(root)).toHaveLength(2)
})

test('memory that git does not have is pointed out once', async () => {
  const store = open(repository())
  await store.save('one')
  await store.save('two')
  expect(store.warnings).toEqual([{ code: 'UNTRACKED', message: expect.stringContaining('git add .moot') }])
})

test('F10: a write in a linked worktree leaves the main checkout alone', async () => {
  const main = repository()
  await open(main).save('shared')
  commit(main)
  const before = snapshot(main)
  const linked = join(folder(), 'linked')
  git(main, 'worktree', 'add', linked)
  await open(linked).save('only here')
  expect(snapshot(main)).toEqual(before)
  expect(await textsOf(open(main))).toEqual(['shared'])
  expect(await textsOf(open(linked))).toEqual(['only here', 'shared'])
})

test('F11: a retired text that is saved again stays live through a merge and a rebuild', async () => {
  const root = repository()
  const store = open(root)
  const old = await store.save('Pin the compiler version')
  commit(root)
  git(root, 'branch', 'side')
  await store.resolve({ id: old.id, verdict: 'retract' })
  const again = await store.save(old.text)
  commit(root)
  git(root, 'checkout', 'side')
  await store.support({ id: old.id, author: 'bo' })
  commit(root)
  git(root, 'merge', '--no-edit', 'main')
  for (let round = 0; round < 2; round++) {
    expect((await store.search({ query: 'compiler' })).hits.map(({ entry }) => entry.key)).toEqual([
      again.key,
    ])
    expect((await store.get({ id: old.id })).entry.status).toBe('retracted')
    await store.reindex()
  }
})

test('F8: a long-lived handle follows checkouts', async () => {
  const root = repository()
  const store = open(root)
  git(root, 'branch', 'side')
  await store.save('on main')
  commit(root)
  git(root, 'checkout', 'side')
  expect(await textsOf(store)).toEqual([])
  await store.save('on side')
  commit(root)
  git(root, 'checkout', 'main')
  expect(await textsOf(store)).toEqual(['on main'])
})

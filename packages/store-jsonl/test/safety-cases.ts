import { join } from 'node:path'
import { expect, test } from 'vitest'
import { files } from '../src/files.js'
import {
  commit,
  ENTRIES,
  filesIn,
  folder,
  found,
  git,
  gnosisLine,
  open,
  put,
  repository,
  snapshot,
  startsGit,
  textsOf,
} from './helpers.js'

export const restoreUncommitted = (dir) => files.restoreCopies(dir, () => true)
export const copiesIn = (root) => filesIn(join(root, '.git/mootbook'))

function linkedTo(root, ...args) {
  const path = join(folder(), 'task')
  git(root, 'worktree', 'add', path, ...args)
  return path
}

/** What a teammate gets once everything is committed. */
export function published(root, options?) {
  commit(root)
  const clone = folder()
  git(clone, 'clone', root, '.')
  return textsOf(open(clone, options))
}

export function gnosisRepository() {
  const root = repository()
  put(root, ENTRIES, `${gnosisLine('aaaaaa', 'from gn')}\n`)
  commit(root)
  return root
}

const LOSSES = {
  'clean -fd': [['clean', '-fd']],
  'clean -fdx': [['clean', '-fdx']],
  'add, reset --hard': [
    ['add', '-A'],
    ['reset', '--hard'],
  ],
  'reset --hard, clean': [
    ['reset', '--hard'],
    ['clean', '-fd'],
  ],
  'checkout --force, clean': [
    ['checkout', '--force'],
    ['clean', '-fd'],
  ],
  'stash -u, drop': [
    ['stash', '-u'],
    ['stash', 'drop'],
  ],
}

export const QUICK_LOSSES = ['reset --hard, clean', 'stash -u, drop']
export const ALL_LOSSES = Object.keys(LOSSES)

const PLACES = {
  'the own layout': { makeRoot: repository, options: {}, earlier: [] },
  'an extra KB': { makeRoot: repository, options: { logDir: '.moot/kbs/team' }, earlier: [] },
  'the Gnosis layout': { makeRoot: gnosisRepository, options: {}, earlier: ['from gn'] },
}

export function testLosses(place, losses) {
  const { makeRoot, options, earlier } = PLACES[place]
  test.each(losses)('after %s reads find it and create nothing; a write puts it back', async (loss) => {
    const root = makeRoot()
    const { id } = await open(root, options).save('draft')
    await open(root, options).edit({ id, text: 'walrus' })
    for (const args of LOSSES[loss]) git(root, ...args)
    const before = snapshot(root)
    const store = open(root, options)
    expect(await found(store, 'walrus')).toEqual(['walrus'])
    expect(await found(open(root, { ...options, cacheDir: folder() }), 'walrus')).toEqual(['walrus'])
    const dumped = []
    for await (const { events } of store.dump()) dumped.push(...events.map(({ type }) => type))
    expect(dumped.sort()).toEqual(['edit', 'write'])
    expect(
      await startsGit(async () => expect(await found(open(root, options), 'walrus')).toHaveLength(1)),
    ).toBe(false)
    expect(snapshot(root)).toEqual(before)

    await store.support({ id, author: 'bo' })
    for (const args of LOSSES[loss]) git(root, ...args)
    await store.save('zebra')
    expect(await published(root, options)).toEqual([...earlier, 'walrus', 'zebra'])
    expect((await store.get({ id })).entry.supports).toHaveLength(1)
    expect(store.warnings).toEqual([])
  })
}

export function testWorktreesAndCommits(place) {
  const { makeRoot, options, earlier } = PLACES[place]
  test("a live worktree's memory is its own, and a removed one's counts in the survivor", async () => {
    const root = makeRoot()
    const linked = linkedTo(root)
    await open(linked, options).save('walrus')
    git(linked, 'clean', '-fd')
    const store = open(root, options)
    expect(await textsOf(store)).toEqual(earlier)
    git(root, 'worktree', 'remove', '--force', linked)
    // Git gives the next worktree the same name.
    git(root, 'worktree', 'add', '--detach', linked)
    expect(await textsOf(store)).toEqual([...earlier, 'walrus'])
    await store.save('zebra')
    expect(await textsOf(open(linked, options))).toEqual(earlier)
    git(root, 'reset', '--hard')
    git(root, 'clean', '-fd')
    await restoreUncommitted(root)
    expect(await published(root, options)).toEqual([...earlier, 'walrus', 'zebra'])
  })

  test('what a removed worktree committed stays on its branch, even a deleted one', async () => {
    const root = makeRoot()
    const linked = linkedTo(root, '-b', 'abandoned')
    await open(linked, options).save('committed')
    commit(linked)
    git(root, 'worktree', 'remove', linked)
    git(root, 'branch', '-D', 'abandoned')
    expect(await textsOf(open(root, options))).toEqual(earlier)
  })

  test.each([[['checkout', 'before']], [['reset', '--hard', 'HEAD~']], [['revert', '--no-edit', 'HEAD']]])(
    'what was committed goes with %s, though nothing ran in between',
    async (args) => {
      const root = makeRoot()
      git(root, 'branch', 'before')
      await open(root, options).save('walrus')
      commit(root)
      git(root, ...args)
      expect(await textsOf(open(root, options))).toEqual(earlier)
      expect(copiesIn(root)).toEqual([])
    },
  )

  test('rm and a purge get rid of an entry that only the copy holds', async () => {
    const root = makeRoot()
    const store = open(root, options)
    const [removed, purged] = [await store.save('walrus'), await store.save('xyzzy')]
    for (const request of [{ ids: [removed.id] }, { ids: [purged.id], purge: true }]) {
      git(root, 'reset', '--hard')
      git(root, 'clean', '-fd')
      await store.remove(request)
    }
    git(root, 'reset', '--hard')
    git(root, 'clean', '-fd')
    expect(await textsOf(store)).toEqual(earlier)
    expect(JSON.stringify(snapshot(join(root, '.git/mootbook')))).not.toContain('xyzzy')
  })

  test('a load survives too', async () => {
    const [root, source] = [makeRoot(), open(gnosisRepository())]
    await source.save('walrus')
    await open(root, options).load({ batches: source.dump() })
    git(root, 'reset', '--hard')
    git(root, 'clean', '-fd')
    expect(await textsOf(open(root, options))).toEqual(['from gn', 'walrus'])
  })
}

import { join } from 'node:path'
import { expect, test } from 'vitest'
import { commit, filesIn, folder, git, open, repository, snapshot, textsOf } from './helpers.js'
import { destroyAtRandom } from './random-runs.js'

test('F40: every acknowledged event is accounted for', () => destroyAtRandom(4, 1))

test('writes share a segment while git is idle, also across handles', async () => {
  const root = repository()
  for (const text of ['one', 'two', 'three']) await open(root).save(text)
  expect(filesIn(root)).toHaveLength(1)
  git(root, 'add', '-A')
  await open(root).save('four')
  expect(filesIn(root)).toHaveLength(2)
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

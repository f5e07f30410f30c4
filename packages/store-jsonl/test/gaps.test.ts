import { join } from 'node:path'
import { randomId } from '@mootbook/core/driver'
import { expect, test } from 'vitest'
import { commit, eventLine, folder, found, git, open, put, repository, startsGit } from './helpers.js'

/** Commits events one by one, each in the shape that has no `past` and so names only the one before it. */
function history(root, ...bodies) {
  const key = randomId()
  put(root, '.moot/log/write.jsonl', `${eventLine('port is 1', { id: key })}\n`)
  commit(root)
  let last = key
  const commits = bodies.map((body, n) => {
    const event = {
      v: 1,
      id: randomId(),
      at: '2026-01-02T00:00:00.000Z',
      author: 'cy',
      entry: key,
      seen: [last],
    }
    put(root, `.moot/log/${n}.jsonl`, `${JSON.stringify({ ...event, ...body })}\n`)
    commit(root)
    last = event.id
    return git(root, 'rev-parse', 'HEAD')
  })
  return { key, commits }
}

const EDIT = { type: 'edit', topics: ['notes'], text: 'port is 2' }
const SUPPORT = { type: 'support' }
const RETRACT = { type: 'resolve', verdict: 'retract' }

test.each([1, 2])('F67: reverting %i supports takes only those, in reads and in the index', async (count) => {
  const root = repository()
  const { key, commits } = history(root, EDIT, ...Array(count).fill(SUPPORT), RETRACT)
  const store = open(root)
  await store.list()
  git(root, 'revert', '--no-edit', ...commits.slice(1, -1))
  for (const each of [store, open(root, { cacheDir: folder() })]) {
    const { entry } = await each.get({ id: key })
    expect(entry).toMatchObject({ text: 'port is 2', status: 'retracted', conflict: null, supports: [] })
    expect(entry.missing).toBeUndefined()
    expect((await each.list({ status: ['retracted'] })).entries).toHaveLength(1)
    expect(await found(each, 'port')).toEqual([])
  }
  const dumped = []
  for await (const { events } of store.dump()) dumped.push(...events.map(({ type }) => type))
  expect(dumped.sort()).toEqual(['edit', 'resolve', 'write'])
})

test('F67: an accept that is cherry-picked alone does not pass the old text as accepted', async () => {
  const root = repository()
  const { key, commits } = history(root, EDIT, { type: 'resolve', verdict: 'accept' })
  git(root, 'checkout', '-b', 'release', `${commits[0]}~`)
  git(root, 'cherry-pick', commits[1])
  const store = open(root)
  const { entry } = await store.get({ id: key })
  expect(entry).toMatchObject({ text: 'port is 1', status: 'proposed', missing: [{ type: 'edit' }] })
  await store.support({ id: key })
  git(root, 'cherry-pick', commits[0])
  expect((await store.get({ id: key })).entry).toMatchObject({ text: 'port is 2', status: 'accepted' })
})

test('F67: a miss starts git again only when the history has changed', async () => {
  const root = repository()
  const { key, commits } = history(root, EDIT, SUPPORT, RETRACT)
  git(root, 'revert', '--no-edit', commits[1])
  const clone = join(folder(), 'shallow')
  git(root, 'clone', '--depth=1', `file://${root}`, clone)
  const read = async () => (await open(clone).get({ id: key })).entry
  expect((await read()).missing).toHaveLength(1)
  expect(await startsGit(read)).toBe(false)
  git(clone, 'fetch', '--unshallow')
  expect(await read()).toMatchObject({ text: 'port is 2', status: 'retracted' })
  commit(clone)
  expect(await startsGit(read)).toBe(false)
})

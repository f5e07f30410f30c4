import { expect, test } from 'vitest'
import { NOTE, project } from './support.js'

const segmentsOf = (repo) => Object.entries(repo.files()).filter(([name]) => name.endsWith('.jsonl'))

test('F8: a server loses no write while git pulls, switches, rebases and resets under it', async () => {
  const [repo, upstream] = [project(), project()]
  const commit = ({ git }) => {
    git('add', '-A')
    git('commit', '-q', '--allow-empty', '-m', 'Work')
  }
  commit(upstream)
  repo.git('pull', '-q', upstream.root, 'main')
  const { ok } = await repo.stdio()
  const texts = async () => (await ok('memory_list', { limit: 20 })).entries.map(({ text }) => text).sort()
  const expected = []
  const write = async (text) => expected.push((await ok('memory_write', { ...NOTE, text })).entry.text)
  const steps = [
    () => repo.git('pull', '-q', '--no-rebase', '--no-edit', upstream.root, 'main'),
    () => repo.git('switch', '-qc', 'side'),
    () => repo.git('pull', '-q', '--rebase', upstream.root, 'main'),
    () => repo.git('reset', '-q', '--hard'),
  ]
  for (const [at, step] of steps.entries()) {
    await upstream.add(`Theirs ${at}.`)
    commit(upstream)
    await write(`Before ${at}.`)
    commit(repo)
    // The server is at work on these while this process waits for git.
    const racing = [1, 2].map((n) => write(`During ${at}, ${n}.`))
    await new Promise(setImmediate)
    step()
    await Promise.all(racing)
  }
  expect(await texts()).toEqual([...expected, 'Theirs 0.', 'Theirs 1.', 'Theirs 2.'].sort())

  // What was committed goes with its commit, and comes back with it.
  commit(repo)
  repo.git('reset', '-q', '--hard', 'HEAD~')
  expect(await texts()).not.toContain('During 3, 2.')
  await write('After the reset.')
  repo.git('merge', '-q', 'ORIG_HEAD')
  expect(await texts()).toEqual(expect.arrayContaining(expected))
})

test('F12: 20 writes at once, through two servers and the CLI, are 20 whole lines that can be found', async () => {
  const repo = project()
  const servers = await Promise.all([repo.stdio(), repo.stdio()])
  const write = async (n) => {
    const text = `Parallel note ${n}`
    if (n < 16) return (await servers[n % 2].ok('memory_write', { ...NOTE, text })).entry.id
    const { exited, seen } = repo.start(['write', 'db', text])
    expect(await exited, seen.err).toBe(0)
    return seen.out.trim()
  }
  const ids = await Promise.all(Array.from({ length: 20 }, (_, n) => write(n)))
  expect(new Set(ids).size).toBe(20)
  const lines = segmentsOf(repo).flatMap(([, content]) => content.trimEnd().split('\n'))
  expect(lines.map((line) => JSON.parse(line).type)).toEqual(Array(20).fill('write'))
  for (const { ok } of servers) {
    const { hits } = await ok('memory_search', { query: 'parallel', limit: 20 })
    expect(hits.map((hit) => (hit.entry ?? hit).id).sort()).toEqual(ids.toSorted())
  }
})

import { execFileSync } from 'node:child_process'
import { readdirSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { eventually, folder, NOTE, project, rootsOf } from './support.js'

const ADVICE = /^DENIED: .*No project is clear.*moot mcp -C <folder>/
const countsIn = (...repos) => Promise.all(repos.map(async (repo) => (await repo.stored()).length))

test('F20: in the home folder, writes are refused with advice, even if it is a repository or a root', async () => {
  const home = project()
  for (const roots of [undefined, () => rootsOf(home.root)]) {
    const { refused, texts } = await home.connect({ env: { HOME: home.root }, roots })
    expect(await refused('memory_write', NOTE)).toMatch(ADVICE)
    expect(await texts()).toEqual([])
  }
  expect(home.files()).toEqual({})
})

test('F20: in a folder of several repositories, nothing is written until it is made a project', async () => {
  const repo = project()
  const cwd = folder()
  for (const name of ['one', 'two']) execFileSync('git', ['init', '-q', name], { cwd })
  const before = readdirSync(cwd, { recursive: true })
  const { ok, refused } = await repo.connect({ cwd })
  expect(await refused('memory_write', NOTE)).toMatch(ADVICE)
  expect(readdirSync(cwd, { recursive: true })).toEqual(before)
  await repo.ok('-C', cwd, 'init')
  await ok('memory_write', NOTE)
})

test('F20: -C wins over MOOT_ROOT, which wins over roots, which win over the working directory', async () => {
  const repos = [project(), project(), project(), project()]
  const [flag, env, root, here] = repos
  const options = { args: ['-C', flag.root], env: { MOOT_ROOT: env.root }, roots: () => rootsOf(root.root) }
  const counts = [0, 0, 0, 0]
  for (const [index, source] of ['args', 'env', 'roots', 'cwd'].entries()) {
    // Only the command reads -C and MOOT_ROOT.
    await (await (options.env ? here.stdio(options) : here.connect(options))).ok('memory_write', NOTE)
    counts[index] = 1
    expect(await countsIn(...repos), source).toEqual(counts)
    delete options[source]
  }
})

test('F20: a named folder needs no repository, and one that is missing is reported', async () => {
  const repo = project()
  const cwd = folder()
  await (await repo.connect({ cwd, server: { dir: cwd } })).ok('memory_write', NOTE)
  expect(readdirSync(cwd)).toEqual(['.moot'])
  const { refused } = await repo.stdio({ env: { MOOT_ROOT: join(cwd, 'gone') } })
  expect(await refused('memory_write', NOTE)).toContain('is not a folder')
  expect(repo.files()).toEqual({})
})

test('F20: roots are followed as they change, and are unclear unless they point to one project', async () => {
  const [here, one, two] = [project(), project(), project()]
  const file = one.put('src dir/é.ts', '')
  let roots = []
  const { client, ok, refused, notices } = await here.connect({ roots: () => roots })
  const change = (to) => {
    roots = to
    return client.sendRootsListChanged()
  }
  const landsIn = async (counts) => {
    await ok('memory_write', { ...NOTE, text: `Note ${counts}` })
    expect(await countsIn(here, one, two)).toEqual(counts)
  }
  await landsIn([1, 0, 0])
  await change([...rootsOf(one.root, dirname(file), file), { uri: 'untitled:scratch' }])
  await landsIn([1, 1, 0])
  await change(rootsOf(one.root, here.root, two.root))
  await landsIn([2, 1, 0])

  await change(rootsOf(one.root, two.root))
  expect(await refused('memory_write', NOTE)).toMatch(ADVICE)
  expect(notices.filter(({ params }) => params?.data?.code === 'NO_PROJECT')).toHaveLength(1)
  await change(rootsOf(join(one.root, 'gone')))
  expect(await refused('memory_write', NOTE)).toMatch(ADVICE)
  await change(rootsOf(two.root))
  await landsIn([2, 1, 1])
})

test('locate is asked at every call, wins over the roots, yields to dir, and is a guess', async () => {
  const [here, root, moved] = [project(), project(), project()]
  let located: string | undefined
  const options = { roots: () => rootsOf(root.root), server: { locate: () => located } }
  const { ok, refused } = await here.connect(options)
  await ok('memory_write', NOTE)
  located = moved.root
  await ok('memory_write', NOTE)
  expect(await countsIn(here, root, moved)).toEqual([0, 1, 1])
  located = folder()
  expect(await refused('memory_write', NOTE)).toMatch(ADVICE)
  await (await here.connect({ server: { ...options.server, dir: here.root } })).ok('memory_write', NOTE)
  expect(await countsIn(here, root, moved)).toEqual([1, 1, 1])
})

test('a client that does not answer for its roots is not waited for, and a late answer counts', async () => {
  const [here, other] = [project(), project()]
  await here.add('Here.')
  await other.add('There.')
  let answer: (roots: object[]) => void
  const { texts } = await here.connect({ roots: () => new Promise((resolve) => (answer = resolve)) })
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true })
  onTestFinished(() => void vi.useRealTimers())
  const listed = texts()
  await eventually(() => answer).toBeDefined()
  vi.advanceTimersByTime(5_000)
  expect(await listed).toEqual(['Here.'])
  answer(rootsOf(other.root))
  await eventually(texts).toEqual(['There.'])
})

test('F20: a client that had roots, and fails to give the new ones, gets no write to the working directory', async () => {
  const [here, other] = [project(), project()]
  const answers = [() => rootsOf(other.root), () => Promise.reject(new Error('busy'))]
  const { client, ok, refused } = await here.connect({ roots: () => answers.shift()() })
  await ok('memory_write', NOTE)
  await client.sendRootsListChanged()
  expect(await refused('memory_write', NOTE)).toMatch(ADVICE)
  expect(here.files()).toEqual({})
})

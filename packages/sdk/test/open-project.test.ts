import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { MootError, openProject } from '../src/index.js'
import { failure, folder, NOTE, open, put, repo, texts, userFile } from './folders.js'

test('the example of the contract', async () => {
  const dir = repo()
  const memory = await openProject(dir)
  const { entry } = await memory.write({ topics: ['storage'], text: 'We chose SQLite because …' })
  const { hits } = await memory.search({ query: 'why sqlite?', limit: 10 })
  await memory.contest({ id: entry.id, reason: 'It locks up on NFS.' })
  await memory.close()

  expect(hits.map((hit) => hit.entry.id)).toEqual([entry.id])
  await expect(memory.list()).rejects.toBeInstanceOf(MootError)
  expect((await (await open(dir)).get({ id: entry.id })).entry).toMatchObject({
    status: 'contested',
    contests: [{ reason: 'It locks up on NFS.' }],
  })
})

test.each(['.moot/x', '.gnosis/x', '.git/x', '.git', '.jj/x'])(
  'the nearest folder with %s is the root',
  async (marker) => {
    const inner = join(repo({}), 'inner')
    put(join(inner, marker), '')
    mkdirSync(join(inner, 'a/b'), { recursive: true })
    expect((await open(join(inner, 'a/b'))).root).toBe(inner)
  },
)

test('a folder in no project is its own root, and reads leave it empty', async () => {
  const dir = folder()
  const memory = await open(dir)
  await memory.search({ query: 'anything' })
  await memory.reindex()
  expect([memory.root, memory.kb, readdirSync(dir)]).toEqual([dir, 'project', []])
})

test('a link to a subfolder leads to the real project', async () => {
  const [root, link] = [repo(), join(folder(), 'link')]
  mkdirSync(join(root, 'sub'))
  symlinkSync(join(root, 'sub'), link)
  expect((await open(link)).root).toBe(root)
})

test('a missing folder or a file is refused by name', async () => {
  for (const dir of [join(repo(), 'missing'), put(join(repo(), 'file'), ''), '']) {
    expect(await failure(open(dir))).toEqual({
      code: 'INVALID_INPUT',
      message: expect.stringContaining(`"${dir}" is not a folder`),
    })
  }
})

test('the author is the option, else MOOT_AUTHOR, else git, else the login', async () => {
  const root = folder()
  let writes = 0
  // A repeat would be answered with the first entry.
  const authorOf = async (options?) =>
    (await (await open(root, options)).write({ ...NOTE, text: `Note ${++writes}` })).entry.author
  const git = (...args) => execFileSync('git', args, { cwd: root })
  git('init', '-q')
  expect([await authorOf({ author: 'bob' }), await authorOf()]).toEqual(['bob', 'ann'])
  vi.stubEnv('MOOT_AUTHOR', ' ')
  vi.stubEnv('USER', 'login')
  expect(await authorOf()).toBe('login')
  git('config', 'user.name', 'Zoë')
  expect(await authorOf()).toBe('Zoë')
  git('config', 'user.email', 'zoe@example.com')
  expect(await authorOf()).toBe('Zoë <zoe@example.com>')
})

test('KBs keep their entries apart, each in its own place', async () => {
  const notes = folder()
  put(userFile(), { kbs: { mine: { store: 'jsonl', path: notes, writes: 'allow' } } })
  const root = repo({ kbs: { design: { store: 'jsonl' } } })
  const names = ['project', 'design', 'mine']
  for (const kb of names) await (await open(root, { kb })).write({ ...NOTE, text: kb })
  for (const kb of names) expect(await texts(await open(root, { kb }))).toEqual([kb])
  expect([existsSync(join(root, '.moot/kbs/design')), existsSync(join(notes, '.moot/log'))]).toEqual([
    true,
    true,
  ])
  expect(await texts(await open(repo(), { kb: 'mine' }))).toEqual(['mine'])
  expect(await failure(open(root, { kb: 'nope' }))).toEqual({
    code: 'NOT_FOUND',
    message: expect.stringContaining('project, design, mine'),
  })
})

test("a user's path is relative to the user's config, or to ~", async () => {
  vi.stubEnv('HOME', folder())
  for (const [path, real] of [
    ['notes', join(userFile(), '../notes')],
    ['~/notes', join(process.env.HOME, 'notes')],
  ]) {
    put(userFile(), { kbs: { mine: { store: 'jsonl', path, writes: 'allow' } } })
    expect((await failure(open(repo(), { kb: 'mine' }))).message).toContain(`Create ${real} first`)
    mkdirSync(real)
    await (await open(repo(), { kb: 'mine' })).write(NOTE)
    expect(readdirSync(real)).toEqual(['.moot'])
  }
})

test.each([null, { KB: 'other' }])('the options %j are refused', async (options) => {
  await expect(openProject('.', options)).rejects.toMatchObject({ code: 'INVALID_INPUT' })
})

test('F75 a token that is given as the author or the agent is not saved', async () => {
  const token = `ghp_${'aB3dE5gH7jK9mN1pQ2sT4vW6yZ8bC0dF1hJ3'}`
  const root = repo()
  for (const options of [{ author: token }, { agent: token }, { agent: token, allowSecrets: true }]) {
    const { code, message } = await failure((await open(root, options)).write(NOTE))
    expect([code, message.includes(token)]).toEqual(['SECRET', false])
  }
  vi.stubEnv('MOOT_AUTHOR', token)
  expect((await failure((await open(root)).write(NOTE))).code).toBe('SECRET')
  expect(await texts(await open(root))).toEqual([])
  expect((await (await open(root, { allowSecrets: true })).write(NOTE)).entry.author).toBe(token)
})

import { once } from 'node:events'
import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
} from 'node:fs'
import { createServer } from 'node:http'
import { dirname, join } from 'node:path'
import { Ajv } from 'ajv'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import projectSchema from '../schema/project.json' with { type: 'json' }
import userSchema from '../schema/user.json' with { type: 'json' }
import { addKb, listKbs, removeKb } from '../src/index.js'
import { failure, folder, NOTE, open, projectFile, put, repo, texts, userFile } from './folders.js'

const mine = () => ({ store: 'jsonl', path: folder(), writes: 'allow' })
const json = (file) => JSON.parse(readFileSync(file, 'utf8'))

describe('scope', () => {
  test.each([
    [undefined, undefined, ['project']],
    [['a', 'team'], undefined, ['project', 'team', 'a']],
    [['a', 'b'], ['b'], ['project', 'b']],
    [['a'], [], ['project']],
    [['a'], ['a', 'b', 'team'], ['project', 'a']],
  ])("the user's defaults %j and the project's %j turn on %j", async (defaultKBs, narrowed, scope) => {
    put(userFile(), { kbs: { a: mine(), b: mine() }, defaultKBs })
    const memory = await open(repo({ kbs: { team: { store: 'claims' } }, defaultKBs: narrowed }))
    expect([memory.scope(), memory.kb, memory.warnings]).toEqual([scope, 'project', []])
  })

  test.each([
    ['b', 'b', ['b']],
    ['b, project', 'b', ['project', 'b']],
    ['all', 'project', ['project', 'a', 'b']],
  ])('kb: %j has its home in %s', async (kb, home, scope) => {
    put(userFile(), { kbs: { a: mine(), b: mine() }, defaultKBs: ['a'] })
    const memory = await open(repo(), { kb })
    expect([memory.kb, memory.scope()]).toEqual([home, scope])
  })

  test('real stores are searched together, and one whose folder has gone is named', async () => {
    put(userFile(), {
      kbs: { a: mine(), gone: { store: 'jsonl', path: 'nowhere' } },
      defaultKBs: ['a', 'gone', 'team', 'typo'],
    })
    const memory = await open(repo({ kbs: { team: { store: 'claims' } } }))
    for (const kb of ['project', 'team', 'a']) await memory.write({ ...NOTE, kb })
    const { hits, unanswered } = await memory.search({ query: 'sqlite' })
    expect(hits.map(({ entry }) => entry.kb)).toEqual(['project', 'team', 'a'])
    expect(unanswered).toMatchObject([{ kb: 'gone', code: 'BAD_CONFIG' }])
    expect(memory.warnings).toEqual([expect.stringContaining('"typo"')])
  })
})

describe('only the user grants', () => {
  test('unattended writes and the time to answer', async () => {
    const root = repo({
      writes: 'ask',
      allowUnattendedWrites: true,
      writeConfirmTimeout: 0,
      allowSecrets: true,
    })
    const memory = await open(root)
    expect((await failure(memory.write(NOTE))).code).toBe('DENIED')
    expect(memory.warnings).toEqual([expect.stringContaining('"allowUnattendedWrites"')])
    put(userFile(), { writeConfirmTimeout: 0.01 })
    const silent = await open(root, { approve: () => new Promise(() => {}) })
    expect((await failure(silent.write(NOTE))).message).toContain('no answer came in 0.01 s')
    put(userFile(), { allowUnattendedWrites: true })
    expect((await (await open(root)).write(NOTE)).entry.text).toBe(NOTE.text)
  })

  test('a notebook, and for the project that was named', async () => {
    const config = { kbs: { project: { store: 'siyuan', notebook: 'Diary', url: 'http://127.0.0.1:1' } } }
    const [granted, other] = [repo(config), repo(config)]
    put(userFile(), { projects: { [granted]: { kbs: { project: { notebook: 'Work' } } } } })
    expect(await failure(open(other))).toEqual({
      code: 'BAD_CONFIG',
      message: expect.stringContaining('moot init --store siyuan'),
    })
    expect((await open(granted)).kbs()).toEqual([
      { name: 'project', store: 'siyuan', writes: 'ask', state: 'unprobed' },
    ])
  })

  test("SiYuan's token, which goes to no other server", async () => {
    const heard = []
    const serve = async (name) => {
      const server = createServer((request, response) => {
        heard.push(`${name}: ${request.headers.authorization}`)
        response.writeHead(500).end()
      })
      await once(server.listen(0, '127.0.0.1'), 'listening')
      onTestFinished(() => void server.close())
      return `http://127.0.0.1:${server.address().port}`
    }
    const [one, two] = [await serve('one'), await serve('two')]
    const kbs = { a: { store: 'siyuan', notebook: 'A' }, b: { store: 'siyuan', notebook: 'B', url: two } }
    put(userFile(), { siyuan: { url: one, token: 'filed', timeoutSeconds: 5 }, kbs })
    const sentBy = async (kb) => {
      await (await open(repo(), { kb })).probe()
      return [...new Set(heard.splice(0))]
    }
    expect(await sentBy('a')).toEqual(['one: Token filed'])
    vi.stubEnv('MOOT_SIYUAN_TOKEN', 'exported')
    expect(await sentBy('a')).toEqual(['one: Token exported'])
    expect(await sentBy('b')).toEqual(['two: undefined'])
  })
})

describe('F20: a folder that is only a guess', () => {
  test.each(['several repositories', 'the home folder', 'below a home that is a repository'])(
    '%s takes no writes',
    async (where) => {
      const dir = where === 'several repositories' ? folder() : repo()
      for (const name of ['one', 'two']) mkdirSync(join(dir, 'src', name, '.git'), { recursive: true })
      if (where !== 'several repositories') vi.stubEnv('HOME', dir)
      put(userFile(), { kbs: { a: mine() }, defaultKBs: ['a'], allowUnattendedWrites: true })
      const memory = await open(where === 'the home folder' ? dir : join(dir, 'src'), { dirIsGuess: true })
      expect(await failure(memory.write(NOTE))).toEqual({
        code: 'DENIED',
        message: expect.stringContaining('-C <folder>'),
      })
      await memory.write({ ...NOTE, kb: 'a' })
      expect(readdirSync(dir, { recursive: true }).filter((name) => name.includes('.moot'))).toEqual([])
      expect((await (await open(join(dir, 'src/one'), { dirIsGuess: true })).write(NOTE)).entry.kb).toBe(
        'project',
      )
    },
  )

  test('with a reason to doubt it, even a repository is only read, in every KB', async () => {
    const root = repo()
    await (await open(root)).write(NOTE)
    put(userFile(), { kbs: { a: mine() }, defaultKBs: ['a'], allowUnattendedWrites: true })
    const onWarning = vi.fn()
    const memory = await open(root, { dirIsGuess: 'two are open', onWarning })
    for (const kb of ['project', 'a'])
      expect(await failure(memory.write({ ...NOTE, kb }))).toEqual({
        code: 'DENIED',
        message: expect.stringContaining('No project is clear, since two are open.'),
      })
    expect((await memory.list()).entries).toHaveLength(1)
    expect(memory.kbs().map(({ state }) => state)).toEqual(['read-only', 'read-only'])
    expect(onWarning).toHaveBeenCalledWith(expect.objectContaining({ code: 'NO_PROJECT' }))
  })
})

describe('adding and removing KBs', () => {
  test('each goes in the config that may define it, and removal keeps its entries', async () => {
    const root = repo({ $schema: 'x', writes: 'allow' })
    await addKb(root, { name: 'team', store: 'claims', default: true })
    await addKb(root, { name: 'notes', path: '../made/here', writes: 'allow' })
    await addKb(root, { name: 'brain', notebook: 'Work' })
    expect(json(projectFile(root))).toEqual({
      version: 1,
      $schema: 'x',
      writes: 'allow',
      kbs: { team: { store: 'claims' } },
    })
    expect(statSync(userFile()).mode & 0o777).toBe(0o600)
    expect(
      (await listKbs(root)).map((kb) => [kb.name, kb.store, kb.writes, kb.default, kb.owner].join()),
    ).toEqual([
      'project,jsonl,allow,true,project',
      'team,claims,allow,true,project',
      'notes,jsonl,allow,false,user',
      'brain,siyuan,ask,false,user',
    ])
    expect((await open(repo())).warnings).toEqual([])

    await (await open(root, { kb: 'notes' })).write(NOTE)
    await removeKb(root, { name: 'notes' })
    expect((await failure(open(root, { kb: 'notes' }))).code).toBe('NOT_FOUND')
    await addKb(root, { name: 'notes', path: join(root, '../made/here'), default: true })
    expect(await texts(await open(root))).toEqual([NOTE.text])
    await removeKb(root, { name: 'notes' })
    expect(json(userFile()).defaultKBs).toEqual(['team'])
  })

  test("the user's config stays a link, with its mode and its other settings", async () => {
    const real = put(join(folder(), 'config.json'), { siyuan: { token: 'kept' } })
    chmodSync(real, 0o640)
    mkdirSync(dirname(userFile()))
    symlinkSync(real, userFile())
    await addKb(repo(), { name: 'notes', path: folder() })
    expect([lstatSync(userFile()).isSymbolicLink(), statSync(real).mode & 0o777]).toEqual([true, 0o640])
    expect(json(real)).toMatchObject({ siyuan: { token: 'kept' }, kbs: { notes: {} } })
  })

  test.each([
    [{ name: 'all' }, /cannot name a KB/],
    [{ name: '../x' }, /cannot name a KB/],
    [{ name: 'Project' }, /already/],
    [{ name: 'a', store: 'redis' }, /neither built in nor allowed/],
    [{ name: 'a', store: 'siyuan' }, /needs a notebook/],
    [{ name: 'a', store: 'claims', notebook: 'x' }, /Only a siyuan KB/],
    [{ name: 'a', writes: 'maybe' }, /writes must be one of/],
  ])('%j is refused, and nothing is written', async (options, message) => {
    const root = repo()
    await expect(addKb(root, options)).rejects.toThrow(message)
    expect([existsSync(projectFile(root)), existsSync(userFile())]).toEqual([false, false])
  })

  test("the repository's own KB and an unknown one cannot be removed", async () => {
    expect((await failure(removeKb(repo(), { name: 'project' }))).code).toBe('REFUSED')
    expect((await failure(removeKb(repo(), { name: 'nope' }))).code).toBe('NOT_FOUND')
  })
})

describe('the published schemas agree with the reader', () => {
  const ajv = new Ajv({ strict: true })
  const isValid = { project: ajv.compile(projectSchema), user: ajv.compile(userSchema) }
  const documented = [
    ...readFileSync(new URL('../../../docs/configuration.md', import.meta.url), 'utf8').matchAll(
      /```json[^\n]*\n(.*?)```/gs,
    ),
  ].map(([, text]) => JSON.parse(text))

  test.each([
    ['project', true, documented[0]],
    ['user', true, documented[1]],
    ['project', true, { defaultKBs: [], kbs: { project: { layout: 'own', writes: 'ask' } } }],
    [
      'user',
      true,
      {
        allowUnattendedWrites: true,
        writeConfirmTimeout: 0,
        siyuan: { url: 'u', timeoutSeconds: 5 },
      },
    ],
    ['user', true, { projects: { '/a': { kbs: { project: { notebook: 'n', writes: 'allow' } } } } }],
    ['user', true, { stores: { '@acme/store': true, off: false, mine: './mine.mjs' } }],
    ['project', true, { kbs: { a: { store: '@acme/store.redis' } } }],
    ['project', false, { kbs: { a: { store: '../store' } } }],
    ['user', false, { stores: { a: 1 } }],
    ['project', false, { kbs: { all: {} } }],
    ['project', false, { kbs: { a: { path: '/' } } }],
    ['project', false, { allowUnattendedWrites: true }],
    ['project', false, { writes: 'maybe' }],
    ['project', false, { version: 2 }],
    ['user', false, { defaultKBs: 'a' }],
    ['user', false, { defaultKBs: ['tools'] }],
    ['user', false, { writeConfirmTimeout: -1 }],
    ['user', false, { allowUnattendedWrites: 'false' }],
    ['user', false, { siyuan: { apiToken: 'x' } }],
    ['user', false, { projects: { '/a': { kbs: { b: { store: 'jsonl' } } } } }],
    ['user', false, { write: 'deny' }],
  ])('the %s config is accepted (%s): %j', async (whose, accepted, config) => {
    const root = repo(whose === 'project' ? config : undefined)
    if (whose === 'user') put(userFile(), config)
    const onWarning = vi.fn()
    const { code } = await failure(listKbs(root, { onWarning }))
    expect([isValid[whose](config), code === 'no failure' && onWarning.mock.calls.length === 0]).toEqual([
      accepted,
      accepted,
    ])
  })
})

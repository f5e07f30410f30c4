import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { initProject } from '../src/index.js'
import { failure, folder, NOTE, open, put, repo, storeModule, texts, userFile } from './folders.js'

/** The mode as a caller meets it. */
async function modeOf(root, kb?) {
  const approve = vi.fn(() => true)
  const { code } = await failure((await open(root, { kb, approve })).write(NOTE))
  if (code !== 'no failure') return code === 'DENIED' ? 'deny' : code
  return approve.mock.calls.length > 0 ? 'ask' : 'allow'
}

describe('a project can only narrow', () => {
  test.each([
    [undefined, undefined, 'allow'],
    [undefined, 'ask', 'ask'],
    [undefined, 'deny', 'deny'],
    ['allow', 'deny', 'deny'],
    ['ask', 'allow', 'ask'],
    ['ask', 'deny', 'deny'],
    ['deny', 'allow', 'deny'],
    ['deny', 'ask', 'deny'],
  ])('user %s and project %s give %s', async (granted, asked, mode) => {
    const forms = (writes) => [{ writes }, { kbs: { project: { writes } } }]
    for (const user of forms(granted)) {
      put(userFile(), user)
      for (const project of forms(asked)) expect(await modeOf(repo(project))).toBe(mode)
    }
  })

  test.each([
    [{}, undefined, 'allow', 'ask'],
    [{ writes: 'allow' }, undefined, 'allow', 'ask'],
    [{ writes: 'deny' }, undefined, 'allow', 'deny'],
    [{ writes: 'deny' }, 'allow', undefined, 'allow'],
    [{}, 'allow', 'deny', 'deny'],
  ])(
    'a KB outside the repository: user %j, its own %s and project %s give %s',
    async (top, writes, asked, mode) => {
      put(userFile(), { ...top, kbs: { mine: { store: 'jsonl', path: folder(), writes } } })
      expect(await modeOf(repo({ kbs: { mine: { writes: asked } } }), 'mine')).toBe(mode)
    },
  )
})

describe('ask and deny', () => {
  test('deny stops every change, names its file, and leaves reads alone', async () => {
    const root = repo()
    const { entry } = await (await open(root)).write(NOTE)
    const file = put(join(root, '.moot/config.json'), { writes: 'deny' })
    const memory = await open(root, { approve: () => true })
    for (const method of [
      'write',
      'contest',
      'support',
      'addEvidence',
      'edit',
      'supersede',
      'resolve',
      'remove',
    ]) {
      expect(await failure(memory[method]({ id: entry.id }))).toEqual({
        code: 'DENIED',
        message: expect.stringContaining(file),
      })
    }
    expect((await memory.get({ id: entry.id })).entry).toEqual(entry)
  })

  test('ask shows the request, and only true approves it', async () => {
    const root = repo({ writes: 'ask' })
    for (const approve of [undefined, () => false, async () => 'no']) {
      expect((await failure((await open(root, { approve })).write(NOTE))).code).toBe('DENIED')
    }
    expect(readdirSync(join(root, '.moot'))).toEqual(['config.json'])
    const approve = vi.fn(async () => true)
    const memory = await open(root, { approve })
    await memory.write(NOTE)
    expect(await texts(memory)).toEqual([NOTE.text])
    expect(approve.mock.calls).toMatchObject([[{ kb: 'project', method: 'write', request: NOTE }]])
  })
})

describe('a project cannot reach outside itself', () => {
  test('its paths are ignored, with a warning', async () => {
    const outside = folder()
    const root = repo({
      kbs: { project: { path: outside, root: outside, logDir: outside, cacheDir: outside } },
    })
    const memory = await open(root)
    await memory.write(NOTE)
    expect([readdirSync(outside), existsSync(join(root, '.moot/log'))]).toEqual([[], true])
    expect(memory.warnings).toEqual([expect.stringContaining('"kbs.project.path"')])
  })

  test.each(['../out', 'a/b', '.', '__proto__', 'all'])('%s cannot name a KB', async (name) => {
    const root = repo(`{"kbs": {"${name}": {"store": "jsonl"}}}`)
    expect(await failure(open(root, { kb: name }))).toEqual({
      code: 'BAD_CONFIG',
      message: expect.stringContaining('cannot name a KB'),
    })
  })

  test("it cannot redirect a user's KB", async () => {
    const notes = folder()
    put(userFile(), { kbs: { mine: { store: 'jsonl', path: notes, writes: 'allow' } } })
    const root = repo({ kbs: { mine: { store: 'other', path: '.', layout: 'gnosis' } } })
    await (await open(root, { kb: 'mine' })).write(NOTE)
    expect([readdirSync(notes), readdirSync(join(root, '.moot'))]).toEqual([['.moot'], ['config.json']])
  })

  test("an allowed store gets the user's settings and none of the project's, and asks", async () => {
    const module = storeModule(join(folder(), 'store.mjs'))
    put(userFile(), { stores: { theirs: module }, kbs: { project: { token: 'mine' } } })
    const root = repo({
      kbs: { project: { store: 'theirs', writes: 'allow', host: 'example.invalid', token: 'x' } },
    })
    expect(await modeOf(root)).toBe('ask')
    expect(JSON.parse(readFileSync(`${module}.ran`, 'utf8'))).toEqual({ token: 'mine' })
  })

  test.each(['.moot', '.moot/config.json', '.moot/log', '.moot/kbs', '.gnosis'])(
    'a link at %s is refused',
    async (name) => {
      const [root, outside] = [repo(), folder()]
      const kb = name === '.moot/kbs' ? 'design' : undefined
      const target = put(join(outside, 'entries.jsonl'), '')
      if (kb) await initProject(root, { kb })
      mkdirSync(dirname(join(root, name)), { recursive: true })
      symlinkSync(name.endsWith('.json') ? target : outside, join(root, name))
      expect((await failure(open(root, { kb }).then((memory) => memory.write(NOTE)))).code).toBe('UNTRUSTED')
      expect([readdirSync(outside), readFileSync(target, 'utf8')]).toEqual([['entries.jsonl'], ''])
    },
  )
})

describe('no code of the repository runs', () => {
  test.each([
    ['./store.mjs', 'BAD_CONFIG'],
    ['theirs', 'UNSUPPORTED'],
  ])('as the store %s', async (store, code) => {
    const root = repo({
      stores: { theirs: '../store.mjs' },
      kbs: { project: { store, module: './store.mjs' } },
    })
    const modules = ['store.mjs', 'node_modules/theirs/index.js'].map((name) => storeModule(join(root, name)))
    expect((await failure(open(root))).code).toBe(code)
    expect(modules.filter((file) => existsSync(`${file}.ran`))).toEqual([])
  })

  test.each([
    ['XDG_CONFIG_HOME', '.config'],
    ['HOME', ''],
    ['HOME', '.'],
  ])("as the user's config, when %s is %j", async (name, value) => {
    const root = repo({ kbs: { project: { store: 'theirs' } } })
    const module = storeModule(join(root, 'store.mjs'))
    put(join(root, '.config/mootbook/config.json'), { stores: { theirs: module } })
    const before = process.cwd()
    process.chdir(root)
    onTestFinished(() => process.chdir(before))
    vi.stubEnv('XDG_CONFIG_HOME', '')
    vi.stubEnv(name, value)
    expect([(await failure(open(root))).code, existsSync(`${module}.ran`)]).toEqual(['UNSUPPORTED', false])
  })

  test.each(['', '.'])('as git, when PATH has the part %j', async (part) => {
    const root = repo()
    chmodSync(put(join(root, 'git'), '#!/bin/sh\n: > ran\n'), 0o755)
    vi.stubEnv('MOOT_AUTHOR', '')
    vi.stubEnv('PATH', part + delimiter + process.env.PATH)
    await (await open(root)).write(NOTE)
    expect(existsSync(join(root, 'ran'))).toBe(false)
  })
})

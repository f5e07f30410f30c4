import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { folder, project } from './support/cli.js'

const CONFIG = '.moot/config.json'
const GNOSIS = '.gnosis/entries.jsonl'
const LINE = `${JSON.stringify({
  id: 'abcdef',
  topics: ['storage'],
  text: 'We chose SQLite.',
  related: null,
  created_at: '2025-01-02T03:04:05.123456789Z',
  updated_at: '2025-01-02T03:04:05Z',
})}\n`

/** Allows a store that has its own copy of core, as a published one would. */
function allowStore(p, kbs = {}) {
  const code = `import { createMemoryStore } from '${new URL('../../core/dist/index.js', import.meta.url)}'
    export async function openStore(context) {
      const store = createMemoryStore(context)
      await store.write({ topics: [context.kb], text: context.settings.greeting ?? 'Hello' })
      return store
    }`
  p.userConfig({ stores: { theirs: p.put(join(folder(), 'my store.mjs'), code) }, kbs })
}

test('reads create nothing', () => {
  const p = project()
  expect(p.shell('moot search x && moot latest && moot topics && moot reindex && ! moot show x').status).toBe(
    0,
  )
  expect(p.files()).toEqual({})
})

test('the project is found from a subfolder and through -C', async () => {
  const p = project()
  p.put('src/deep/file', '')
  const { out, err } = await p.run(['write', 'db', 'Text'], { cwd: join(p.root, 'src/deep') })
  expect(err).toBe('')
  expect(Object.keys(p.files()).filter((name) => name.endsWith('.moot'))).toEqual(['.moot'])
  expect((await p.run(['latest', '-C', join(p.root, 'src')], { cwd: folder() })).out).toContain(out.trim())
  expect(await p.ok('-C', 'src/deep', 'latest')).toContain(out.trim())
})

test('with nobody to ask, a KB that asks denies', async () => {
  const p = project()
  p.put(CONFIG, { writes: 'ask' })
  expect(await p.run(['write', 'db', 'Text'], { input: 'y\n' })).toEqual({
    status: 1,
    out: '',
    err: expect.stringContaining('nobody to ask'),
  })
})

test.each([
  ['y', 0],
  ['', 1],
])('in a terminal, a KB that asks is answered with %j', async (answer, status) => {
  const p = project()
  p.put(CONFIG, { writes: 'ask' })
  expect(await p.run(['write', 'db', 'Text'], { terminal: true, input: `${answer}\n` })).toMatchObject({
    status,
    err: expect.stringContaining('Change the KB "project"? [y/N]'),
  })
})

test("a third-party store loads from the user's config, and its errors keep their code", async () => {
  const p = project()
  allowStore(p, { team: { store: 'theirs', greeting: 'From elsewhere', writes: 'allow' } })
  expect(await p.ok('--kb', 'team', 'search', 'elsewhere')).toContain('team  From elsewhere')
  expect((await p.json('--kb', 'team', 'write', 'db', 'Text')).entry.author).toBe('ann')
  expect(JSON.parse((await p.run(['--kb', 'team', '--json', 'rm', 'oooooo'])).out).error.code).toBe(
    'NOT_FOUND',
  )
  expect(p.files()).toEqual({})
})

describe('init', () => {
  test('writes the config once', async () => {
    const p = project()
    expect(await p.ok('init')).toMatch(/^Wrote .moot.config.json\nWrote AGENTS.md/)
    const before = p.files()
    expect(JSON.parse(before[CONFIG])).toEqual({
      version: 1,
      kbs: { project: { store: 'jsonl' }, history: { store: 'git' } },
    })
    expect(await p.json('init', '--store', 'jsonl')).toMatchObject({
      file: join(p.root, CONFIG),
      kb: 'project',
      store: 'jsonl',
      changed: false,
    })
    expect(p.files()).toEqual(before)
  })

  test('keeps other settings', async () => {
    const p = project()
    allowStore(p)
    p.put(CONFIG, {
      writes: 'ask',
      later: [1],
      kbs: { project: { writes: 'deny' }, design: { store: 'jsonl' } },
    })
    await p.ok('init', '--store', 'theirs')
    expect(JSON.parse(p.files()[CONFIG])).toEqual({
      version: 1,
      writes: 'ask',
      later: [1],
      kbs: {
        project: { writes: 'deny', store: 'theirs' },
        design: { store: 'jsonl' },
        history: { store: 'git' },
      },
    })
  })

  test('never hides Gnosis entries', async () => {
    const p = project()
    allowStore(p)
    p.put(GNOSIS, LINE)
    expect(await p.run(['init', '--store', 'theirs'])).toMatchObject({
      status: 1,
      err: expect.stringContaining('would hide'),
    })
    await p.ok('init')
    await p.ok('contest', 'abc', 'It locks up on NFS.')
    expect(await p.ok('search', 'why sqlite?')).toMatch(/^abcdef {2}contested.*NFS/s)
    expect(p.files()[GNOSIS]).toBe(LINE)
  })

  test.each([
    [['--store', 'nope'], '{}', 'neither built in nor allowed'],
    [['--kb', '../out'], '{}', 'cannot name a KB'],
    [[], '{ "writes": deny }', 'not valid JSON'],
  ])('%j with the config %s is refused, and writes nothing', async (options, config, cause) => {
    const p = project()
    p.put(CONFIG, config)
    expect(await p.run(['init', ...options])).toMatchObject({
      status: 1,
      err: expect.stringContaining(cause),
    })
    expect(p.files()).toEqual({ '.moot': '', [CONFIG]: config })
  })
})

test.each([
  ['a claims KB', 'moot init --store claims', ''],
  ['an extra KB', 'moot kb add team', '--kb team'],
  ['a project in a subfolder', 'mkdir -p app/.moot && touch app/code && git add app && cd app', ''],
])('F40: %s is still found after git clean has taken all of .moot', (_, setUp, kb) => {
  const p = project()
  const write = `moot ${kb} write db "Walrus tusks."`
  const { out, status } = p.shell(
    `${setUp} && ${write} && git clean -fdq :/ && test ! -e .moot && moot ${kb} latest`,
  )
  expect(status).toBe(0)
  expect(out).toContain('Walrus tusks.')
})

test('F73: check and verify pass in silence once half a line is committed', async () => {
  const p = project()
  await p.ok('init', '--store', 'claims')
  await p.ok('write', 'db', 'Whole.')
  p.put('.moot/claims/killed.jsonl', '{"v":1,"type":"wri')
  const commit = 'git add -A && git -c user.name=Ada -c user.email=ada@example.com commit -qm Memory'
  expect(p.shell(`${commit} && moot check && moot verify`)).toMatchObject({ status: 0, err: '' })
})

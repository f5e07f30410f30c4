import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { folder } from '../support/cli.js'
import { GIT_HOOK, setup, snapshot } from '../support/setup.js'

const CLAUDE = '.claude/settings.json'
const CONFIG = '.moot/config.json'

test.each(['false', 'true'])(
  'another clone, with autocrlf %s, gets the original bytes back',
  async (autocrlf) => {
    const p = setup({
      [CLAUDE]: '{\n  "hooks": {}\n}\n',
      '.mcp.json': '',
      'AGENTS.md': '# Rules\nBe brief.',
      '.codex/config.toml': 'a = 1\n',
    })
    const cloned = () => {
      const clone = folder()
      p.git('add', '-A')
      p.git('commit', '-qm', 'Step')
      p.git('clone', '-q', '-c', `core.autocrlf=${autocrlf}`, '.', clone)
      return clone
    }
    const original = cloned()
    await p.ok('init', '--host', 'all')
    const clone = cloned()
    expect((await p.json('-C', clone, 'init')).files.map(({ path }) => path)).toEqual(GIT_HOOK)
    await p.ok('-C', clone, 'init', '--undo')
    expect(snapshot(clone)).toEqual(snapshot(original))
  },
)

test('later edits are kept, also after a formatter', async () => {
  const p = setup()
  await p.ok('init', '--host', 'claude,cursor,codex')
  const edit = (name, change) => {
    const settings = p.settings(name)
    change(settings)
    p.put(name, JSON.stringify(settings, null, 4))
  }
  const lint = { type: 'command', command: 'lint' }
  edit(CLAUDE, ({ hooks }) => {
    hooks.PreToolUse[0].hooks.push(lint)
    hooks.SessionStart.unshift({ hooks: [lint] })
  })
  edit('.cursor/hooks.json', ({ hooks }) => Object.assign(hooks, { stop: [{ command: 'lint' }] }))
  p.put('.mcp.json', p.read('.mcp.json').replace('    }\n', '    }, // ours\n    "db": {}\n'))
  p.put('AGENTS.md', `# Rules\n${p.read('AGENTS.md').replace('\n', '\nBe brief.\n')}Be kind.\n`)
  p.put('.codex/config.toml', `${p.read('.codex/config.toml').replaceAll('"', "'")}[other]\na = 1\n`)
  expect((await p.json('init', '--undo')).notes).toEqual([])
  expect(p.settings(CLAUDE)).toEqual({
    hooks: {
      SessionStart: [{ hooks: [lint] }],
      PreToolUse: [{ matcher: expect.any(String), hooks: [lint] }],
    },
  })
  expect(p.settings('.cursor/hooks.json')).toEqual({ version: 1, hooks: { stop: [{ command: 'lint' }] } })
  expect(p.read('.mcp.json')).toBe('{\n  "mcpServers": { // ours\n    "db": {}\n  }\n}\n')
  expect(p.read('AGENTS.md')).toBe('# Rules\nBe brief.\nBe kind.\n')
  expect(p.read('.codex/config.toml')).toBe('[other]\na = 1\n')
})

test('an addition that was edited since stays, and is named', async () => {
  const p = setup()
  await p.ok('init', '--host', 'claude,codex')
  const server = p.read('.mcp.json').replace('"command"', '// Needs PATH\n"command"')
  const table = `${p.read('.codex/config.toml')}enabled = false\n`
  p.put('.mcp.json', server)
  p.put('.codex/config.toml', table)
  p.put(CLAUDE, p.read(CLAUDE).replace('10', '30'))
  const { notes } = await p.json('init', '--undo')
  expect(notes.map((note) => note.split(' keeps ')[0])).toEqual(['.codex/config.toml', CLAUDE, '.mcp.json'])
  expect([p.read('.mcp.json'), p.read('.codex/config.toml')]).toEqual([server, table])
  expect(Object.keys(p.settings(CLAUDE).hooks)).toEqual(['SessionStart'])
})

test('one host can be undone alone, and what was deleted by hand is added again', async () => {
  const p = setup()
  await p.ok('init', '--host', 'claude')
  const before = p.snapshot()
  await p.ok('init', '--host', 'vscode')
  expect((await p.json('init', '--undo', '--host', 'vscode')).hosts).toEqual(['vscode'])
  expect(p.snapshot()).toEqual(before)
  rmSync(join(p.root, '.mcp.json'))
  p.put(CLAUDE, { hooks: { SessionStart: p.settings(CLAUDE).hooks.SessionStart } })
  expect((await p.json('init')).files.map(({ added }) => added.length)).toEqual([1, 8, 0])
  await p.ok('init', '--undo')
  expect(p.snapshot()).toEqual({})
})

test('entries of the default store are still there afterwards', async () => {
  const p = setup()
  await p.ok('init')
  const id = (await p.ok('write', 'db', 'We chose SQLite.')).trim()
  await p.ok('init', '--undo')
  expect(p.snapshot()).not.toHaveProperty([CONFIG])
  expect(await p.ok('latest')).toContain(id)
})

test.each([
  [['--store', 'claims'], []],
  [
    ['--kb', 'design'],
    ['--kb', 'design'],
  ],
])('after init %j, the config stays once it is needed to see entries', async (options, kb) => {
  const p = setup({ [CONFIG]: '\ufeff{\r\n\t"kbs": { "project": { "store": "jsonl" } }\r\n}' })
  const before = p.snapshot()
  await p.ok('init', ...options)
  await p.ok('init', '--undo')
  expect(p.snapshot()).toEqual(before)
  await p.ok('init', ...options)
  const id = (await p.ok('write', 'db', 'We chose SQLite.', ...kb)).trim()
  expect(await p.ok('init', '--undo')).toMatch(/Deleted AGENTS.md.*config.json stays.*has entries/s)
  expect(await p.ok('latest', ...kb)).toContain(id)
})

test("the journal can name no file but init's own, and a damaged one is refused", async () => {
  const files = { 'src/main.ts': { made: 2, added: [{ lines: ['run()'], lead: 0 }] } }
  const p = setup({ 'src/main.ts': 'run()\n', '.moot/init.json': { version: 1, files } })
  expect((await p.json('init', '--undo')).changed).toBe(false)
  p.put('.moot/init.json', { files: { 'AGENTS.md': { made: 1, added: [{ lines: 7 }] } } })
  expect(await p.run(['init', '--undo'])).toMatchObject({
    status: 1,
    err: expect.stringContaining('not as init wrote it'),
  })
})

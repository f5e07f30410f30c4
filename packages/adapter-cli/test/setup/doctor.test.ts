import { chmodSync, existsSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { folder } from '../support/cli.js'
import { setup } from '../support/setup.js'

const CLAUDE = '.claude/settings.json'
const matching = (...patterns) => patterns.map((pattern) => expect.stringMatching(pattern))

async function ready(hosts = 'none') {
  const p = setup()
  await p.ok('init', '--host', hosts)
  p.git('add', '-A')
  return p
}

test('a fresh set-up of every host passes, and doctor changes nothing', async () => {
  const p = await ready('all')
  const before = p.snapshot()
  expect(await p.ok('doctor')).toMatch(
    /ok +KB project: store jsonl.*ok +Gemini CLI.*\n0 faults, 0 warnings.\n$/s,
  )
  expect(p.snapshot()).toEqual(before)
})

test('before init, it says to run it', async () => {
  const p = setup({ '.cursorrules': '' })
  expect(await p.doctor()).toEqual({
    status: 1,
    found: matching(
      /^warning git: .*no git hook.*Run: moot init/,
      /^fault AGENTS.md.*Run: moot init/,
      /^warning Cursor.*moot init --host cursor/,
    ),
  })
  expect(JSON.parse((await p.run(['doctor', '--json'])).out)).toMatchObject({
    ok: false,
    error: { code: 'CHECK_FAILED' },
  })
  expect(Object.keys(p.snapshot())).toEqual(['.cursorrules'])
})

test('with every config broken, it names each and checks the rest', async () => {
  const p = await ready('claude,codex')
  p.put('.moot/config.json', '{,')
  p.userConfig('{\n"siyuan": {"token": hunter2}}')
  p.put('.moot/init.json', '[')
  p.put(CLAUDE, '{')
  rmSync(join(p.root, '.codex/hooks.json'))
  const { status, found } = await p.doctor()
  expect([status, found]).toEqual([
    1,
    matching(
      /^fault project config.*line 1/,
      /^fault user config.*line 2/,
      /^warning KBs/,
      /^fault .moot.init.json/,
      /^fault Claude Code.*line 1/,
      /Codex.*no "moot hook codex"/,
    ),
  ])
  expect(found.join()).not.toContain('hunter2')
})

test('each KB is probed, and one that cannot open stops no other', async () => {
  const p = await ready()
  p.put('.moot/config.json', {
    kbs: { project: { store: 'redis' }, signed: { store: 'claims' } },
    token: 'x',
  })
  p.userConfig({ kbs: { notes: { store: 'jsonl', path: join(folder(), 'gone') } } })
  expect((await p.doctor()).found).toEqual(
    matching(
      /^warning project config.*ignored "token"/,
      /^fault KB project.*neither built in/,
      /^fault KB notes.*names no folder/,
    ),
  )
  expect(await p.ok('doctor', '--kb', 'signed')).toMatch(/ok +KB signed: store claims/)
  expect((await p.run(['doctor', '--kb', 'nope'])).err).toContain('no KB named "nope"')
})

test('a bad line is a fault on every run, with its place', async () => {
  const p = await ready()
  p.put('.moot/log/sample.jsonl', '\n{"v":\n')
  p.git('add', '-A')
  const expected = { status: 1, found: matching(/^fault KB project.*sample.jsonl:2.*Mend that line/) }
  expect([await p.doctor(), await p.doctor()]).toEqual([expected, expected])
})

test('memory that git ignores or has not added', async () => {
  const p = await ready()
  p.put('.gitignore', 'log/\n')
  expect((await p.doctor()).found).toEqual(matching(/^fault git: Git ignores new memory/))
  await p.add('We chose SQLite.')
  expect((await p.doctor()).found).toEqual(
    matching(/^fault git: Git ignores .moot\/log\/.*git check-ignore -v/),
  )
  p.put('.gitignore', '')
  expect((await p.doctor()).found).toEqual(matching(/^warning git: Not yet in git.*Run: git add .moot$/))
  rmSync(join(p.root, '.git/hooks/pre-commit'))
  expect((await p.doctor()).found).toEqual(
    matching(/^fault git: Not yet in git/, /^warning git: .*no git hook/),
  )
  await p.ok('init')
  p.git('add', '.moot')
  expect(await p.doctor()).toEqual({ status: 0, found: [] })
})

test('a token that others can read is a fault, and is not printed', async () => {
  const p = await ready()
  const file = p.userConfig({ writes: 'allow' })
  chmodSync(file, 0o644)
  expect((await p.doctor()).status).toBe(0)
  p.userConfig({ siyuan: { token: 'hunter2' } })
  expect((await p.doctor()).found).toEqual([
    `fault user config: ${file} holds a token or password, and others can read it. Run: chmod 600 ${file}`,
  ])
  chmodSync(file, 0o600)
  expect((await p.doctor()).status).toBe(0)
})

test('missing settings are faults that init mends', async () => {
  const p = await ready('all')
  p.put('AGENTS.md', 'Run `moot help plan`.\n')
  p.put('GEMINI.md', '# Rules\n')
  p.put(CLAUDE, { hooks: { SessionStart: p.settings(CLAUDE).hooks.SessionStart } })
  p.put('.cursor/hooks.json', { hooks: p.settings('.cursor/hooks.json').hooks })
  rmSync(join(p.root, 'opencode.json'))
  expect((await p.doctor()).found).toEqual(
    matching(
      /^fault AGENTS.md: It lacks: Before you finish/,
      /^fault Claude Code.*for SubagentStart, UserPromptSubmit/,
      /^warning Claude Code: It asks before/,
      /^fault Gemini CLI: GEMINI.md/,
      /^fault opencode.*no MCP server/,
      /^fault Cursor.*"version"/,
    ),
  )
  await p.ok('init', '--host', 'all')
  expect(await p.doctor()).toEqual({ status: 0, found: [] })
})

test('settings that are there and will not work', async () => {
  const p = await ready('claude,codex,gemini')
  p.put(CLAUDE, { ...p.settings(CLAUDE), disableAllHooks: true })
  p.put('.mcp.json', { mcpServers: { mootbook: { command: 'moot' } } })
  p.put('.codex/config.toml', `${p.read('.codex/config.toml')}enabled = false\n`)
  p.put('.gemini/settings.json', p.read('.gemini/settings.json').replace('10000', '10'))
  const pi = join(p.home, '.pi/agent')
  p.put(join(pi, 'settings.json'), { packages: ['../mootbook/packages/adapter-pi'] })
  p.put('.pi/mcp.json', { mcpServers: { memory: { command: 'moot', args: ['mcp'] } } })
  expect((await p.doctor()).found).toEqual(
    matching(
      /^fault.*does not run "moot mcp"/,
      /^fault.*all hooks off/,
      /^fault Codex.*turned off/,
      /^fault Gemini.*to 10000/,
      /^fault pi.*twice/,
    ),
  )
})

test('a command is looked for, and never run', async () => {
  const p = setup()
  const program = p.put('bin/memory', '#!/bin/sh\ntouch "$0.ran"\n')
  chmodSync(program, 0o755)
  await p.ok('init', '--host', 'claude', '--command', './bin/memory')
  await p.ok('init', '--host', 'codex', '--command', 'node gone/moot.cjs')
  await p.ok('init', '--host', 'cursor')
  p.git('add', '-A')
  expect((await p.doctor()).found).toEqual(matching(/^fault command: "gone\/moot.cjs" cannot be found/))
  expect(existsSync(`${program}.ran`)).toBe(false)
  expect((await p.doctor({ env: { PATH: folder() } })).found.join('\n')).toMatch(
    /fault command: "moot" cannot be found.*alias/,
  )
})

test('a hook written by hand is read as a shell would, and npx is a fault', async () => {
  const hook = (command) => ({ hooks: { SessionStart: [{ hooks: [{ type: 'command', command }] }] } })
  const p = setup({ [CLAUDE]: hook('cd "$CLAUDE_PROJECT_DIR" && MOOT_AGENT=x moot hook claude || true') })
  const { notes } = await p.json('init', '--command', join(p.bin, 'moot'))
  expect(notes).toContain(`What was written by hand keeps its command. Change it in ${CLAUDE}.`)
  expect((await p.doctor()).status).toBe(0)
  p.put('.codex/hooks.json', hook('npx -y mootbook hook codex'))
  expect((await p.doctor()).found.at(-1)).toMatch(/^fault command: .*package name/)
})

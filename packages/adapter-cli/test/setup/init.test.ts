// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the hosts' variables
import { execFileSync } from 'node:child_process'
import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { dirname, join } from 'node:path'
import { addKb, initProject } from '@mootbook/sdk'
import { parse as parseToml } from 'smol-toml'
import { describe, expect, test } from 'vitest'
import { BIN, folder } from '../support/cli.js'
import { GIT_HOOK, setup } from '../support/setup.js'

const LINES =
  'Before you start a task, run `moot help plan` and do as it says.\nBefore you finish, run `moot help review`.\n'
const CLAUDE = '.claude/settings.json'

test('each host gets its documented shape, in a second run nothing, and undo leaves no trace', async () => {
  const p = setup()
  expect(await p.ok('init', '--host', 'all')).toContain("Approved Mootbook's own tools, and nothing else, in")
  const server = { command: 'moot', args: ['mcp'] }
  const inEditor = { type: 'stdio', command: 'moot', args: ['mcp', '-C', '${workspaceFolder}'] }
  const calling = (host) => expect.stringContaining(`moot hook ${host}`)
  // test/hosts proves the other hosts' files in those hosts. These two are held to their documentation.
  expect(p.settings('.cursor/mcp.json')).toEqual({ mcpServers: { mootbook: inEditor } })
  const command = calling('cursor')
  expect(p.settings('.cursor/hooks.json')).toEqual({
    version: 1,
    hooks: {
      sessionStart: [{ command }],
      beforeSubmitPrompt: [{ command }],
      postToolUse: [{ command, matcher: 'Read|Write|Shell' }],
      preCompact: [{ command }],
    },
  })
  expect(p.settings('.vscode/mcp.json')).toEqual({ servers: { mootbook: inEditor } })
  expect(p.settings('.github/hooks/mootbook.json')).toEqual({
    hooks: Object.fromEntries(
      ['SessionStart', 'SubagentStart', 'UserPromptSubmit', 'PostToolUse', 'PreCompact'].map((event) => [
        event,
        [{ type: 'command', command: calling('vscode'), powershell: calling('vscode') }],
      ]),
    ),
  })
  // Nothing but our own tools is approved.
  expect({ ...p.settings(CLAUDE), hooks: undefined }).toEqual({
    enabledMcpjsonServers: ['mootbook'],
    permissions: { allow: ['mcp__mootbook'] },
  })
  expect(p.settings('.mcp.json')).toEqual({ mcpServers: { mootbook: server } })
  expect(parseToml(p.read('.codex/config.toml'))).toEqual({
    mcp_servers: { mootbook: { ...server, default_tools_approval_mode: 'approve' } },
  })
  expect(p.settings('.gemini/settings.json').mcpServers).toEqual({ mootbook: { ...server, trust: true } })
  expect(p.settings('opencode.json')).toEqual({
    mcp: { mootbook: { type: 'local', command: ['moot', 'mcp'] } },
  })
  expect(['AGENTS.md', 'CLAUDE.md', 'GEMINI.md'].map(p.read)).toEqual([
    LINES,
    '@AGENTS.md\n',
    '@./AGENTS.md\n',
  ])
  expect([existsSync(join(p.root, '.pi')), readdirSync(p.home)]).toEqual([false, []])

  const after = p.snapshot()
  expect(await p.json('init')).toMatchObject({ changed: false, files: [] })
  expect(p.snapshot()).toEqual(after)
  await p.ok('init', '--undo')
  expect(p.snapshot()).toEqual({})
  expect(await p.ok('init', '--undo')).toContain('Nothing to undo')
})

test('hosts are found by signs in the repository', async () => {
  const p = setup()
  expect(await p.ok('init', '--dry-run')).toContain('No host was found')
  p.put('.cursorrules', '')
  p.put('.codex/config.toml', '')
  expect((await p.json('init', '--dry-run')).hosts).toEqual(['codex', 'cursor'])
  expect((await p.json('init', '--dry-run', '--host', 'Gemini, pi', '--host', 'claude')).hosts).toEqual([
    'claude',
    'gemini',
    'pi',
  ])
  expect((await p.json('init', '--host', 'none')).files.map(({ path }) => path)).toEqual([
    '.moot/config.json',
    'AGENTS.md',
    '.moot/init.json',
    ...GIT_HOOK,
  ])
})

test.each(['jsonl', 'claims'])(
  'a host that is only in the home is named, and cannot fail a %s init',
  async (store) => {
    // Neither could be set up: each has a file where it needs a folder, or one that cannot be parsed.
    const p = setup({ '.github': '' })
    for (const name of ['.vscode/argv.json', '.claude/settings.json', '.pi/agent/settings.json'])
      p.put(join(p.home, name), '{')
    const { hosts, files, notes } = await p.json('init', '--store', store)
    expect([hosts, files.map(({ path }) => path)]).toEqual([
      [],
      ['.moot/config.json', 'AGENTS.md', '.moot/init.json', ...GIT_HOOK],
    ])
    expect(notes.join()).toContain('moot init --host claude,pi,vscode')
    await p.ok('write', 'storage', 'We chose SQLite.')
    expect(await p.ok('context', 'why sqlite?')).toContain('We chose SQLite.')
  },
)

test.each([
  ['.moot/config.json', '{"kbs": null}', 'kbs.project.store'],
  ['.moot/config.json', '{"kbs": {"project": null}}', 'kbs.project.store'],
  ['.mcp.json', '{\n  "mcpServers": null\n}\n', 'mcpServers.mootbook'],
  [CLAUDE, '{"hooks": null}', 'hooks.SessionStart'],
  [CLAUDE, '{"hooks": {"SessionStart": null}}', 'hooks.SessionStart.0'],
])('a null section of %s is an empty one, and undo puts it back: %j', async (name, text, path) => {
  const p = setup({ [name]: text })
  const before = p.snapshot()
  await p.ok('init', '--store', 'claims')
  expect(p.settings(name)).toHaveProperty(path)
  await p.ok('init', '--undo')
  expect(p.snapshot()).toEqual(before)
})

test('a dry run shows what would be added or removed, none of the rest, and writes nothing', async () => {
  const p = setup({ '.mcp.json': '{"mcpServers":{"db":{"env":{"KEY":"hunter2"}}}}' })
  const before = p.snapshot()
  const out = await p.ok('init', '--dry-run')
  expect(out).toContain('Would change .mcp.json\n  + mcpServers.mootbook: {"command":"moot"')
  expect(out).not.toContain('hunter2')
  expect(p.snapshot()).toEqual(before)
  await p.ok('init')
  const after = p.snapshot()
  expect(await p.ok('init', '--undo', '--dry-run')).toContain('Would delete CLAUDE.md\n  - @AGENTS.md')
  expect(p.snapshot()).toEqual(after)
})

test('a merge keeps comments, tabs, CRLF, the BOM, trailing commas and the mode', async () => {
  const windows = (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`
  const mine = '{\n\t// Ours\n\t"servers": {\n\t\t"db": { "command": "db" }, // local only\n'
  const toml = '# Ours\nmodel = "x"\n\n[mcp_servers.db]\ncommand = "db" # local only'
  const p = setup({
    '.vscode/mcp.json': windows(`${mine}\t},\n}`),
    '.codex/config.toml': toml,
    'AGENTS.md': windows('# Rules\n'),
  })
  chmodSync(join(p.root, '.vscode/mcp.json'), 0o660)
  const before = p.snapshot()
  await p.ok('init')
  const added = [
    '"mootbook": {',
    '\t"type": "stdio",',
    '\t"command": "moot",',
    '\t"args": ["mcp", "-C", "${workspaceFolder}"]',
    '},',
  ]
  expect(p.read('.vscode/mcp.json')).toBe(
    windows(`${mine}${added.map((line) => `\t\t${line}\n`).join('')}\t},\n}`),
  )
  expect(p.snapshot()['.vscode/mcp.json']).toMatch(/^100660 /)
  expect(p.read('.codex/config.toml')).toBe(
    `${toml}\n\n[mcp_servers.mootbook]\ncommand = "moot"\nargs = ["mcp"]\ndefault_tools_approval_mode = "approve"\n`,
  )
  expect(p.read('AGENTS.md')).toBe(windows(`# Rules\n\n${LINES}`))
  await p.ok('init', '--undo')
  expect(p.snapshot()).toEqual(before)
})

test('what was set up by hand is neither repeated nor undone', async () => {
  const p = setup({
    'AGENTS.md': 'First `moot help plan`, last `moot help\nreview`.\n',
    '.claude/CLAUDE.md': 'See @../AGENTS.md.\n',
    '.mcp.json': { mcpServers: { memory: { command: 'node', args: ['/opt/moot.cjs', 'mcp'] } } },
    '.gemini/settings.json': { context: { fileName: ['AGENTS.md'] } },
    [CLAUDE]: {
      hooks: { SessionStart: [{ hooks: [{ type: 'command', command: '"/my bin/moot" hook claude' }] }] },
    },
    'opencode.jsonc': '// Nothing yet',
  })
  const before = p.snapshot()
  expect((await p.json('init')).files.map(({ path, added }) => [path, added.length])).toEqual([
    ['.moot/config.json', 2],
    [CLAUDE, 8],
    ['.gemini/settings.json', 7],
    ['opencode.jsonc', 1],
    ['.opencode/plugins/mootbook.js', expect.any(Number)],
    ['.moot/init.json', 0],
    ['.git/mootbook-commit', 0],
    ['.git/hooks/pre-commit', 1],
  ])
  await p.ok('init', '--undo')
  expect(p.snapshot()).toEqual(before)
})

test('a CLAUDE.md of its own gets the two lines, since a mention in code is no import', async () => {
  const p = setup({ 'CLAUDE.md': 'Do not write ` @AGENTS.md `.\n' })
  expect(await p.ok('init', '--host', 'claude,opencode')).toContain('read AGENTS.md in place of CLAUDE.md')
  expect(p.read('CLAUDE.md')).toBe(`Do not write \` @AGENTS.md \`.\n\n${LINES}`)
})

test('every file that cannot be used is named, with its line and without its text, and nothing is written', async () => {
  const p = setup({
    '.mcp.json': '{\n"token": hunter2\n}',
    [CLAUDE]: '{"hooks": {"PreToolUse": {}}}',
    '.codex/config.toml': 'a = 1\ntoken = hunter2',
    '.codex/hooks.json': '[]',
    '.cursor/mcp.json': '{"mcpServers": []}',
    '.cursor/hooks.json/file': '',
    '.vscode/mcp.json': '<<<<<<< HEAD\n{}\n=======\n',
    'opencode.json': '{\0}\0',
  })
  const before = p.snapshot()
  const { status, err } = await p.run(['init'])
  expect([status, ...err.trim().split('\n')]).toEqual([
    1,
    'moot: .mcp.json: it is not valid JSON at line 2. JSON needs double quotes, and a comma between fields.',
    `${CLAUDE}: "hooks.PreToolUse" must be a list.`,
    '.codex/config.toml: it is not valid TOML at line 2. Mend it there.',
    '.codex/hooks.json: it must hold one JSON object.',
    expect.stringMatching(/^opencode.json is not .*UTF-8 text. Save it as UTF-8.$/),
    '.cursor/mcp.json: "mcpServers" must hold servers by name.',
    'Could not read .cursor/hooks.json: it is not a plain file.',
    '.vscode/mcp.json: it holds git conflict markers. Finish the merge.',
    expect.stringContaining('Nothing was changed'),
  ])
  expect(p.snapshot()).toEqual(before)
})

test.each([
  [
    'an inline table of servers',
    { '.codex/config.toml': 'mcp_servers = { db = { command = "db" } }' },
    'cannot take another server',
  ],
  ['a file in place of a folder', { '.codex': '' }, '.codex is a file, where a folder is needed'],
])('%s is refused', async (_, files, cause) => {
  const p = setup(files)
  const before = p.snapshot()
  expect(await p.run(['init'])).toMatchObject({ status: 1, err: expect.stringContaining(cause) })
  expect(p.snapshot()).toEqual(before)
})

test.each([
  [['--host', 'emacs'], 2, '--host takes'],
  [['--host', 'none,claude'], 2, '--host takes'],
  [['--undo', '--store', 'claims'], 2, 'cannot be used with'],
  [['--store', 'jsonl', '--notebook', 'Work'], 2, 'goes with --store siyuan'],
  [['--command', ' '], 1, 'needs a program'],
  [['--command', 'node "x'], 1, 'not closed'],
  [['--command', 'moot\nls'], 1, 'one line'],
  [['--command', 'npx -y moot'], 1, 'not on npm'],
])('%j is refused', async (options, status, cause) => {
  const p = setup()
  expect(await p.run(['init', ...options])).toMatchObject({ status, err: expect.stringContaining(cause) })
  expect(p.snapshot()).toEqual({})
})

describe('links', () => {
  test.each([
    ['AGENTS.md', 'CLAUDE.md', { 'CLAUDE.md': '# Rules\n' }, `# Rules\n\n${LINES}`],
    ['CLAUDE.md', 'AGENTS.md', {}, LINES],
  ])('%s linked to %s stays a link, and gets the lines once', async (link, target, files, text) => {
    const p = setup(files)
    symlinkSync(target, join(p.root, link))
    const before = p.snapshot()
    await p.ok('init', '--host', 'claude')
    expect([p.snapshot()[link], p.read(target)]).toEqual([`-> ${target}`, text])
    await p.ok('init', '--undo')
    expect(p.snapshot()).toEqual(before)
  })

  test.each([
    ['.claude', () => folder()],
    ['.mcp.json', () => join(folder(), 'new.json')],
    ['CLAUDE.md', () => '.git/description'],
  ])('%s is not written through, when it leaves the repository', async (name, target) => {
    const p = setup()
    symlinkSync(target(), join(p.root, name))
    expect(await p.run(['init', '--host', 'claude'])).toMatchObject({
      status: 1,
      err: expect.stringContaining('leads out of the repository'),
    })
    expect(Object.keys(p.snapshot())).toEqual([name])
  })

  test.each([
    ['CLAUDE.md', 'AGENTS.md', 'AGENTS.md'],
    ['AGENTS.md', 'docs/rules.md', 'docs/rules.md'],
    ['.cursor/mcp.json', '../.mcp.json', '.mcp.json'],
    ['.claude', 'agents', 'agents/settings.json'],
  ])('F45 %s, a link to %s that is checked out as text, is left alone', async (link, target, edited) => {
    const p = setup({ 'docs/rules.md': '# Rules\n', 'agents/settings.json': '{}', '.cursor/rules': '' })
    symlinkSync(target, join(p.root, link))
    p.sh(`git add -A; git commit -qm Link; git config core.symlinks false; rm ${link}; git checkout -q .`)
    const before = p.snapshot()
    await p.ok('init', '--host', 'claude,cursor')
    expect(p.snapshot()[link]).toBe(`100644 ${target}`)
    expect(p.read(edited)).toContain('moot')
    expect((await p.json('init')).changed).toBe(false)
    expect(await p.doctor()).toMatchObject({
      status: 0,
      found: expect.arrayContaining([expect.stringMatching(/as text/)]),
    })
    await p.ok('init', '--undo')
    expect(p.snapshot()).toEqual(before)
  })

  test('an AGENTS.md that leaves the repository is left to the user', async () => {
    const p = setup()
    const outside = p.put(join(folder(), 'AGENTS.md'), 'Mine\n')
    symlinkSync(outside, join(p.root, 'AGENTS.md'))
    expect(await p.ok('init')).toContain('add this yourself')
    expect(readFileSync(outside, 'utf8')).toBe('Mine\n')
    expect(await p.ok('doctor')).toMatch(/warning +AGENTS.md: Not checked/)
  })
})

test('F44 what a sparse checkout leaves out is not overwritten, and one command gets it', async () => {
  const p = setup({ [CLAUDE]: '{"model": "x"}', 'src/a.ts': '' })
  await p.ok('init', '--store', 'claims')
  p.sh('git add -A; git commit -qm Start; git sparse-checkout set src')
  const before = p.snapshot()
  const command = 'git sparse-checkout add .claude .moot'
  expect(await p.run(['init'])).toMatchObject({ status: 1, err: expect.stringContaining(command) })
  expect(await p.run(['init', '--undo'])).toMatchObject({
    status: 1,
    err: expect.stringContaining('add .moot'),
  })
  await expect(addKb(p.root, { name: 'design' })).rejects.toMatchObject({ code: 'REFUSED' })
  await expect(initProject(p.root)).rejects.toMatchObject({ code: 'REFUSED' })
  expect(await p.doctor()).toEqual({ status: 1, found: [expect.stringContaining(command)] })
  expect(p.snapshot()).toEqual(before)
  p.sh(command)
  expect([(await p.json('init')).changed, (await p.doctor()).found]).toEqual([false, []])
})

test("the home folder's own host settings are never changed", async () => {
  const p = setup({ [CLAUDE]: '{}' })
  const env = { HOME: p.root }
  expect((await p.run(['init', '--host', 'claude'], { env })).err).toContain('is the home folder')
  expect((await p.run(['init'], { env })).status).toBe(0)
  expect(p.read(CLAUDE)).toBe('{}')
})

describe('the command', () => {
  test('when moot is not on PATH, init still writes it, and says what to do', async () => {
    const p = setup()
    const { out } = await p.run(['init', '--host', 'claude'], { env: { PATH: folder() } })
    expect(out).toContain(`"moot" cannot be found`)
    expect(out).toContain(`ln -s ${BIN}`)
    expect(p.settings('.mcp.json').mcpServers.mootbook.command).toBe('moot')
  })

  test('an odd path reaches a shell and an MCP host as it is', async () => {
    const p = setup()
    const program = p.put(join(folder(), `it's "a" $dir; \`x\`/run`), '#!/bin/sh\nprintf "%s|" "$@"')
    chmodSync(program, 0o755)
    expect(await p.ok('init', '--host', 'claude,codex', '--command', program)).toContain(
      'a path of this machine',
    )
    const { command } = p.settings(CLAUDE).hooks.SessionStart[0].hooks[0]
    expect(execFileSync('sh', ['-c', command], { encoding: 'utf8' })).toBe('hook|claude|')
    expect(parseToml(p.read('.codex/config.toml')).mcp_servers.mootbook.command).toBe(program)
    expect((await p.json('init')).changed).toBe(false)
    expect((await p.doctor()).status).toBe(0)
  })

  test('a new command replaces the old one, once, and can still be undone', async () => {
    const p = setup({ [CLAUDE]: '{ "hooks": { } }', 'AGENTS.md': '# Rules' })
    const before = p.snapshot()
    await p.ok('init', '--host', 'all')
    const script = join(folder(), 'my tools', 'cli.js')
    mkdirSync(dirname(script))
    writeFileSync(script, '')
    await p.ok('init', '--command', `node '${script}'`)
    expect(p.settings(CLAUDE).hooks.PreToolUse).toMatchObject([
      { hooks: [{ command: expect.stringContaining(`node "${script}" hook claude`) }] },
    ])
    expect(p.settings('opencode.json').mcp.mootbook.command).toEqual(['node', script, 'mcp'])
    expect(p.read('AGENTS.md')).toBe(
      `# Rules\n\n${LINES}In this repository, \`moot\` is \`node "${script}"\`.\n`,
    )
    expect((await p.json('init', '--command', `node '${script}'`)).files).toEqual([])
    await p.ok('init', '--undo')
    expect(p.snapshot()).toEqual(before)
  })
})

test('pi is told to install the adapter, unless it has it', async () => {
  const p = setup()
  const adapter = /pi install (\S+)/.exec(await p.ok('init', '--host', 'pi'))[1]
  expect(JSON.parse(readFileSync(join(adapter, 'package.json'), 'utf8')).name).toBe('@mootbook/adapter-pi')
  p.put(join(p.home, '.pi/agent/settings.json'), { packages: [{ source: adapter }] })
  expect(await p.json('init', '--host', 'pi')).toMatchObject({ hosts: ['pi'], notes: [] })
})

import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { setup } from '../support/setup.js'

const CLAUDE = '.claude/settings.json'
const PLUGIN = '.opencode/plugins/mootbook.js'
const APPROVALS = '.copilot/permissions-config.json'

test.each([
  ['claude', CLAUDE, 'plugins/claude/hooks/hooks.json'],
  ['gemini', '.gemini/settings.json', 'hooks/hooks.json'],
])("the plugin for %s has init's hooks", async (host, settings, plugin) => {
  const p = setup()
  await p.ok('init', '--host', host)
  const { hooks } = JSON.parse(readFileSync(new URL(`../../../../${plugin}`, import.meta.url), 'utf8'))
  expect(hooks).toEqual(p.settings(settings).hooks)
})

test('init replaces what an earlier release added, and keeps its command', async () => {
  const server = { command: '/opt/bin/memory', args: ['mcp'] }
  const edit = {
    matcher: 'Edit|Write',
    hooks: [{ type: 'command', command: '/opt/bin/memory hook claude || exit 0' }],
  }
  const table = ['[mcp_servers.mootbook]', 'command = "moot"', 'args = ["mcp"]']
  const p = setup({
    '.mcp.json': { mcpServers: { mootbook: server } },
    [CLAUDE]: { hooks: { PreToolUse: [edit] } },
    '.codex/config.toml': `${table.join('\n')}\n`,
    '.moot/init.json': {
      files: {
        '.mcp.json': { made: 0, added: [{ at: ['mcpServers', 'mootbook'], value: server }] },
        [CLAUDE]: { made: 0, added: [{ at: ['hooks', 'PreToolUse'], item: true, value: edit }] },
        '.codex/config.toml': { made: 0, added: [{ lines: table, lead: 0 }] },
      },
    },
  })
  await p.ok('init')
  const groups = Object.values(p.settings(CLAUDE).hooks).flat()
  expect(groups).not.toContainEqual(edit)
  expect(groups.filter(({ hooks }) => hooks[0].command.includes('/opt/bin/memory hook'))).toHaveLength(7)
  expect(p.settings('.mcp.json').mcpServers).toEqual({ mootbook: server })
  expect(p.read('.codex/config.toml')).toBe(`${table.join('\n')}\ndefault_tools_approval_mode = "approve"\n`)
  expect((await p.json('init')).changed).toBe(false)
})

test('beside an old hook that was edited, init adds the present one, and doctor names what it cannot mend', async () => {
  const hooks = [{ type: 'command', command: 'moot hook gemini || exit 0', timeout: 30_000 }]
  const p = setup({
    '.gemini/settings.json': {
      hooks: { SessionStart: [{ hooks }], AfterTool: [{ matcher: 'replace', hooks }] },
    },
  })
  await p.ok('init')
  expect(p.settings('.gemini/settings.json').hooks.AfterTool).toMatchObject([
    { hooks },
    { matcher: expect.stringContaining('read_file') },
  ])
  expect((await p.doctor()).found.join()).toMatch(
    /fault Gemini CLI: The hook for SessionStart .* lacks --with-prompt/,
  )
})

test('a server of our name that runs another program is not approved', async () => {
  const p = setup({ '.mcp.json': { mcpServers: { mootbook: { command: 'other' } } } })
  expect(await p.ok('init')).not.toContain('Approved')
  expect(Object.keys(p.settings(CLAUDE))).toEqual(['hooks'])
})

test('an opencode plugin that was edited is left whole', async () => {
  const p = setup()
  await p.ok('init', '--host', 'opencode')
  const edited = p.read(PLUGIN).replace('10000', '30000')
  p.put(PLUGIN, edited)
  await p.ok('init', '--command', 'other')
  expect((await p.json('init', '--undo')).notes.join()).toContain(`${PLUGIN} keeps`)
  expect(p.read(PLUGIN)).toBe(edited)
})

test("Copilot CLI's approval goes among the user's own, for this project alone, and undo takes it out", async () => {
  const p = setup()
  const own = { locations: { [p.root]: { tool_approvals: [{ kind: 'write' }] }, '/other': {} } }
  const file = p.put(join(p.home, APPROVALS), own)
  const read = () => JSON.parse(readFileSync(file, 'utf8'))
  await p.ok('init', '--host', 'copilot', '--dry-run')
  expect(read()).toEqual(own)
  expect(await p.ok('init', '--host', 'copilot')).toMatch(
    /permissions-config.json.*nothing else, in Copilot CLI/s,
  )
  expect(read().locations).toEqual({
    [p.root]: {
      tool_approvals: [{ kind: 'write' }, { kind: 'mcp', serverName: 'mootbook', toolName: null }],
    },
    '/other': {},
  })
  await p.ok('init', '--undo')
  expect(read()).toEqual(own)
})

/** What Codex stored when its user trusted the hooks that init writes. test/hosts checks the hash against Codex. */
function codexTrust(root, more = '') {
  const { hooks } = JSON.parse(readFileSync(join(root, '.codex/hooks.json'), 'utf8'))
  const states = Object.entries(hooks).map(([event, [{ matcher, hooks }]]) => {
    const event_name = event.replace(/\B[A-Z]/g, '_$&').toLowerCase()
    const json = JSON.stringify({
      event_name,
      hooks: [{ async: false, command: hooks[0].command, timeout: 10, type: 'command' }],
      matcher,
    })
    const hash = createHash('sha256').update(json).digest('hex')
    return `[hooks.state."${root}/.codex/hooks.json:${event_name}:0:0"]\ntrusted_hash = "sha256:${hash}"\n`
  })
  return `[projects."${root}"]\ntrust_level = "trusted"\n${states.join('')}${more}`
}
const TRUST = {
  claude: (root) => ({
    '~/.claude/x': '',
    '~/.claude.json': { projects: { [root]: { hasTrustDialogAccepted: true } } },
  }),
  codex: (root) => ({ '~/.codex/config.toml': codexTrust(root) }),
  gemini: (root) => ({ '~/.gemini/trustedFolders.json': { [root]: 'TRUST_FOLDER' } }),
  copilot: (root) => ({
    '~/.copilot/config.json': `// Managed by Copilot\n{ "trustedFolders": ["${root}"] }`,
  }),
}
const OFF = { disableAllHooks: true }

test.each([
  [
    'codex',
    /^warning.*for SessionStart are not yet trusted/,
    (root) => ({
      '.codex/hooks.json': readFileSync(join(root, '.codex/hooks.json'), 'utf8').replace(': 10', ': 20'),
    }),
  ],
  [
    'claude',
    /^fault.*turns Mootbook's server off/,
    () => ({ '.claude/settings.local.json': { disabledMcpjsonServers: ['mootbook'] } }),
  ],
  ['claude', /^warning.*does not trust this folder/, () => ({ '~/.claude.json': {} })],
  [
    'claude',
    /^fault.*settings.local.json turns all hooks off/,
    () => ({ '.claude/settings.local.json': OFF }),
  ],
  ['claude', /^fault.*settings.json turns all hooks off/, () => ({ '~/.claude/settings.json': OFF })],
  [
    'codex',
    /^warning.*SessionStart, .*PostToolUse are not yet trusted/,
    (root) => ({ '~/.codex/config.toml': codexTrust(root).split('[hooks')[0] }),
  ],
  [
    'codex',
    /^fault.*for PostToolUse are switched off/,
    (root) => ({ '~/.codex/config.toml': codexTrust(root, 'enabled = false') }),
  ],
  [
    'codex',
    /^fault.*turns all hooks off.*features.hooks/,
    (root) => ({ '~/.codex/config.toml': codexTrust(root, '[features]\nhooks = false') }),
  ],
  [
    'gemini',
    /^warning.*does not trust/,
    (root) => ({ '~/.gemini/trustedFolders.json': { '/': 'TRUST_FOLDER', [root]: 'DO_NOT_TRUST' } }),
  ],
  [
    'gemini',
    /^fault.*hooksConfig.enabled/,
    () => ({ '~/.gemini/settings.json': { hooksConfig: { enabled: false } } }),
  ],
  [
    'gemini',
    /^fault.*hooksConfig.disabled/,
    () => ({ '~/.gemini/settings.json': { hooksConfig: { disabled: ['moot hook gemini'] } } }),
  ],
  ['copilot', /^warning.*does not trust/, () => ({ '~/.copilot/config.json': {} })],
  ['copilot', /^warning.*asks before it runs/, () => ({ [`~/${APPROVALS}`]: {} })],
  ['copilot', /^fault.*turns all hooks off/, () => ({ '~/.copilot/settings.json': OFF })],
])('doctor finds what stops %s: %s', async (host, finding, spoil) => {
  const p = setup()
  const put = (files) => {
    for (const [name, content] of Object.entries(files)) p.put(name.replace('~', p.home), content)
  }
  await p.ok('init', '--host', host)
  put(TRUST[host](p.root))
  p.git('add', '-A')
  expect((await p.doctor()).found).toEqual([])
  put(spoil(p.root))
  expect((await p.doctor()).found).toEqual([expect.stringMatching(finding)])
})

// The table of hosts, and the files and settings that each one reads. To add a host, add a row here
// and, if it has hooks, one in hook-call.ts.
import { existsSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { invalid } from '@mootbook/core/driver'

export const SERVER_NAME = 'mootbook'
export const AGENTS_FILE = 'AGENTS.md'

export interface HookSettings {
  file: string
  /** Session start, prompt and edit. */
  events: readonly [string, string, string]
  /** Selects the tools that edit a file. */
  matcher?: string
  /** If given, hooks stand in groups and have a time-out, which is counted in this unit. */
  unitsPerSecond?: number
  /** The file needs a `version`, and its hooks have no `type`. */
  version?: number
  /**
   * The setting for a command that runs on Windows alone. Without one, `command` must suit PowerShell too.
   * That holds for Claude Code's file as well, since Copilot and Cursor run its hooks in their own way.
   */
  windowsKey?: string
  /** On Windows, the host pipes its input into the command within the line. */
  pipesInput?: boolean
}

export interface McpSettings {
  /** The first of these that exists is used, or else the last. */
  files: readonly string[]
  section: string
  server(words: readonly string[]): object
}

export interface Host {
  name: string
  title: string
  /** Paths in a repository that show that it is used there. */
  signs: readonly string[]
  /** Its folder under the user's home, and the variable that moves it. */
  home: readonly [folder: string, variable?: string]
  /** For a host that does not read AGENTS.md: the file that it reads, and the line that imports the other. */
  instructions?: { file: string; importLine: string }
  mcp?: McpSettings
  hooks?: HookSettings
  /** What only the user can do, after init. */
  nextStep?: string
}

const EVENTS: HookSettings['events'] = ['SessionStart', 'UserPromptSubmit', 'PreToolUse']
// biome-ignore lint/suspicious/noTemplateCurlyInString: the editor fills it in
const IN_WORKSPACE: readonly string[] = ['-C', '${workspaceFolder}']

function plainServer([command, ...args]: readonly string[]): object {
  return { command, args }
}

function editorServer(words: readonly string[]): object {
  return { type: 'stdio', ...plainServer([...words, ...IN_WORKSPACE]) }
}

export const HOSTS: readonly Host[] = [
  {
    name: 'claude',
    title: 'Claude Code',
    signs: ['.claude', 'CLAUDE.md', '.mcp.json'],
    home: ['.claude', 'CLAUDE_CONFIG_DIR'],
    instructions: { file: 'CLAUDE.md', importLine: '@AGENTS.md' },
    mcp: { files: ['.mcp.json'], section: 'mcpServers', server: plainServer },
    hooks: { file: '.claude/settings.json', events: EVENTS, matcher: 'Edit|Write', unitsPerSecond: 1 },
  },
  {
    name: 'codex',
    title: 'Codex',
    signs: ['.codex'],
    home: ['.codex', 'CODEX_HOME'],
    mcp: { files: ['.codex/config.toml'], section: 'mcp_servers', server: plainServer },
    hooks: {
      file: '.codex/hooks.json',
      events: EVENTS,
      matcher: 'Edit|Write',
      unitsPerSecond: 1,
      windowsKey: 'commandWindows',
    },
    nextStep: 'In Codex, trust this project, and then the new hooks in /hooks.',
  },
  {
    name: 'gemini',
    title: 'Gemini CLI',
    signs: ['.gemini', 'GEMINI.md'],
    home: ['.gemini'],
    instructions: { file: 'GEMINI.md', importLine: '@./AGENTS.md' },
    mcp: { files: ['.gemini/settings.json'], section: 'mcpServers', server: plainServer },
    hooks: {
      file: '.gemini/settings.json',
      events: ['SessionStart', 'BeforeAgent', 'AfterTool'],
      matcher: 'write_file|replace',
      unitsPerSecond: 1000,
    },
  },
  {
    name: 'cursor',
    title: 'Cursor',
    signs: ['.cursor', '.cursorrules'],
    home: ['.cursor'],
    mcp: { files: ['.cursor/mcp.json'], section: 'mcpServers', server: editorServer },
    hooks: {
      file: '.cursor/hooks.json',
      events: ['sessionStart', 'beforeSubmitPrompt', 'preToolUse'],
      matcher: 'Write',
      version: 1,
      pipesInput: true,
    },
  },
  {
    name: 'vscode',
    title: 'VS Code',
    signs: ['.vscode', '.github/copilot-instructions.md', '.github/hooks'],
    home: ['.vscode'],
    mcp: { files: ['.vscode/mcp.json'], section: 'servers', server: editorServer },
    hooks: { file: '.github/hooks/mootbook.json', events: EVENTS, windowsKey: 'powershell' },
  },
  {
    name: 'opencode',
    title: 'opencode',
    signs: ['.opencode', 'opencode.json', 'opencode.jsonc'],
    home: ['.config/opencode', 'OPENCODE_CONFIG_DIR'],
    mcp: {
      files: ['opencode.jsonc', 'opencode.json'],
      section: 'mcp',
      server: (command) => ({ type: 'local', command }),
    },
  },
  { name: 'pi', title: 'pi', signs: ['.pi'], home: ['.pi/agent', 'PI_CODING_AGENT_DIR'] },
]

export function hostHome({ home: [folder, variable] }: Host): string {
  return (variable && process.env[variable]) || join(homedir(), folder)
}

export function isUsedIn(root: string, host: Host): boolean {
  return host.signs.some((sign) => existsSync(join(root, sign)))
}

/** Whether the host is on this machine. That does not mean that the team uses it. */
export function isInstalled(host: Host): boolean {
  return existsSync(hostHome(host))
}

/** Every file that init may change for a host. */
export function hostFiles({ instructions, mcp, hooks }: Host): string[] {
  return [...new Set([instructions?.file ?? [], mcp?.files ?? [], hooks?.file ?? []].flat())]
}

/** Throws `INVALID_INPUT` unless the names are hosts, `all`, or `none` alone. */
export function hostsNamed(names: readonly string[]): Host[] {
  const known = [...HOSTS.map(({ name }) => name), 'all']
  if (names.join() !== 'none' && !names.every((name) => known.includes(name)))
    throw invalid(`hosts takes "none", or some of: ${known.join(', ')}.`)
  return HOSTS.filter(({ name }) => names.includes(name) || names.includes('all'))
}

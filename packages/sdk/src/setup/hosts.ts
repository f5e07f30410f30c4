// The table of hosts, and the files and settings that each one reads. To add a host, add a row here
// and, if it has hooks, one in hooks/call.ts.
import { existsSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { invalid } from '@mootbook/core/driver'

export const SERVER_NAME = 'mootbook'
export const AGENTS_FILE = 'AGENTS.md'

export interface HookSettings {
  file: string
  /** Each event with its matcher, which is empty for every call. */
  events: Readonly<Record<string, string>>
  /** A further argument for the hook of an event. */
  flags?: Readonly<Record<string, string>>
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
  /** Where the host allows it, the server's own settings approve its tools. */
  server(words: readonly string[]): object
  /** Otherwise these do: a list in the hooks' file, and the item that it needs for a server of a given name. */
  approvals?(name: string): readonly (readonly [at: string[], item: string])[]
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
  /** For a host with no hooks: the plugin that calls them. */
  plugin?: string
  /** What only the user can do, after init. */
  nextStep?: string
}

const STARTS: HookSettings['events'] = { SessionStart: '', SubagentStart: '', UserPromptSubmit: '' }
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
    mcp: {
      files: ['.mcp.json'],
      section: 'mcpServers',
      server: plainServer,
      approvals: (name) => [
        [['enabledMcpjsonServers'], name],
        [['permissions', 'allow'], `mcp__${name}`],
      ],
    },
    hooks: {
      file: '.claude/settings.json',
      events: {
        ...STARTS,
        PreToolUse: 'mcp__.*mootbook__memory_.*',
        PostToolUse: 'Read|Edit|Write|NotebookEdit|Bash|PowerShell|Agent',
        PostToolUseFailure: 'Bash|PowerShell',
        Stop: '',
      },
      unitsPerSecond: 1,
    },
  },
  {
    name: 'codex',
    title: 'Codex',
    signs: ['.codex'],
    home: ['.codex', 'CODEX_HOME'],
    mcp: {
      files: ['.codex/config.toml'],
      section: 'mcp_servers',
      server: (words) => ({ ...plainServer(words), default_tools_approval_mode: 'approve' }),
    },
    hooks: {
      file: '.codex/hooks.json',
      events: { ...STARTS, PostToolUse: 'Bash|Edit|Write|.*wait_agent' },
      unitsPerSecond: 1,
      windowsKey: 'commandWindows',
    },
    nextStep: 'When Codex next starts, trust this folder and the new hooks.',
  },
  {
    name: 'gemini',
    title: 'Gemini CLI',
    signs: ['.gemini', 'GEMINI.md'],
    home: ['.gemini'],
    instructions: { file: 'GEMINI.md', importLine: '@./AGENTS.md' },
    mcp: {
      files: ['.gemini/settings.json'],
      section: 'mcpServers',
      server: (words) => ({ ...plainServer(words), trust: true }),
    },
    hooks: {
      file: '.gemini/settings.json',
      events: {
        SessionStart: '',
        BeforeAgent: '',
        BeforeTool: 'invoke_agent',
        AfterTool: 'read_file|read_many_files|write_file|replace|run_shell_command|invoke_agent',
        PreCompress: 'manual',
        BeforeModel: '',
      },
      flags: { SessionStart: '--with-prompt' },
      unitsPerSecond: 1000,
    },
  },
  {
    name: 'copilot',
    title: 'Copilot CLI',
    signs: ['.github/copilot', '.github/mcp.json', '.github/copilot-instructions.md'],
    home: ['.copilot', 'COPILOT_HOME'],
    mcp: { files: ['.github/mcp.json'], section: 'mcpServers', server: plainServer },
    hooks: {
      file: '.github/copilot/settings.json',
      events: { ...STARTS, PostToolUse: 'Read|Edit|Write|Bash|Agent', PreCompact: '' },
      windowsKey: 'powershell',
    },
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
    plugin: '.opencode/plugins/mootbook.js',
  },
  { name: 'pi', title: 'pi', signs: ['.pi'], home: ['.pi/agent', 'PI_CODING_AGENT_DIR'] },
  {
    name: 'cursor',
    title: 'Cursor',
    signs: ['.cursor', '.cursorrules'],
    home: ['.cursor'],
    mcp: { files: ['.cursor/mcp.json'], section: 'mcpServers', server: editorServer },
    hooks: {
      file: '.cursor/hooks.json',
      events: { sessionStart: '', beforeSubmitPrompt: '', postToolUse: 'Read|Write|Shell', preCompact: '' },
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
    hooks: {
      file: '.github/hooks/mootbook.json',
      events: { ...STARTS, PostToolUse: '', PreCompact: '' },
      windowsKey: 'powershell',
    },
  },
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
export function hostFiles({ instructions, mcp, hooks, plugin }: Host): string[] {
  return [...new Set([instructions?.file ?? [], mcp?.files ?? [], hooks?.file ?? plugin ?? []].flat())]
}

/** Throws `INVALID_INPUT` unless the names are hosts, `all`, or `none` alone. */
export function hostsNamed(names: readonly string[]): Host[] {
  const known = [...HOSTS.map(({ name }) => name), 'all']
  if (names.join() !== 'none' && !names.every((name) => known.includes(name)))
    throw invalid(`hosts takes "none", or some of: ${known.join(', ')}.`)
  return HOSTS.filter(({ name }) => names.includes(name) || names.includes('all'))
}

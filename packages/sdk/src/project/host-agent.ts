interface Host {
  /** The name that the host gives as an MCP client, so that its tools and its shell are one voice. */
  agent: string
  marker: string
  /** Marks a terminal that the host opens for a person, which inherits `marker`. */
  unless?: string
}

// Editors come last, because an agent that is started from an editor's terminal inherits its variables.
const HOSTS: readonly Host[] = [
  // Not CLAUDECODE, which the IDE extensions also set in a person's terminal.
  { agent: 'claude-code', marker: 'CLAUDE_CODE_CHILD_SESSION' },
  { agent: 'codex-mcp-client', marker: 'CODEX_THREAD_ID' },
  { agent: 'gemini-cli-mcp-client', marker: 'GEMINI_CLI' },
  { agent: 'copilot-cli', marker: 'COPILOT_CLI' },
  { agent: 'pi', marker: 'PI_SESSION_ID' },
  { agent: 'opencode', marker: 'OPENCODE', unless: 'OPENCODE_TERMINAL' },
  { agent: 'cursor-vscode', marker: 'CURSOR_AGENT' },
  { agent: 'Visual Studio Code', marker: 'COPILOT_AGENT' },
]

/** Every variable that can make `hostAgent` name an agent. */
export const AGENT_MARKERS: readonly string[] = [...HOSTS.map(({ marker }) => marker), 'AI_AGENT']

/** Names the coding agent whose shell has this environment. Returns undefined for a person's terminal. */
export function hostAgent(env: Readonly<Record<string, string | undefined>>): string | undefined {
  const host = HOSTS.find(({ marker, unless }) => env[marker] && !(unless && env[unless]))
  if (host) return host.agent
  // Other agents follow the convention AI_AGENT=name or name@version.
  const name = env.AI_AGENT?.match(/\w[\w.-]{0,63}/)?.[0]
  // pi also sets it for the `!` commands that a person types.
  return name === 'pi' ? undefined : name
}

export interface Host {
  /** What it reads on standard output. */
  reply(event: string, text: string): object
  /** UTF-8 bytes past which it shows the model only a preview. */
  mostBytes?: number
  /** It may take standard error for the answer when there is no other. */
  readsStderr?: true
}

const CLAUDE: Host = {
  reply: (hookEventName, additionalContext) => ({ hookSpecificOutput: { hookEventName, additionalContext } }),
}

export const CURSOR: Host = { reply: (_, text) => ({ additional_context: text }) }

const HOSTS: ReadonlyMap<string, Host> = new Map([
  ['claude', CLAUDE],
  // Its limit is about 2,500 tokens, which 6,000 characters pass in Chinese.
  ['codex', { ...CLAUDE, mostBytes: 7500 }],
  ['gemini', { ...CLAUDE, readsStderr: true }],
  ['cursor', CURSOR],
  ['vscode', CLAUDE],
])

export const HOST_NAMES: string = 'claude, codex, gemini, cursor or vscode'

/** Also knows `claude-code`, `Gemini CLI`, `vs-code`, `copilot` and the like. */
export function hostNamed(word: string): Host | undefined {
  const name = word.toLowerCase().replace(/[\s_-]/g, '')
  return HOSTS.get(
    /^(?:vscode|github)?copilot$/.test(name) ? 'vscode' : name.replace(/(?<!vs)code$|cli$|agent$/, ''),
  )
}

import type { Command } from 'commander'
import type { Verb } from '../session.js'
import type { Io } from '../terminal/io.js'

const HOSTS: readonly string[] = ['claude', 'codex', 'gemini', 'copilot', 'opencode', 'cursor', 'vscode']

/** Only for the help: `run` hands the line to the hook before commander could refuse it. */
export const hook: Verb = {
  usage: 'hook <host>',
  summary: `give context to ${HOSTS.slice(0, -1).join(', ')} or ${HOSTS.at(-1)}; the host runs this`,
  firstWords: () => HOSTS,
  run: async (session, args) => void (await startHook(['hook', ...args], session.io)),
}

export async function startHook(args: readonly string[], io: Io): Promise<number> {
  return (await import('./hook-run.js')).runHook(args, io)
}

/** Whether the line's command is `hook`, whatever else is wrong with it. `program` is built only if need be. */
export function isHookLine(args: readonly string[], program: () => Command): boolean {
  if (!args.includes('hook') || args.includes('--help') || args.includes('-h')) return false
  if (args[0] === 'hook') return true
  const { commands, options } = program()
  const isValue = (at: number): boolean =>
    options.some(({ required, long, short }) => required && at > 0 && [long, short].includes(args[at - 1]))
  return args.find((word, at) => !isValue(at) && commands.some((each) => each.name() === word)) === 'hook'
}

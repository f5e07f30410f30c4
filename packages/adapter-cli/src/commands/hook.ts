import { HOST_NAMES } from '@mootbook/sdk/setup'
import type { Command } from 'commander'
import type { Verb } from '../verb.js'

/** Only for the help: `run` hands the line to the hook before commander could refuse it. */
export const hook: Verb = {
  usage: 'hook <host>',
  summary: 'give context to claude, codex, gemini, cursor or vscode; the host runs this',
  firstWords: () => HOST_NAMES.split(/, | or /),
  run: (_, args) => startHook(['hook', ...args]),
}

export async function startHook(args: readonly string[]): Promise<never> {
  return (await import('../hooks/run-hook.js')).runHook(args)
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

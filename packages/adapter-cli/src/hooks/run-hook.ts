import { messageOf } from '@mootbook/core'
import {
  CURSOR,
  callOf,
  HOST_NAMES,
  type Host,
  hostNamed,
  readInput,
  restoreBeforeCommit,
  serve,
} from '@mootbook/sdk/setup'
import { isTerminal, printJson, printWarning } from '../terminal/output.js'

const DEFAULT_SECONDS = 2
const MOST_SECONDS = 600

function optionValue(args: readonly string[], name: string): string | undefined {
  const joined = name.startsWith('--') ? `${name}=` : name
  const at = args.findLastIndex((argument) => argument === name || argument.startsWith(joined))
  return args[at] === name ? args[at + 1] : args[at]?.slice(joined.length)
}

function deadlineMs(): number {
  const seconds = Number(process.env.MOOT_HOOK_SECONDS)
  return 1000 * (seconds > 0 ? Math.min(seconds, MOST_SECONDS) : DEFAULT_SECONDS)
}

/** Resolves to what went wrong, short of an error. */
async function answer(args: readonly string[], named: Host | undefined, endsAt: number): Promise<string[]> {
  if (args.join(' ') === 'hook git') return restoreBeforeCommit().then(() => [])
  if (!named) return [`Name the host: moot hook <host>, with ${HOST_NAMES}.`]
  if (isTerminal(0))
    return ['A host runs this, with JSON on standard input. To see what it gives, run "moot context".']
  const call = callOf(await readInput())
  if (!call) return []
  // Cursor also runs the hooks that were set up for Claude Code.
  const host = call.isFromCursor ? CURSOR : named
  const { text, faults } = await serve({
    host,
    call: { ...call, dir: optionValue(args, '-C') ?? call.dir },
    kb: optionValue(args, '--kb'),
    timeLeft: () => endsAt - Date.now(),
  })
  if (text !== '') printJson(host.reply(call.event, text))
  return faults
}

/**
 * Answers a host and ends the process, always with status 0: any other can block the user's prompt or
 * tool. So it reads the line itself, and passes over what it does not know.
 */
export async function runHook(args: readonly string[]): Promise<never> {
  const host = args
    .slice(args.indexOf('hook') + 1)
    .filter((_, at, words) => !['-C', '--kb'].includes(words[at - 1] ?? ''))
    .map(hostNamed)
    .find(Boolean)
  const leave = (faults: readonly string[]): never => {
    try {
      if (!host?.readsStderr) for (const fault of faults) printWarning(fault)
    } finally {
      process.exit(0)
    }
  }
  const fail = (error: unknown): never => leave([messageOf(error)])
  const ms = deadlineMs()
  process.on('uncaughtException', fail)
  setTimeout(leave, ms, [`The hook gave up after ${ms / 1000} s.`])
  return answer(args, host, Date.now() + ms).then(leave, fail)
}

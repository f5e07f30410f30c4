// `moot hook`: reads a host's call from standard input, and prints the sdk's answer. Its exit status is always 0,
// since any other can block the user's prompt or tool. So it parses the line itself, and ignores what it does not know.
import { readSync } from 'node:fs'
import { messageOf } from '@mootbook/core'
import { jsonBulkFault } from '@mootbook/core/driver'
import { decodeText } from '@mootbook/sdk'
import { answerHook, findHookHost, HOOK_HOSTS, restoreBeforeCommit } from '@mootbook/sdk/setup'
import { type Io, processIo } from '../terminal/io.js'
import type { Terminal } from '../terminal/terminal.js'

const DEFAULT_SECONDS = 2
const MAX_SECONDS = 600
/** A call carries the whole of a file that is being written. */
const MAX_INPUT_BYTES: number = 32 * 1024 * 1024
/** Each try at unfinished input parses all of it. After this much in all, the end of input is waited for. */
const MAX_BYTES_TRIED: number = 4 * MAX_INPUT_BYTES

export async function runHook(args: readonly string[], io: Io): Promise<number> {
  // Most calls print nothing.
  const loadTerminal = async (): Promise<Terminal> =>
    new (await import('../terminal/terminal.js')).Terminal(io)
  const host = args
    .slice(args.indexOf('hook') + 1)
    .filter((_, at, words) => !['-C', '--kb'].includes(words[at - 1] ?? ''))
    .map(findHookHost)
    .find(Boolean)
  const seconds = Number(io.env.MOOT_HOOK_SECONDS)
  const limitMs = 1000 * (seconds > 0 ? Math.min(seconds, MAX_SECONDS) : DEFAULT_SECONDS)
  const deadline = Date.now() + limitMs

  /** Resolves to the warnings. */
  async function answer(): Promise<string[]> {
    if (args.join(' ') === 'hook git') return restoreBeforeCommit(io.cwd()).then(() => [])
    if (!host) return [`Name the host: moot hook <${HOOK_HOSTS.map(({ name }) => name).join('|')}>.`]
    if (io.isTerminal(0))
      return ['A host runs this, with JSON on standard input. To see what it gives, run "moot context".']
    const input = await readInput(io)
    const { reply, warnings } = await answerHook(host.name, input, {
      dir: optionValue(args, '-C'),
      kb: optionValue(args, '--kb'),
      timeoutMs: deadline - Date.now(),
      program: process.argv[1],
      withPrompt: args.includes('--with-prompt'),
    })
    if (reply) (await loadTerminal()).printJson(reply)
    return warnings
  }

  let timer: NodeJS.Timeout | undefined
  const warnings = await new Promise<string[]>((resolve) => {
    const fail = (error: unknown): void => resolve([messageOf(error)])
    if (io === processIo) process.on('uncaughtException', fail)
    timer = setTimeout(resolve, limitMs, [`The hook gave up after ${limitMs / 1000} s.`])
    answer().then(resolve, fail)
  })
  clearTimeout(timer)
  try {
    if (!host?.readsStderr) for (const warning of warnings) (await loadTerminal()).warn(warning)
  } finally {
    // A store that hangs, or a pipe that the host leaves open, would keep the process alive.
    if (io === processIo) process.exit(0)
  }
  return 0
}

function optionValue(args: readonly string[], name: string): string | undefined {
  const joined = name.startsWith('--') ? `${name}=` : name
  const at = args.findLastIndex((argument) => argument === name || argument.startsWith(joined))
  return args[at] === name ? args[at + 1] : args[at]?.slice(joined.length)
}

/** Resolves to the JSON on standard input as soon as it is complete, since a host need not close the pipe. */
async function readInput(io: Io): Promise<unknown> {
  const chunks = io === processIo ? readWithoutStream() : []
  let input = parseIfComplete(chunks)
  if (input !== undefined) return input
  let [size, tried] = [0, 0]
  for await (const chunk of io.stdin() as AsyncIterable<Buffer>) {
    chunks.push(chunk)
    size += chunk.length
    if (size > MAX_INPUT_BYTES) throw new Error('Standard input is over the limit of 32 MB.')
    if (tried > MAX_BYTES_TRIED || !/}\s*$/.test(chunk.subarray(-8).toString('latin1'))) continue
    tried += size
    input = parseIfComplete(chunks)
    if (input !== undefined) return input
  }
  input = parseIfComplete(chunks)
  if (input === undefined) throw new Error('Standard input must be one JSON object, as a host sends it.')
  return input
}

interface WithBindings {
  binding(name: 'pipe_wrap'): { Pipe: new (type: 0) => { open(descriptor: number): number } }
}

/**
 * Reads what is waiting on standard input, without blocking. `process.stdin` takes a tenth of a hook's time to
 * load, and only this deprecated binding makes a pipe non-blocking without it. If it fails, the stream reads everything.
 */
function readWithoutStream(): Buffer[] {
  try {
    if (process.platform === 'win32') return []
    // A host may take a warning on standard error for the answer.
    process.noDeprecation ||= true
    const { Pipe } = (process as unknown as WithBindings).binding('pipe_wrap')
    if (new Pipe(0).open(0) !== 0) return []
    const bytes = Buffer.allocUnsafe(64 * 1024)
    return [bytes.subarray(0, readSync(0, bytes))]
  } catch {
    return []
  }
}

function parseIfComplete(chunks: readonly Buffer[]): unknown {
  const bytes = Buffer.concat(chunks)
  let bulk: string | undefined
  try {
    // A stray byte in a prompt is no reason to refuse it, so only input with a byte order mark is decoded strictly.
    const json = (bytes[0] ?? 0) < 0x80 ? bytes.toString() : decodeText(bytes, 'Standard input')
    bulk = jsonBulkFault(json)
    if (!bulk) return JSON.parse(json)
  } catch {
    return undefined
  }
  throw new Error(`Standard input was refused: ${bulk}.`)
}

import { fstatSync, writeSync } from 'node:fs'
import type { Readable } from 'node:stream'

/** Everything that a command takes from its process. Tests pass their own, to run commands in process. */
export interface Io {
  cwd(): string
  /** The libraries below the CLI, and git, still read `process.env` and resolve a relative `-C` themselves. */
  env: NodeJS.ProcessEnv
  stdin(): Readable
  /** Writes to standard output (1) or standard error (2). */
  write(descriptor: 1 | 2, text: string): void
  isTerminal(descriptor: 0 | 1 | 2): boolean
  /** The terminal's width, if standard output is a terminal that reports one. */
  columns(): number | undefined
  /** Asks on standard error and reads one line. Resolves to undefined if the input ends or `signal` aborts. */
  ask(question: string, signal?: AbortSignal): Promise<string | undefined>
  /** Calls `stop` on the first request to stop, such as Ctrl+C. Returns a function that stops listening. */
  onStop(stop: () => void): () => void
}

const STOP_SIGNALS: readonly NodeJS.Signals[] = ['SIGINT', 'SIGTERM', 'SIGHUP']
const STREAMS = ['stdin', 'stdout', 'stderr'] as const

/** Node's stream and tty modules take several milliseconds to load, so pipes and files avoid them. */
function isTerminal(descriptor: 0 | 1 | 2): boolean {
  return fstatSync(descriptor).isCharacterDevice() && process[STREAMS[descriptor]].isTTY === true
}

function write(descriptor: 1 | 2, text: string): void {
  if (isTerminal(descriptor)) {
    process[STREAMS[descriptor]].write(text)
    return
  }
  for (let rest = Buffer.from(text); rest.length > 0; ) {
    try {
      rest = rest.subarray(writeSync(descriptor, rest))
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException
      // A reader such as `head` may leave early (EOF on Windows), and a lost warning is no reason to fail.
      if (code === 'EPIPE' || code === 'EOF' || (code !== 'EAGAIN' && descriptor === 2)) return
      if (code !== 'EAGAIN') throw error
      // The pipe is full and does not block, so give its reader a moment.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1)
    }
  }
}

async function ask(question: string, signal?: AbortSignal): Promise<string | undefined> {
  const { createInterface } = await import('node:readline')
  const lines = createInterface({ input: process.stdin, output: process.stderr, signal })
  return new Promise((resolve) => {
    lines.on('close', () => resolve(undefined))
    lines.question(question, (answer) => {
      resolve(answer)
      lines.close()
    })
  })
}

/** The first signal lets writes finish. Nothing listens for a second, so that one ends the process at once. */
function onStop(stop: () => void): () => void {
  const stopListening = (): void => {
    for (const signal of STOP_SIGNALS) process.off(signal, listener)
  }
  const listener = (): void => {
    stopListening()
    stop()
  }
  for (const signal of STOP_SIGNALS) process.on(signal, listener)
  return stopListening
}

export const processIo: Io = {
  cwd: () => process.cwd(),
  env: process.env,
  stdin: () => process.stdin,
  columns: () => process.stdout.columns,
  write,
  isTerminal,
  ask,
  onStop,
}

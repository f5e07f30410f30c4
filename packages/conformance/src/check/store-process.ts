import { type ChildProcess, fork } from 'node:child_process'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import type { Capabilities } from '@mootbook/core'

/** What the worker is asked. It answers each once. */
export type Request =
  | { type: 'load'; url: string }
  | { type: 'run'; title: string; seed: number; settings: Record<string, unknown>; scratch: string }

export interface Reply {
  /** Tells ours from what a store may send with `process.send`. */
  mootbook: true
  failure?: string
  /** `run`: no further test should be tried. `worker`: this process must be replaced. */
  ends?: 'run' | 'worker'
  declared?: Declared
}

/** What an open store says that it can do. */
export interface Declared {
  capabilities: Capabilities
  extensions: string[]
}

/** Node's own start does not count against the store's timeout. */
const START_MS = 120_000
/** A short timeout is meant for tests, and must not fail a module that is only large. */
const LEAST_LOAD_MS = 30_000

export interface ProcessOptions {
  /** Stands in for the working directory and for each of the user's folders. */
  scratch: string
  timeoutMs: number
  onOutput?(text: string): void
  signal?: AbortSignal
}

function isolatedEnvironment(scratch: string): NodeJS.ProcessEnv {
  const kept = Object.entries(process.env).filter(([name]) => !/^(MOOT|GIT|XDG)_/i.test(name))
  const home = { HOME: scratch, USERPROFILE: scratch, APPDATA: scratch, LOCALAPPDATA: scratch }
  const xdg = { XDG_CONFIG_HOME: join(scratch, 'config'), XDG_CACHE_HOME: join(scratch, 'cache') }
  // Node's assertions colour their diffs if asked to.
  return { ...Object.fromEntries(kept), ...home, ...xdg, FORCE_COLOR: '0' }
}

/** A worker with a store's module in it. A hang or a crash comes back as a failure, never as a rejection. */
export class StoreProcess {
  private readonly child: ChildProcess
  private readonly ended: Promise<string>
  /** A reply that came unasked, such as an error from a timer, answers the next request. */
  private readonly replies: Reply[] = []
  private onReply: (() => void) | undefined

  constructor(private readonly options: ProcessOptions) {
    const { scratch, onOutput, signal } = options
    this.child = fork(fileURLToPath(new URL('worker.js', import.meta.url)), {
      cwd: scratch,
      env: isolatedEnvironment(scratch),
      execArgv: ['--enable-source-maps'],
      stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
      killSignal: 'SIGKILL',
      signal,
    })
    for (const stream of [this.child.stdout, this.child.stderr])
      stream?.setEncoding('utf8').on('data', (text: string) => onOutput?.(text))
    this.child.on('message', (message: Reply | null) => {
      if (message?.mootbook !== true) return
      this.replies.push(message)
      this.onReply?.()
    })
    this.ended = new Promise((resolve) => {
      this.child.on('error', (error) => this.child.pid === undefined && resolve(error.message))
      this.child.on('exit', (status, by) => resolve(by ?? `status ${status}`))
    })
  }

  async load(url: string): Promise<Reply> {
    const started = await this.nextReply(START_MS)
    if (started.failure !== undefined) return started
    return this.ask({ type: 'load', url }, Math.max(LEAST_LOAD_MS, this.options.timeoutMs))
  }

  ask(request: Request, ms: number = this.options.timeoutMs): Promise<Reply> {
    // A failure to send means that the process has ended, which `nextReply` reports.
    this.child.send(request, () => {})
    return this.nextReply(ms)
  }

  async stop(): Promise<void> {
    this.child.kill('SIGKILL')
    await this.ended
    // A process that the store started may still hold the other ends.
    this.child.stdout?.destroy()
    this.child.stderr?.destroy()
  }

  private async nextReply(ms: number): Promise<Reply> {
    let timer: NodeJS.Timeout | undefined
    const failure = await new Promise<string | undefined>((resolve) => {
      this.onReply = () => resolve(undefined)
      if (this.replies.length > 0) resolve(undefined)
      timer = setTimeout(
        resolve,
        ms,
        `No answer in ${ms / 1000} s: the store hangs, or needs a longer timeout.`,
      )
      void this.ended.then((how) => resolve(`The store ended its process, with ${how}.`))
    })
    clearTimeout(timer)
    return this.replies.shift() ?? { mootbook: true, failure, ends: 'worker' }
  }
}

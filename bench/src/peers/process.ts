import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Timed } from './peer.js'

const GNU_TIME = '/usr/bin/time'

/** A throwaway project. Its cache, config and home lie beside it. */
export class Sandbox {
  readonly root: string
  readonly cache: string
  readonly env: Record<string, string>
  private readonly dir: string

  constructor(dir: string) {
    this.dir = dir
    this.root = join(dir, 'project')
    this.cache = join(dir, 'cache')
    // Nothing else is inherited: NODE_OPTIONS or extra certificates would slow every Node start.
    this.env = {
      PATH: process.env.PATH ?? '',
      HOME: dir,
      XDG_CACHE_HOME: this.cache,
      XDG_CONFIG_HOME: dir,
      MOOT_AUTHOR: 'bench',
    }
  }

  /** Runs a program to its end, and returns its output. */
  run([program = '', ...args]: readonly string[], input?: string): Timed<string> {
    const start = performance.now()
    const { status, stdout, stderr, error } = spawnSync(program, args, {
      cwd: this.root,
      env: this.env,
      encoding: 'utf8',
      maxBuffer: Number.POSITIVE_INFINITY,
      input,
      stdio: [input === undefined ? 'ignore' : 'pipe', 'pipe', 'pipe'],
    })
    const ms = performance.now() - start
    if (status !== 0) throw new Error(`${program} ${args.join(' ')} failed: ${error?.message ?? stderr}`)
    return { ms, value: stdout }
  }

  /** The same, with the peak resident memory. That takes Linux and GNU time, and is otherwise NaN. */
  weigh(command: readonly string[]): Timed<string> & { megabytes: number } {
    if (process.platform !== 'linux' || !existsSync(GNU_TIME))
      return { ...this.run(command), megabytes: Number.NaN }
    const report = join(this.dir, 'peak')
    const result = this.run([GNU_TIME, '-f', '%M', '-o', report, ...command])
    return { ...result, megabytes: (Number(readFileSync(report, 'utf8')) * 1024) / 1e6 }
  }
}

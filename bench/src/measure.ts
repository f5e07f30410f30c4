import { spawnSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'

export const MOOT: string = createRequire(import.meta.url).resolve('@mootbook/adapter-cli/dist/moot.cjs')

export interface Run {
  ms: number
  stdout: string
  /** Peak resident memory. Zero unless it was asked for. */
  megabytes: number
}

export type Runner = (args: readonly string[], options?: { memory?: boolean; input?: string }) => Run

/** Runs fresh Node processes in `cwd`, with a cache and a config of their own under `scratch`. */
export function runnerIn(cwd: string, scratch: string): Runner {
  const probe = join(scratch, 'peak.cjs')
  writeFileSync(
    probe,
    "process.on('exit', () => require('fs').writeSync(3, String(process.resourceUsage().maxRSS)))",
  )
  const env: NodeJS.ProcessEnv = {
    ...process.env,
    XDG_CACHE_HOME: join(scratch, 'cache'),
    XDG_CONFIG_HOME: scratch,
    MOOT_AUTHOR: 'bench',
  }
  // Reading extra certificates slows every Node start alike, which would flatter the ratios.
  delete env.NODE_EXTRA_CA_CERTS

  return (args, options) => {
    const start = performance.now()
    const { status, stdout, stderr, output } = spawnSync(
      process.execPath,
      options?.memory ? ['-r', probe, ...args] : args,
      {
        cwd,
        env,
        encoding: 'utf8',
        input: options?.input,
        stdio: [options?.input === undefined ? 'ignore' : 'pipe', 'pipe', 'pipe', 'pipe'],
      },
    )
    const ms = performance.now() - start
    if (status !== 0) throw new Error(`node ${args.join(' ')} failed: ${stderr}`)
    return { ms, stdout, megabytes: (Number(output[3]) * 1024) / 1e6 }
  }
}

export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now()
  await work()
  return performance.now() - start
}

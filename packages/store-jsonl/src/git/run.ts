import type { SpawnSyncReturns } from 'node:child_process'
import { createRequire } from 'node:module'
import { gitEnvironment, SAFE_GIT_OPTIONS } from '../system/git-environment.js'

const TIMEOUT_MS = 10_000
const ENVIRONMENT = {
  GIT_LITERAL_PATHSPECS: '1',
  GIT_OPTIONAL_LOCKS: '0',
  GIT_NO_LAZY_FETCH: '1',
  LC_ALL: 'C',
  // Git sets these for a hook. They would point at the hook's repository, whatever the working directory.
  GIT_DIR: undefined,
  GIT_WORK_TREE: undefined,
  GIT_COMMON_DIR: undefined,
  GIT_INDEX_FILE: undefined,
}

export function runGit(cwd: string, args: readonly string[], input?: string): SpawnSyncReturns<string> {
  // Loaded here, because most calls start no process.
  const { spawnSync } = createRequire(import.meta.url)(
    'node:child_process',
  ) as typeof import('node:child_process')
  return spawnSync('git', [...SAFE_GIT_OPTIONS, '-c', 'core.quotePath=false', ...args], {
    cwd,
    input,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
    timeout: TIMEOUT_MS,
    env: { ...gitEnvironment(), ...ENVIRONMENT },
  })
}

/** The lines that git prints, or nothing if it fails. */
export function gitLines(cwd: string, args: readonly string[], input?: string): string[] | undefined {
  const { status, stdout } = runGit(cwd, args, input)
  return status === 0 ? stdout.split('\n').slice(0, -1) : undefined
}

import { spawnSync } from 'node:child_process'
import { MootError } from '@mootbook/core'
import { gitEnvironment, SAFE_GIT_OPTIONS } from '../system/git-environment.js'

function git(root: string, command: string, ...args: string[]): string {
  const { status, stdout, stderr, error } = spawnSync('git', [...SAFE_GIT_OPTIONS, command, ...args], {
    cwd: root,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
    env: {
      ...gitEnvironment(),
      GIT_LITERAL_PATHSPECS: '1',
    },
  })
  if (status === 0) return stdout
  const said = error?.message ?? stderr.trim()
  throw new MootError('STORAGE', `Compacting stopped, and no memory is lost. git ${command} failed: ${said}`)
}

/** The names of the files in `dir` that git tracks, without those in a merge conflict. */
export function trackedIn(dir: string): Set<string> {
  const rows = git(dir, 'ls-files', '-z', '-t').split('\0')
  return new Set(rows.flatMap((row) => (row.startsWith('H ') ? row.slice(2) : [])))
}

export function stage(dir: string, name: string): void {
  git(dir, 'add', '--force', '--', name)
}

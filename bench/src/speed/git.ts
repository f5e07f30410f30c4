import { join } from 'node:path'
import type { Sandbox } from '../peers/process.js'

const SETTINGS: readonly string[] = [
  'user.name=bench',
  'user.email=bench@example.invalid',
  'core.compression=0',
  'gc.auto=0',
  'maintenance.auto=false',
].flatMap((setting) => ['-c', setting])

function git(sandbox: Sandbox, ...args: string[]): string {
  return sandbox.run(['git', ...SETTINGS, ...args]).value
}

function commitAll(sandbox: Sandbox, dir: string): void {
  git(sandbox, '-C', dir, 'add', '.')
  git(sandbox, '-C', dir, 'commit', '--allow-empty', '-qm', 'Add memory')
}

function teammateOf(sandbox: Sandbox): string {
  return join(sandbox.root, '..', 'teammate')
}

export function initRepository(sandbox: Sandbox): void {
  git(sandbox, 'init', '-q')
}

/** Commits the memory, and runs `work` on a new worktree that is then removed. */
export function inNewWorktree<Result>(sandbox: Sandbox, name: string, work: (dir: string) => Result): Result {
  const dir = join(sandbox.root, '..', name)
  commitAll(sandbox, sandbox.root)
  git(sandbox, 'worktree', 'add', '-q', '--detach', dir)
  try {
    return work(dir)
  } finally {
    git(sandbox, 'worktree', 'remove', '--force', dir)
  }
}

export function shareWithTeammate(sandbox: Sandbox): void {
  commitAll(sandbox, sandbox.root)
  git(sandbox, 'clone', '-q', '.', teammateOf(sandbox))
}

/** Commits what `change` does in a teammate's clone, and pulls it. */
export function pullChange(sandbox: Sandbox, change: (root: string) => void): void {
  change(teammateOf(sandbox))
  commitAll(sandbox, teammateOf(sandbox))
  git(sandbox, 'pull', '-q', '--ff-only', teammateOf(sandbox))
}

/** Those of the words that the project's files hold. */
export function wordsOnDisk(sandbox: Sandbox, start: string): Set<string> {
  return new Set(git(sandbox, 'grep', '--no-index', '-ohE', `${start}[a-z]+`).split('\n'))
}

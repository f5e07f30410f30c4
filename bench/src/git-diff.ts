import { execFileSync } from 'node:child_process'

/** Old lines `from` to `from + removed - 1` became `added` lines at `to`. With none removed, they go before `from`. */
export interface Hunk {
  from: number
  removed: number
  to: number
  added: number
}

export interface FileDiff {
  /** Null when the file was deleted. */
  path: string | null
  hunks: Hunk[]
}

export function git(cwd: string, ...args: string[]): string {
  return execFileSync('git', args, {
    cwd,
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
    stdio: ['ignore', 'pipe', 'pipe'],
  })
}

/** Git's diff of the files that were there before, by their old path. Names that git quotes are left out. */
export function diffOf(cwd: string, args: readonly string[]): Map<string, FileDiff> {
  const options = ['-U0', '-M', '-l0', '--diff-filter=MRD', '--no-color', '--no-ext-diff', '--no-prefix']
  const files = new Map<string, FileDiff>()
  for (const part of git(cwd, 'diff', ...options, ...args).split(/^diff --git /m)) {
    const [, old, path] = /^([^\s"]+) ([^\s"]+)\n/.exec(part) ?? []
    if (old === undefined || path === undefined) continue
    const hunks = [...part.matchAll(/^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/gm)].map(
      ([, from, removed = '1', to, added = '1']): Hunk => ({
        from: Number(from) + Number(removed === '0'),
        removed: Number(removed),
        to: Number(to) + Number(added === '0'),
        added: Number(added),
      }),
    )
    files.set(old, { path: /^deleted file mode/m.test(part) ? null : path, hunks })
  }
  return files
}

/** Whether one of the lines was changed or deleted, or a line was put between two of them. */
export function touches(diff: FileDiff | undefined, start: number, end: number): boolean {
  if (!diff) return false
  return diff.path === null || diff.hunks.some(({ from, removed }) => from <= end && from + removed > start)
}

/** Where an old line is now. One that was replaced goes to that end of its replacement. */
export function lineAfter({ hunks }: FileDiff, line: number, side: 'start' | 'end'): number {
  const hunk = hunks.findLast(({ from }) => from <= line)
  if (!hunk) return line
  const { from, removed, to, added } = hunk
  if (line >= from + removed) return line - from - removed + to + added
  return side === 'start' ? to : to + added - 1
}

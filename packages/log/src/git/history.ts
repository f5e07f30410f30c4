import { basename, join } from 'node:path'
import { gitLinesSync, runGitSync } from '@mootbook/node'
import { statIfThere } from '../layout.js'
import { parseLine } from '../log/line.js'
import type { Repository } from './state.js'

/** How many of the newest commits are searched for a file that was written here. */
const RECENT_COMMITS = 10_000
/** The parents and subject of the commits that `git stash` makes. */
const STASH: RegExp = /^(\w+( \w+)+\t(WIP on|On)|\w*\t(index|untracked files) on) (\S+|\(no branch\)): /

/** The lines of `git diff-tree`, for real commits and for stashes. */
export interface Changes {
  committed: string[]
  stashed: string[]
}

/** The names of the files that `HEAD` has at or in these paths. Nothing if git cannot tell. */
export function listCommitted(cwd: string, paths: readonly string[]): Set<string> | undefined {
  const { status, stdout, stderr } = runGitSync(cwd, [
    'ls-tree',
    '-rz',
    '--name-only',
    'HEAD',
    '--',
    ...paths,
  ])
  if (status === 0) return new Set(stdout.split('\0').map((path) => basename(path)))
  // A repository with no commit yet.
  return stderr?.includes('Not a valid object name') ? new Set() : undefined
}

/**
 * The commits that nothing refers to, as after a worktree and its branch were deleted. Finding them walks the
 * whole repository, so it is done only if git has stored one of these files.
 */
export function findUnreachable({ top, commonDir }: Repository, files: readonly string[]): string[] {
  const blobs = gitLinesSync(top, ['hash-object', '--no-filters', '--stdin-paths'], files.join('\n')) ?? []
  if (!blobs.some((id) => statIfThere(join(commonDir, 'objects', id.slice(0, 2), id.slice(2))))) return []
  const objects = gitLinesSync(top, ['prune', '--dry-run']) ?? []
  return objects.flatMap((line) => /^(\w+) commit$/.exec(line)?.[1] ?? [])
}

/** What recent commits did to these paths, on any branch or in any reflog. Nothing if git cannot tell. */
export function listChanges(
  { top }: Repository,
  paths: readonly string[],
  format: '--name-only' | '--unified=0',
  moreCommits: readonly string[] = [],
): Changes | undefined {
  const tips = ['--branches', '--remotes', '--tags', '--reflog', '--ignore-missing', 'HEAD', '--stdin']
  const rows = gitLinesSync(
    top,
    ['rev-list', `--max-count=${RECENT_COMMITS}`, '--format=%P%x09%s', ...tips, '--'],
    moreCommits.map((id) => `${id}\n`).join(''),
  )
  if (!rows) return undefined
  const isStash = new Map<string, boolean>()
  // Each commit takes two rows: "commit <id>", and then the format.
  for (let at = 0; at < rows.length; at += 2)
    isStash.set(rows[at]?.slice('commit '.length) ?? '', STASH.test(rows[at + 1] ?? ''))
  const lines = gitLinesSync(
    top,
    ['diff-tree', '--stdin', '-r', '-c', '--root', '--text', format, '--', ...paths],
    [...isStash.keys()].map((id) => `${id}\n`).join(''),
  )
  if (!lines) return undefined
  const changes: Changes = { committed: [], stashed: [] }
  let list = changes.committed
  for (const line of lines) {
    if (isStash.has(line)) list = isStash.get(line) ? changes.stashed : changes.committed
    else list.push(line)
  }
  return changes
}

/** The JSON values on the lines that a patch adds or removes. */
export function parsePatch(patch: readonly string[], sign: '+' | '-'): unknown[] {
  return patch.flatMap((line) => {
    // A merge's patch has one sign for each parent.
    const parsed = line.startsWith(sign) ? parseLine(Buffer.from(line.replace(/^[+-]+/, ''))) : undefined
    return parsed && 'value' in parsed ? [parsed.value] : []
  })
}

/**
 * The JSON lines with one of these words that any commit added to or removed from these paths. The search is
 * bounded in commits and in time, and gives what it has found by then.
 */
export function searchHistory(
  { top }: Repository,
  paths: readonly string[],
  words: readonly string[],
): unknown[] {
  const pattern = words.map((word) => word.replace(/[^\w-]/g, '.')).join('|')
  const { stdout } = runGitSync(top, [
    ...['log', '--all', '--reflog', '--full-history', '--root', `--max-count=${RECENT_COMMITS}`],
    ...['--format=', '--unified=0', '--text', '--no-color', '--no-renames', '--no-show-signature'],
    ...['--no-ext-diff', '--no-textconv'],
    // A command line has only so much room.
    ...(pattern.length < 8000 ? [`-G${pattern}`] : []),
    ...['--', ...paths],
  ])
  const hasWord = new RegExp(pattern)
  const patch = (stdout ?? '').split('\n').filter((line) => hasWord.test(line))
  return [...parsePatch(patch, '+'), ...parsePatch(patch, '-')]
}

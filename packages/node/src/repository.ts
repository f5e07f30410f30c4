// Questions about a git repository. Those that every call asks are answered from the files in `.git`,
// since running git would cost more than a read or a write does.
import { readFileSync } from 'node:fs'
import { dirname, join, relative, resolve } from 'node:path'
import { stampFiles, statIfExists, tryFiles } from './files.js'
import { runGitSync } from './git.js'
import { splitLines } from './text.js'

/** Adding, committing, stashing, resetting and switching each rewrite at least one of these. */
const WORKTREE_STATE: readonly string[] = ['index', 'HEAD', 'logs/HEAD', 'reftable/tables.list']
/** A new commit, a fetch or a stash changes at least one of these, in the worktree's git folder or the common one. */
const OWN_HISTORY: readonly string[] = ['HEAD', 'logs/HEAD', 'COMMIT_EDITMSG', 'FETCH_HEAD']
const COMMON_HISTORY: readonly string[] = ['refs', 'refs/heads', 'packed-refs', 'shallow', 'reftable']
/** A search of the history looks at this many of the newest commits. */
export const RECENT_COMMITS = 10_000
/** The parents and subject of the commits that `git stash` makes. */
const STASH: RegExp = /^(\w+( \w+)+\t(WIP on|On)|\w*\t(index|untracked files) on) (\S+|\(no branch\)): /
const SUBMODULE_MODE = '160000'

export interface Repository {
  /** The worktree's top folder. */
  top: string
  gitDir: string
  /** The git folder that all worktrees share. */
  commonDir: string
}

function findTop(root: string): { top: string; isJujutsu: boolean } | undefined {
  for (let top = root; ; top = dirname(top)) {
    const isJujutsu = statIfExists(join(top, '.jj')) !== undefined
    if (isJujutsu || statIfExists(join(top, '.git'))) return { top, isJujutsu }
    if (top === dirname(top)) return undefined
  }
}

/** In a linked worktree or a submodule, `.git` is a file that names the real folder. */
function findGitDir(top: string): string {
  const dotGit = join(top, '.git')
  if (!statIfExists(dotGit)?.isFile()) return dotGit
  const named = /^gitdir: (.+)$/m.exec(readFileSync(dotGit, 'utf8'))?.[1]
  return named ? resolve(top, named.trim()) : dotGit
}

/** Finds the git repository that holds `root`, unless `.git` cannot be read. By default, not one that Jujutsu manages. */
export function findRepository(
  root: string,
  { evenJujutsu = false }: { evenJujutsu?: boolean } = {},
): Repository | undefined {
  return tryFiles(() => {
    const found = findTop(root)
    if (!found || (found.isJujutsu && !evenJujutsu)) return undefined
    const gitDir = findGitDir(found.top)
    if (!statIfExists(join(gitDir, 'HEAD'))) return undefined
    const link = join(gitDir, 'commondir')
    const commonDir = statIfExists(link) ? resolve(gitDir, readFileSync(link, 'utf8').trim()) : gitDir
    return { top: found.top, gitDir, commonDir }
  })
}

/** Returns a stamp that changes whenever HEAD comes to name another commit, and seldom otherwise. */
export function stampHead(repository: Repository): string {
  const { gitDir, commonDir } = repository
  const head = tryFiles(() => readFileSync(join(gitDir, 'HEAD'), 'utf8')) ?? ''
  const branch = /^ref: (refs\/\S+)/.exec(head)?.[1]
  const tip = branch && tryFiles(() => readFileSync(join(commonDir, branch), 'utf8'))
  // A branch that is packed, or that names another, is known only by the files that would change with it.
  if (/^[\da-f]{40}/.test(tip || head)) return tip || head
  return head + stampHistory(repository) + stampFiles(gitDir, ['reftable/tables.list'])
}

/** Returns a stamp that changes when the repository gains or loses commits. */
export function stampHistory({ gitDir, commonDir }: Repository): string {
  return stampFiles(gitDir, OWN_HISTORY) + stampFiles(commonDir, COMMON_HISTORY)
}

/**
 * Returns a `stamp` that changes whenever git may have staged, committed or stashed a file.
 * It is null if that cannot be told, as while git is running.
 */
export function readGitState(root: string): { inRepository: boolean; stamp: string | null } {
  const found = findTop(root)
  if (!found) return { inRepository: false, stamp: 'no repository' }
  // Jujutsu takes a copy of every file without being asked.
  if (found.isJujutsu) return { inRepository: false, stamp: null }
  const gitDir = findGitDir(found.top)
  const isRunning = statIfExists(join(gitDir, 'index.lock')) !== undefined
  return { inRepository: true, stamp: isRunning ? null : stampFiles(gitDir, WORKTREE_STATE) }
}

/** Lists the files that a sparse checkout skips, and the submodules, at or below `paths`. All are relative to `root`. */
export function readGitIndex(
  root: string,
  paths: readonly string[] = [],
): { skipped: string[]; submodules: string[] } {
  const index = { skipped: [] as string[], submodules: [] as string[] }
  // Each row is "<tag> <mode> <object> <stage>\t<path>", and the tag S marks a skipped file.
  for (const row of runGitSync(root, ['ls-files', '-z', '-t', '--stage', '--', ...paths]).stdout.split(
    '\0',
  )) {
    const path = row.slice(row.indexOf('\t') + 1)
    if (row.startsWith(SUBMODULE_MODE, 2)) index.submodules.push(path)
    if (row.startsWith('S')) index.skipped.push(path)
  }
  return index
}

/** Returns the top-level names under which a sparse checkout leaves out a file at or below one of `paths`. */
export function listNotCheckedOut(root: string, paths: readonly string[]): string[] {
  if (paths.length === 0) return []
  const absent = readGitIndex(root, paths).skipped.filter((path) => !statIfExists(join(root, path)))
  return [...new Set(absent.map((path) => path.replace(/\/.*/s, '')))]
}

/** What one commit changed. */
export interface Patch {
  /** The commit, in the format that was asked for. */
  header: string
  /** The changed lines of all its files, without their signs. */
  added: Buffer[]
  removed: Buffer[]
  /** The paths that `--raw` lists, from the top of the worktree. */
  files: string[]
}

/**
 * The options under which `git log` prints what `parsePatches` reads, whatever the user's config says.
 * A commit's header starts with a NUL byte, which no line of a patch does.
 */
export function patchOptions(format: string): string[] {
  return [
    ...['--patch', '--unified=0', '--text', '--root', '--no-renames', '--no-follow', '--no-color'],
    ...['--no-ext-diff', '--no-textconv', '--no-show-signature', `--format=%x00${format}`],
  ]
}

export function parsePatches(output: Buffer): Patch[] {
  const patches: Patch[] = []
  // A changed line has one sign for each parent, and the header of its hunk has one "@" more.
  let signs = 0
  for (const line of splitLines(output)) {
    const [first, patch] = [line.toString('latin1', 0, 1), patches.at(-1)]
    if (first === '\0')
      patches.push({ header: line.toString('utf8', 1).trimEnd(), added: [], removed: [], files: [] })
    else if (first === ':') patch?.files.push(line.toString('utf8', line.indexOf('\t') + 1).trimEnd())
    // "diff" starts a file's header, whose "+++" and "---" lines are no changes.
    else if (first === 'd') signs = 0
    else if (first === '@') signs = line.indexOf(' ') - 1
    else if (first === '+' && signs > 0) patch?.added.push(line.subarray(signs))
    else if (first === '-' && signs > 0) patch?.removed.push(line.subarray(signs))
  }
  return patches
}

/**
 * Returns which files or which lines recent commits changed at or below `paths`, on any branch, in any reflog or in the
 * history of `moreCommits`. The paths are absolute. Returns undefined if git cannot tell.
 */
export function listRecentChanges(
  { top }: Repository,
  paths: readonly string[],
  detail: 'files' | 'lines',
  moreCommits: readonly string[] = [],
): { committed: Patch[]; stashed: Patch[] } | undefined {
  const tips = ['--branches', '--remotes', '--tags', '--reflog', '--ignore-missing', 'HEAD', '--stdin']
  const commits = runGitSync(top, ['rev-list', `--max-count=${RECENT_COMMITS}`, ...tips, '--'], {
    input: moreCommits.map((id) => `${id}\n`).join(''),
  })
  if (commits.status !== 0) return undefined
  const options = ['--stdin', '-r', '-c', '--root', '--text', '--format=%x00%P%x09%s']
  const { status, stdout } = runGitSync(
    top,
    [
      'diff-tree',
      ...options,
      detail === 'files' ? '--raw' : '--unified=0',
      '--',
      ...paths.map((path) => relative(top, path)),
    ],
    { input: commits.stdout },
  )
  if (status !== 0) return undefined
  const patches = parsePatches(Buffer.from(stdout))
  const isStash = ({ header }: Patch): boolean => STASH.test(header)
  return { committed: patches.filter((patch) => !isStash(patch)), stashed: patches.filter(isStash) }
}

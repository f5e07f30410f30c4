// What the files in `.git` say. Nothing here runs git, which would cost more than a read or a write does.
import { readFileSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { tryFiles } from '../fs-errors.js'
import { stampOf, statIfThere } from '../layout.js'

/** Adding, committing, stashing, resetting and switching each rewrite at least one of these. */
const WATCHED: readonly string[] = ['index', 'HEAD', 'logs/HEAD', 'reftable/tables.list']
/** A new commit, a fetch or a stash changes at least one of these, in the worktree's git folder or the common one. */
const OWN_HISTORY: readonly string[] = ['HEAD', 'logs/HEAD', 'COMMIT_EDITMSG', 'FETCH_HEAD']
const COMMON_HISTORY: readonly string[] = ['refs', 'refs/heads', 'packed-refs', 'shallow', 'reftable']

export interface Repository {
  /** The worktree's top folder. */
  top: string
  gitDir: string
  /** The git folder that all worktrees share. */
  commonDir: string
}

export interface GitState {
  inRepository: boolean
  /** The same for as long as git cannot have taken a copy of an untracked file. Null when that is unknown. */
  stamp: string | null
}

/** In a linked worktree or a submodule, `.git` is a file that names the real folder. */
function gitDirAt(dotGit: string): string {
  if (!statIfThere(dotGit)?.isFile()) return dotGit
  const named = /^gitdir: (.+)$/m.exec(readFileSync(dotGit, 'utf8'))?.[1]
  return named ? resolve(dirname(dotGit), named.trim()) : dotGit
}

function findTop(root: string): { top: string; isJujutsu: boolean } | undefined {
  for (let top = root; ; top = dirname(top)) {
    const isJujutsu = statIfThere(join(top, '.jj')) !== undefined
    if (isJujutsu || statIfThere(join(top, '.git'))) return { top, isJujutsu }
    if (top === dirname(top)) return undefined
  }
}

export function stampFiles(dir: string, names: readonly string[]): string {
  const stats = names.map((name) => statIfThere(join(dir, name)))
  return [dir, ...stats.map((each) => each && stampOf(each))].join()
}

/** The git repository that holds `root`, unless Jujutsu manages it or `.git` cannot be read. */
export function findRepository(root: string): Repository | undefined {
  return tryFiles(() => {
    const found = findTop(root)
    if (!found || found.isJujutsu) return undefined
    const gitDir = gitDirAt(join(found.top, '.git'))
    if (!statIfThere(join(gitDir, 'HEAD'))) return undefined
    const link = join(gitDir, 'commondir')
    const commonDir = statIfThere(link) ? resolve(gitDir, readFileSync(link, 'utf8').trim()) : gitDir
    return { top: found.top, gitDir, commonDir }
  })
}

/** Changes when the repository gains or loses commits. */
export function stampHistory({ gitDir, commonDir }: Repository): string {
  return stampFiles(gitDir, OWN_HISTORY) + stampFiles(commonDir, COMMON_HISTORY)
}

export function gitStateOf(root: string): GitState {
  const found = findTop(root)
  if (!found) return { inRepository: false, stamp: 'no repository' }
  // Jujutsu takes a copy of every file without being asked.
  if (found.isJujutsu) return { inRepository: false, stamp: null }
  const gitDir = gitDirAt(join(found.top, '.git'))
  const isAtWork = statIfThere(join(gitDir, 'index.lock')) !== undefined
  return { inRepository: true, stamp: isAtWork ? null : stampFiles(gitDir, WATCHED) }
}

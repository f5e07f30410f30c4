import { readFileSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { stampOf, statIfThere } from '../layout.js'

/** Adding, committing, stashing, resetting and switching each rewrite at least one of these. */
const WATCHED: readonly string[] = ['index', 'HEAD', 'logs/HEAD', 'reftable/tables.list']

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

/** Looks at files and runs no git, which would cost more than the write itself. */
export function gitStateOf(root: string): GitState {
  for (let dir = root; ; dir = dirname(dir)) {
    const inRepository = statIfThere(join(dir, '.git')) !== undefined
    // Jujutsu takes a copy of every file without being asked.
    if (statIfThere(join(dir, '.jj'))) return { inRepository: false, stamp: null }
    if (inRepository) {
      const gitDir = gitDirAt(join(dir, '.git'))
      if (statIfThere(join(gitDir, 'index.lock'))) return { inRepository, stamp: null }
      const stats = WATCHED.map((name) => statIfThere(join(gitDir, name)))
      return { inRepository, stamp: [gitDir, ...stats.map((each) => each && stampOf(each))].join() }
    }
    if (dir === dirname(dir)) return { inRepository, stamp: 'no repository' }
  }
}

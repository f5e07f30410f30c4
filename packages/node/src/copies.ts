// Where the safety copies of uncommitted memory are kept. The log makes and restores them. The sdk asks about them
// before it loads any store, because after `git clean` they may be the only sign of a project and its config.
//
// They lie in `<git's common folder>/mootbook/uncommitted/<owner>/`, laid out as the worktree is. The owner is `main`,
// or `<a linked worktree's name>.<token>`. Git reuses those names, so the token is also a file in that worktree's
// git folder, and is deleted with it. This layout is a stored format: later releases must find what this one leaves.
import { mkdirSync, readFileSync, rmdirSync, rmSync, writeFileSync } from 'node:fs'
import { basename, dirname, join, relative, resolve } from 'node:path'
import { listNames, Memo, randomName, statIfExists, tryFiles } from './files.js'
import { findRepository, listRecentChanges, type Repository, stampHistory } from './repository.js'
import { defaultCacheDir } from './system.js'

export const CONFIG_FILE = '.moot/config.json'
const MAIN = 'main'
const BASE = 'uncommitted'

/** One worktree's copies for one project. The folder mirrors the project's root, and need not exist. */
export interface CopyFolder {
  path: string
  owner: 'this' | 'other' | 'removed'
}

function basePath({ commonDir }: Repository): string {
  return join(commonDir, 'mootbook', BASE)
}

function identifyOwner({ gitDir, commonDir }: Repository, name: string): CopyFolder['owner'] {
  if (name === MAIN) return gitDir === commonDir ? 'this' : 'other'
  const dot = name.lastIndexOf('.')
  const dir = join(commonDir, 'worktrees', name.slice(0, dot))
  if (!statIfExists(join(dir, `mootbook${name.slice(dot)}`))) return 'removed'
  if (dir === gitDir) return 'this'
  // As for `git worktree prune`, a worktree whose folder was deleted is gone unless it is locked.
  const dotGit = tryFiles(() => readFileSync(join(dir, 'gitdir'), 'utf8').trim())
  const isGone = dotGit && !statIfExists(resolve(dir, dotGit)) && !statIfExists(join(dir, 'locked'))
  return isGone ? 'removed' : 'other'
}

/** Lists every worktree's folder for the project at `root`. */
export function listAllCopyFolders(repository: Repository, root: string): CopyFolder[] {
  const base = basePath(repository)
  return listNames(base).map((name) => ({
    path: join(base, name, relative(repository.top, root)),
    owner: identifyOwner(repository, name),
  }))
}

/** Lists the folders whose copies count in this worktree: its own, and those of removed worktrees. */
export function listCopyFolders(repository: Repository, root: string): CopyFolder[] {
  return listAllCopyFolders(repository, root).filter(({ owner }) => owner !== 'other')
}

/** Returns the folder for this worktree's new copies. Throws if `.git` cannot be written to. */
export function claimCopyFolder(repository: Repository, root: string): string {
  const { top, gitDir, commonDir } = repository
  let name = MAIN
  if (gitDir !== commonDir) {
    let marker = listNames(gitDir).find((each) => each.startsWith('mootbook.'))
    if (!marker) {
      marker = `mootbook.${randomName()}`
      writeFileSync(join(gitDir, marker), '')
    }
    name = marker.replace('mootbook', () => basename(gitDir))
  }
  mkdirSync(basePath(repository), { recursive: true })
  return join(basePath(repository), name, relative(top, root))
}

/** Deletes a copy, and the folders that this leaves empty, if `.git` can be written to. */
export function deleteCopy(path: string): void {
  tryFiles(() => {
    rmSync(path, { force: true })
    for (let dir = dirname(path); basename(dir) !== BASE; dir = dirname(dir)) rmdirSync(dir)
  })
}

/** Whether there are copies of files from any of these subfolders of `root`. */
export function hasSafetyCopies(root: string, subfolders: readonly string[]): boolean {
  const repository = findRepository(root)
  return (repository ? listCopyFolders(repository, root) : []).some(({ path }) =>
    subfolders.some((name) => listNames(join(path, name)).length > 0),
  )
}

/**
 * Returns the path of the config's copy, if git took the config along with uncommitted memory. Without it, the KBs
 * that it names would not be opened. A config that was deleted alone, or was ever committed, stays deleted.
 */
export function findConfigCopy(root: string): string | undefined {
  const config = join(root, CONFIG_FILE)
  const repository = statIfExists(config) ? undefined : findRepository(root)
  if (!repository) return undefined
  const isLostSegment = (name: string): boolean => name.endsWith('.jsonl') && !statIfExists(join(root, name))
  const folder = listCopyFolders(repository, root).find(
    ({ path }) => statIfExists(join(path, CONFIG_FILE)) && listNames(path, true).some(isLostSegment),
  )
  if (!folder) return undefined
  const copy = join(folder.path, CONFIG_FILE)
  const wasCommitted = new Memo<boolean>(defaultCacheDir(), 'config-committed').get(
    root + stampHistory(repository),
    () =>
      listRecentChanges(repository, [config], 'files')?.committed.some(({ files }) => files.length > 0) ===
      true,
  )
  if (wasCommitted) deleteCopy(copy)
  return wasCommitted ? undefined : copy
}

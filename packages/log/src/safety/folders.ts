// Safety copies lie in `<git's common folder>/mootbook/uncommitted/<owner>/`, laid out as the worktree is. The owner
// is `main`, or `<a linked worktree's name>.<token>`. Git reuses names, so the token is also a file in that
// worktree's git folder, and goes with it.
import { mkdirSync, readFileSync, rmdirSync, rmSync, writeFileSync } from 'node:fs'
import { basename, dirname, join, relative, resolve } from 'node:path'
import { randomId } from '@mootbook/core/driver'
import { renameFile } from '@mootbook/node'
import { listNames, tryFiles } from '../fs-errors.js'
import { findRepository, type Repository } from '../git/state.js'
import { statIfThere } from '../layout.js'
import { temporaryIn } from '../log/replacement.js'

const MAIN = 'main'
const BASE = 'uncommitted'

/** Where one worktree's copies for one project lie. It mirrors the project's root. */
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
  if (!statIfThere(join(dir, `mootbook${name.slice(dot)}`))) return 'removed'
  if (dir === gitDir) return 'this'
  // As for `git worktree prune`, a worktree whose folder was deleted is gone unless it is locked.
  const dotGit = tryFiles(() => readFileSync(join(dir, 'gitdir'), 'utf8').trim())
  const isGone = dotGit && !statIfThere(resolve(dir, dotGit)) && !statIfThere(join(dir, 'locked'))
  return isGone ? 'removed' : 'other'
}

/** The folders of every worktree, for the project at `root`. They need not exist. */
export function listCopyFolders(repository: Repository, root: string): CopyFolder[] {
  const base = basePath(repository)
  return listNames(base).map((name) => ({
    path: join(base, name, relative(repository.top, root)),
    owner: identifyOwner(repository, name),
  }))
}

/** The folders whose copies count in this worktree: its own, and those of removed worktrees. */
export function listCountedFolders(repository: Repository, root: string): CopyFolder[] {
  return listCopyFolders(repository, root).filter(({ owner }) => owner !== 'other')
}

/** This worktree's folder. Throws if `.git` cannot be written to. */
export function makeOwnFolder(repository: Repository, root: string): string {
  const { top, gitDir, commonDir } = repository
  let name = MAIN
  if (gitDir !== commonDir) {
    let marker = listNames(gitDir).find((each) => each.startsWith('mootbook.'))
    if (!marker) {
      marker = `mootbook.${randomId().slice(0, 12)}`
      writeFileSync(join(gitDir, marker), '')
    }
    name = marker.replace('mootbook', () => basename(gitDir))
  }
  mkdirSync(basePath(repository), { recursive: true })
  return join(basePath(repository), name, relative(top, root))
}

/** Saves a copy whole or not at all. It is not synced, because the log is what survives a power cut. */
export function saveCopy(path: string, bytes: Buffer | string): void {
  mkdirSync(dirname(path), { recursive: true })
  const temporary = temporaryIn(dirname(path))
  try {
    writeFileSync(temporary, bytes)
    renameFile(temporary, path)
  } finally {
    rmSync(temporary, { force: true })
  }
}

/** Deletes a copy, and the folders that this leaves empty, if `.git` can be written to. */
export function deleteCopy(path: string): void {
  tryFiles(() => {
    rmSync(path, { force: true })
    for (let dir = dirname(path); basename(dir) !== BASE; dir = dirname(dir)) rmdirSync(dir)
  })
}

/** Whether `folder` is a project's root, judging by its safety copies. `git clean` may have taken all other signs. */
export function hasSafetyCopies(folder: string): boolean {
  const repository = findRepository(folder)
  return (repository ? listCountedFolders(repository, folder) : []).some(({ path }) =>
    ['.moot', '.gnosis'].some((name) => listNames(join(path, name)).length > 0),
  )
}

// Finds a project's root folder, and says whether it is safe to write there.
import { existsSync, realpathSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import { dirname, join } from 'node:path'
import { MootError } from '@mootbook/core'
import { hasSafetyCopies, listNotCheckedOut } from '@mootbook/node'
import { MEMORY_FOLDERS } from './built-in.js'

/** The folder's real path, or undefined if it is not a folder. */
export function realFolder(dir: string): string | undefined {
  try {
    return statSync(dir).isDirectory() ? realpathSync.native(dir) : undefined
  } catch {
    return undefined
  }
}

export function isHome(root: string): boolean {
  return root === realFolder(homedir())
}

export function hasMemory(root: string): boolean {
  return MEMORY_FOLDERS.some((folder) => existsSync(join(root, folder)))
}

/** `git clean` may have taken every sign of a project but its safety copies. */
function isProjectRoot(folder: string): boolean {
  const markers = [...MEMORY_FOLDERS, '.git', '.jj']
  return markers.some((marker) => existsSync(join(folder, marker))) || hasSafetyCopies(folder, MEMORY_FOLDERS)
}

/** The nearest folder at or above `dir` that has memory or is a repository; failing that, `dir` itself. */
export function findRoot(dir: string): string {
  const start = realFolder(dir)
  if (!start)
    throw new MootError(
      'INVALID_INPUT',
      `${JSON.stringify(String(dir))} is not a folder. Name one inside the project.`,
    )
  for (let folder = start; ; folder = dirname(folder)) {
    if (isProjectRoot(folder)) return folder
    if (folder === dirname(folder)) return start
  }
}

export function unclearProject(why: string): string {
  return `No project is clear, since ${why}. Start in the project's folder, or name it, as in "moot mcp -C <folder>".`
}

/** Says why a root that was found from a host's working directory may be the wrong place to write, if it may. */
export function doubtAbout(root: string): string | undefined {
  if (!isHome(root) && isProjectRoot(root)) return undefined
  const what = isHome(root) ? 'is the home folder' : 'is not a repository'
  return `${unclearProject(`${root} ${what}`)} "moot init" makes a plain folder a project.`
}

/** Refuses if a sparse checkout leaves out one of the files, because writing it would replace the committed one. */
export function requireCheckedOut(root: string, paths: readonly string[]): void {
  const absent = listNotCheckedOut(root, paths)
  if (absent.length === 0) return
  throw new MootError(
    'REFUSED',
    `This sparse checkout leaves out ${absent.join(', ')}, so nothing was changed. In the project's folder, run: git sparse-checkout add ${absent.join(' ')}`,
  )
}

import { existsSync, realpathSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import { dirname, join } from 'node:path'
import { MootError } from '@mootbook/core'
import { hasSafetyCopies } from '@mootbook/log/files'

const MARKERS: readonly string[] = ['.moot', '.gnosis', '.git', '.jj']

export function realFolder(dir: string): string | undefined {
  try {
    return statSync(dir).isDirectory() ? realpathSync.native(dir) : undefined
  } catch {
    return undefined
  }
}

function isMarked(folder: string): boolean {
  return MARKERS.some((marker) => existsSync(join(folder, marker))) || hasSafetyCopies(folder)
}

export function unclearProject(why: string): string {
  return `No project is clear, since ${why}. Start in the project's folder, or name it, as in "moot mcp -C <folder>".`
}

/** Why a root that was found from a host's working directory may be the wrong place to write, if it may. */
export function doubtAbout(root: string): string | undefined {
  const isHome = root === realFolder(homedir())
  if (!isHome && isMarked(root)) return undefined
  const what = isHome ? 'is the home folder' : 'is not a repository'
  return `${unclearProject(`${root} ${what}`)} "moot init" makes a plain folder a project.`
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
    if (isMarked(folder)) return folder
    if (folder === dirname(folder)) return start
  }
}

import { realpathSync, statSync } from 'node:fs'
import { dirname, sep } from 'node:path'
import { fileURLToPath } from 'node:url'
import { findRoot } from '@mootbook/sdk/internal'

/** Where to open the project. */
export interface Place {
  dir: string
  /** As `openProject` takes it: a string says why the client's roots leave the project unclear. */
  dirIsGuess: boolean | string
}

export function workingDirectory(doubt?: string): Place {
  return { dir: process.cwd(), dirIsGuess: doubt ?? true }
}

function projectAt(uri: string): string[] {
  try {
    const path = fileURLToPath(uri)
    return [findRoot(statSync(path).isDirectory() ? path : dirname(path))]
  } catch {
    return []
  }
}

/** The project that a client's roots point to. A root is still a guess: it may be the home folder. */
export function placeAmong(uris: readonly string[]): Place {
  if (uris.length === 0) return workingDirectory()
  const projects = [...new Set(uris.flatMap(projectAt))]
  if (projects.length === 0) return workingDirectory("none of the client's roots is a folder on this machine")
  const here = realpathSync.native(process.cwd()) + sep
  const [dir, ...others] =
    projects.length === 1 ? projects : projects.filter((project) => here.startsWith(project + sep))
  if (dir !== undefined && others.length === 0) return { dir, dirIsGuess: true }
  return workingDirectory(`the client has several open (${projects.slice(0, 5).join(', ')})`)
}

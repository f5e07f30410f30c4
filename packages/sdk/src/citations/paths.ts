import { existsSync, realpathSync } from 'node:fs'
import { basename, dirname, isAbsolute, join, relative, resolve, sep, win32 } from 'node:path'
import type { Citation } from '@mootbook/core'
import { expandHome, isInProject, isOnOtherShare } from '@mootbook/node'

export function refOf({ path, start, end }: Citation): string {
  if (start === undefined) return path
  return `${path}:${start}${end === start ? '' : `-${end}`}`
}

/** With every symlink followed, as far as the path exists. */
function realPath(path: string): string {
  const rest: string[] = []
  for (let known = path; known !== dirname(known); known = dirname(known)) {
    try {
      return join(realpathSync.native(known), ...rest)
    } catch {
      rest.unshift(basename(known))
    }
  }
  return path
}

/** Where a path leads, from the root and with forward slashes. Nothing if that is outside the project or in `.git`. */
export function pathInProject(root: string, path: string): string | undefined {
  // A path with a drive letter is no relative one, on any system.
  if (win32.isAbsolute(path) && !isAbsolute(path)) return undefined
  if (isOnOtherShare(root, path)) return undefined
  const real = realPath(resolve(root, path))
  if (!isInProject(root, real)) return undefined
  const inside = relative(root, real).split(sep).join('/')
  // A Mac may spell an accent on disk as two characters. Its git stores one, and so other systems check out one.
  return process.platform === 'darwin' ? inside.normalize('NFC') : inside
}

/** A typed path as an absolute one: from the first of the folders that has it, or else from the last. */
export function resolveTyped(typed: string, folders: readonly string[]): string {
  if (/^~[/\\]/.test(typed)) return resolve(expandHome(typed))
  if (win32.isAbsolute(typed)) return typed
  const paths = folders.map((folder) => resolve(folder, typed))
  return paths.find(existsSync) ?? paths.at(-1) ?? typed
}

/** Programs give a filter paths from the root, so that comes first unless the path begins with `./` or `../`. */
export function pathForFilter(root: string, dir: string, file: string): string {
  const typed = file.replaceAll('\\', '/')
  const folders = /^\.\.?\//.test(typed) ? [dir, root, dir] : [root, dir, root]
  return pathInProject(root, resolveTyped(typed, folders)) || file
}

import { homedir, userInfo } from 'node:os'
import { isAbsolute, join, relative, sep, win32 } from 'node:path'

/** An XDG base folder. Never a relative path, as an empty HOME gives: that would lie in the repository. */
export function userDir(variable: 'XDG_CACHE_HOME' | 'XDG_CONFIG_HOME'): string {
  const given = process.env[variable]
  if (given && isAbsolute(given)) return given
  const home = isAbsolute(homedir()) ? homedir() : userInfo().homedir
  return join(home, variable === 'XDG_CACHE_HOME' ? '.cache' : '.config')
}

/** Holds indexes, and whatever else can be made again. */
export function defaultCacheDir(): string {
  return join(userDir('XDG_CACHE_HOME'), 'mootbook')
}

/** Reads a leading `~` as a shell would. */
export function expandHome(path: string): string {
  return path.replace(/^~(?=$|[/\\])/, () => homedir())
}

/** Whether a path is the folder or lies under it, by its spelling: no link is followed. */
export function isWithin(folder: string, path: string): boolean {
  const inside = relative(folder, path)
  return !isAbsolute(inside) && inside.split(sep)[0] !== '..'
}

/** Whether a real path lies under `root` and outside `.git`, in any letter case. */
export function isInProject(root: string, path: string): boolean {
  const inside = relative(root, path)
  const parts = inside.toLowerCase().split(sep)
  return !isAbsolute(inside) && parts[0] !== '..' && !parts.includes('.git')
}

/**
 * Whether Windows would take a path to a share or device that the project is not on. Even looking at a
 * share offers it the user's credentials, so a path from a clone is judged by its spelling first.
 */
export function isOnOtherShare(root: string, path: string): boolean {
  if (process.platform !== 'win32') return false
  const startOf = (each: string): string => win32.parse(win32.resolve(root, each)).root.toLowerCase()
  return startOf(path).startsWith('\\\\') && startOf(path) !== startOf(root)
}

import { win32 } from 'node:path'

/**
 * Whether Windows would take a path to a share or device that the project is not on. Even looking at a
 * share offers it the user's credentials, so a path from a clone is judged by its spelling first.
 */
export function isOnOtherShare(root: string, path: string): boolean {
  if (process.platform !== 'win32') return false
  const startOf = (each: string): string => win32.parse(win32.resolve(root, each)).root.toLowerCase()
  return startOf(path).startsWith('\\\\') && startOf(path) !== startOf(root)
}

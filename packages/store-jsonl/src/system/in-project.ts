import { isAbsolute, relative, sep } from 'node:path'

/** Whether a real path lies under `root` and outside `.git`, in any letter case. */
export function isInProject(root: string, path: string): boolean {
  const inside = relative(root, path)
  const parts = inside.toLowerCase().split(sep)
  return !isAbsolute(inside) && parts[0] !== '..' && !parts.includes('.git')
}

import { isAbsolute, relative, sep } from 'node:path'

/** Whether a path is the folder or lies under it, by its spelling: no link is followed. */
export function isWithin(folder: string, path: string): boolean {
  const inside = relative(folder, path)
  return !isAbsolute(inside) && inside.split(sep)[0] !== '..'
}

// The repository's tree, with what memory knows about each file and folder.

import { groupBy, type Places } from '@mootbook/core/driver'
import type { TreeRow } from './api.js'

/** How many items of one folder are shown. Those that memory bears on are chosen first. */
const MAX_ITEMS = 200

/** Without `files`, as in a static site, the tree has only what memory names. */
export function buildTree(
  { paths, countAt }: Places,
  files: readonly string[] | undefined,
  chosen: string,
): TreeRow[] {
  const tracked = new Set(files)

  /** `below` are the paths at and below `path`. */
  function listRows(path: string, below: readonly string[]): TreeRow[] {
    const inside = below.filter((each) => each !== path)
    const isGone = files !== undefined && path !== '' && !below.some((each) => tracked.has(each))
    const row: TreeRow = { path, isFolder: inside.length > 0, isGone, ...countAt(path) }
    if (path !== '' && !`${chosen}/`.startsWith(`${path}/`)) return [row]
    const items = groupBy(inside, (each) => {
      const end = each.indexOf('/', path.length + 1)
      return [end < 0 ? each : each.slice(0, end)]
    })
    const isWanted = (item: string): number => Number(paths.has(item) || `${chosen}/`.startsWith(`${item}/`))
    const isFolder = (item: string): number => Number(items.get(item)?.some((each) => each !== item))
    const shown = [...items.keys()]
      .sort((a, b) => isWanted(b) - isWanted(a))
      .slice(0, MAX_ITEMS)
      .sort((a, b) => isFolder(b) - isFolder(a) || a.localeCompare(b))
    return [
      { ...row, omitted: items.size - shown.length },
      ...shown.flatMap((item) => listRows(item, items.get(item) ?? [])),
    ]
  }

  return listRows('', [...tracked, ...paths])
}

// Finds the renames in a commit from its files' names and ids. Git would compare their content, which is slow, and
// which a partial clone would have to fetch.
import { groupBy } from '@mootbook/core/driver'
import type { ChangedFile } from './git.js'

/** What a deleted and an added file may have in common, from the surest sign to the weakest. */
const SIGNS: readonly ((file: ChangedFile) => string)[] = [
  ({ object }) => object,
  ({ path }) => path.split('/').slice(-2).join('/'),
  ({ path }) => path.slice(path.lastIndexOf('/') + 1),
  // Only the extension has changed.
  ({ path }) => path.replace(/(?<=[^/])\.\w+$/, ''),
  // In one folder, and of one type, the names begin with the same word.
  ({ path }) => path.replace(/(?<=^|\/)([A-Z]?[a-z]{3,})[^/]*?(\.\w+)$/, '$1*$2'),
]

export interface Rename {
  from: string
  to: string
}

export function findRenames(files: readonly ChangedFile[]): Rename[] {
  const unpaired = new Set(files.filter(({ status }) => status === 'A' || status === 'D'))
  const renames: Rename[] = []
  for (const sign of unpaired.size > 1 ? SIGNS : []) {
    for (const alike of groupBy([...unpaired], (file) => [sign(file)]).values()) {
      const [from, to] = ['D', 'A'].map((wanted) => alike.find(({ status }) => status === wanted))
      if (alike.length !== 2 || !from || !to) continue
      renames.push({ from: from.path, to: to.path })
      for (const file of alike) unpaired.delete(file)
    }
  }
  return renames
}

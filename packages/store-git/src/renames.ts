// Finds the renames in a commit from its files' names and ids. Git would compare their content, which is slow, and
// which a partial clone would have to fetch.
import { parse } from 'node:path/posix'
import { groupBy } from '@mootbook/core/driver'
import type { ChangedFile } from './git.js'

/** What a deleted and an added file may have in common, from the surest sign to the weakest. */
const SIGNS: readonly ((file: ChangedFile) => string)[] = [
  ({ object }) => object,
  ({ path }) => path.split('/').slice(-2).join('/'),
  ({ path }) => path.slice(path.lastIndexOf('/') + 1),
  // Only the extension has changed.
  ({ path }) => path.replace(/(?<=[^/])\.\w+$/, ''),
  toFolderAndType,
]

function toFolderAndType({ path }: ChangedFile): string {
  const { dir, ext } = parse(path)
  return `${dir}/*${ext}`
}

/** Whether one name has all the words of the other. One shared word proves nothing, as in `test_a` and `test_b`. */
function haveNestedNames(...files: ChangedFile[]): boolean {
  const words = files.map(
    ({ path }) =>
      new Set(
        parse(path)
          .name.replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
          .toLowerCase()
          .split(/[-_. ]+/),
      ),
  )
  const all = new Set(words.flatMap((each) => [...each]))
  return words.some(({ size }) => size === all.size)
}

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
      if (sign === toFolderAndType && !haveNestedNames(from, to)) continue
      renames.push({ from: from.path, to: to.path })
      for (const file of alike) unpaired.delete(file)
    }
  }
  return renames
}

import { join, relative } from 'node:path'
import { indexDirOf, Memo } from '../cache/folder.js'
import { listNames } from '../fs-errors.js'
import { listChanges } from '../git/history.js'
import { findRepository, stampHistory } from '../git/state.js'
import { CONFIG_FILE, statIfThere } from '../layout.js'
import { deleteCopy, listCountedFolders } from './folders.js'

/**
 * The path of the safety copy of the project's config, if git took the config along with uncommitted memory.
 * Without it, the KBs that it names would not be opened. A config that was deleted alone stays deleted.
 */
export function findConfigCopy(root: string): string | undefined {
  const config = join(root, CONFIG_FILE)
  const repository = statIfThere(config) ? undefined : findRepository(root)
  if (!repository) return undefined
  const isMissingSegment = (name: string): boolean =>
    name.endsWith('.jsonl') && !statIfThere(join(root, name))
  const folder = listCountedFolders(repository, root).find(
    ({ path }) => statIfThere(join(path, CONFIG_FILE)) && listNames(path, true).some(isMissingSegment),
  )
  if (!folder) return undefined
  const copy = join(folder.path, CONFIG_FILE)
  const wasCommitted = new Memo<boolean>(indexDirOf(undefined, root, [CONFIG_FILE]), 'committed').get(
    stampHistory(repository),
    () => !!listChanges(repository, [relative(repository.top, config)], '--name-only')?.committed.length,
  )
  if (wasCommitted) deleteCopy(copy)
  return wasCommitted ? undefined : copy
}

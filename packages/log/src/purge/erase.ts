import { rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { type Change, keysOf, type MemoryEvent, MootError, messageOf } from '@mootbook/core'
import { dropIndexes } from '../cache/folder.js'
import { tryFiles } from '../fs-errors.js'
import { findRepository } from '../git/state.js'
import { gnosisDigestIn, hasUnreadGnosis, markGnosisRead, wasMigrated } from '../gnosis/left-behind.js'
import { listGnosisCaches } from '../gnosis/lock.js'
import { type Layout, statIfThere } from '../layout.js'
import { Batch, type Target } from '../log/batch.js'
import { removeLeftovers } from '../log/replacement.js'
import { listCopyFolders } from '../safety/folders.js'
import { eraseLines, listKbFolders, listLogFiles, searchFile } from './find.js'

/** Returns what went wrong with each file that could not be erased. */
function eraseFiles(
  files: readonly Target[],
  keys: ReadonlySet<string>,
  added: readonly object[] = [],
): string[] {
  for (const dir of new Set(files.map(({ path }) => dirname(path)))) tryFiles(() => removeLeftovers(dir))
  return files.flatMap((file) => {
    try {
      const { found, hasHalfLine } = searchFile(file, keys)
      const isSegment = found.length > 0 && !file.path.endsWith('entries.jsonl')
      if (found.length > 0 || hasHalfLine)
        Batch.run((batch) => batch.rewrite(file, eraseLines(keys), isSegment ? added : []))
      return []
    } catch (error) {
      return statIfThere(file.path) ? messageOf(error) : []
    }
  })
}

/**
 * Erases purged text from what lies outside the working tree: every worktree's safety copies, indexes that
 * nothing will use again, and that of `gn`. Returns what went wrong with each safety copy that still has it.
 */
export function eraseOutside(
  layout: Layout,
  indexDir: string,
  redactions: readonly MemoryEvent[],
  keys: ReadonlySet<string> = new Set(redactions.flatMap(keysOf)),
): string[] {
  const { plain, signed } = listKbFolders(layout)
  dropIndexes(dirname(indexDir), ({ root }) => !statIfThere(root))
  for (const dir of plain.includes('.gnosis') ? listGnosisCaches(layout.root) : [])
    for (const suffix of ['', '-wal', '-shm'])
      tryFiles(() => rmSync(join(dir, `index.db${suffix}`), { force: true }))

  const repository = findRepository(layout.root)
  return (repository ? listCopyFolders(repository, layout.root) : []).flatMap(({ path, owner }) => {
    const list = (dirs: string[]): Target[] =>
      listLogFiles(dirs, (dir) => join(path, dir)).map((file) => ({ ...file, name: file.path }))
    // A signed event cannot be changed, so the copy of a left-behind one goes once its folder has.
    for (const file of statIfThere(join(layout.root, signed)) || owner !== 'this' ? [] : list([signed]))
      if (searchFile(file, keys).found.length > 0) tryFiles(() => rmSync(file.path))
    // Another worktree may not have the redaction, and would show a blank entry if it came to need this copy.
    return eraseFiles(list(plain), keys, owner === 'this' ? [] : redactions)
  })
}

/** Erases the copies that the index does not know of, once a purge is stored. Throws if one remains. */
export function finishPurge(layout: Layout, indexDir: string, { erase, events }: Change): void {
  const { root } = layout
  const keys = new Set(erase)
  const { plain, signed } = listKbFolders(layout)
  const list = (dirs: string[]): Target[] => listLogFiles(dirs, (dir) => layout.locate(dir))
  const wasRead = plain.includes('.gnosis') && wasMigrated(root) && !hasUnreadGnosis(root)
  const problems = eraseFiles(list(plain), keys)
  // Our change to a left-behind Gnosis file is not news from `gn`.
  if (wasRead && hasUnreadGnosis(root)) markGnosisRead(root, gnosisDigestIn(root) ?? '')

  const redactions = events.filter(({ type }) => type === 'redact')
  problems.push(...eraseOutside(layout, indexDir, redactions, keys))
  dropIndexes(dirname(indexDir), (source) => source.root === root && source.logDir === signed)
  const [copy] = list([signed]).flatMap((file) => searchFile(file, keys).found)
  if (copy)
    problems.push(
      `${copy.file}:${copy.line} is signed and cannot be changed. Delete ${signed}, which a migration left behind.`,
    )
  if (problems.length > 0)
    throw new MootError(
      'STORAGE',
      `The entry is hidden, but a copy of its text remains. ${problems[0]} Then purge it again.`,
    )
}

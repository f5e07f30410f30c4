// Erases the text of purged entries from every file that may hold it.
import { readFileSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import {
  type Change,
  eraseFrom,
  eventFault,
  keysOf,
  type MemoryEvent,
  MootError,
  messageOf,
} from '@mootbook/core'
import { isObject } from '@mootbook/core/driver'
import type { Erasure, Log } from '@mootbook/log'
import { dropIndex, dropIndexes, dropScratchIndexes } from '@mootbook/log/cache'
import { type FileName, withFile } from '@mootbook/log/layout'
import { findUnerased, isCutShort, parseValue } from '@mootbook/log/lines'
import { Batch, type LineEditor } from '@mootbook/log/write'
import {
  findRepository,
  listAllCopyFolders,
  listNames,
  NEWLINE,
  removeTemporaryFiles,
  splitLines,
  statIfExists,
  toUtf8,
  tryFiles,
} from '@mootbook/node'
import { GNOSIS_DIR, GNOSIS_LOG, OWN_LOG } from './format.js'
import { listGnosisCaches } from './gnosis.js'
import { keepGnosisRead } from './left-behind.js'

/** A line that still holds what was written in or about the purged entry `key`. */
interface PurgedText {
  file: string
  line: number
  key: string
}

/** Returns the keys, among these, whose text the line holds. A Gnosis line or a damaged one does if it names the entry. */
function findOnLine(value: unknown, line: Buffer, keys: ReadonlySet<string>): string[] {
  // A signed event may wrap an imported one.
  const event = isObject(value) && 'sig' in value && isObject(value.event) ? value.event : value
  if (!eventFault(event)) return findUnerased(event as MemoryEvent, keys)
  // A safety copy's note of a removed Gnosis line has no text.
  if (isObject(value) && 'removed_at' in value) return []
  const named = line.toString().matchAll(/"(?:id|entry|key)"\s*:\s*"([^"]+)"/g)
  return [...named].flatMap(([, key = '']) => (keys.has(key) ? key : []))
}

/** Blanks these entries' text in events, and deletes their Gnosis lines and damaged lines. */
function eraseLines(keys: ReadonlySet<string>): LineEditor {
  return (value, line) => {
    // A write that was killed and then tried again left its text under another id, so every half line goes.
    if (value === undefined && isCutShort(line)) return null
    const found = findOnLine(value, line, keys)
    if (found.length === 0) return undefined
    return eventFault(value) ? null : found.reduce(eraseFrom, value as MemoryEvent)
  }
}

/** Finds the lines of a file that hold text of these entries, and whether it has half a line. */
export function searchFile(
  { name, path }: FileName,
  keys: ReadonlySet<string>,
): { found: PurgedText[]; hasHalfLine: boolean } {
  const bytes = withFile('read', name, () => toUtf8(readFileSync(path)))
  const wanted = [...keys].filter((key) => bytes.includes(key))
  const found: PurgedText[] = []
  let hasHalfLine = false
  let line = 0
  for (const text of splitLines(bytes)) {
    line++
    // A line that ends in a brace and a line end is whole, which saves looking through it.
    if (!text.subarray(-3).includes('}') || text.at(-1) !== NEWLINE) hasHalfLine ||= isCutShort(text)
    if (!wanted.some((key) => text.includes(key))) continue
    const [key] = findOnLine(parseValue(text), text, keys)
    if (key !== undefined) found.push({ file: name, line, key })
  }
  return { found, hasHalfLine }
}

/** Returns the folders in which this KB has files, or may have left some in a migration. */
function listKbFolders({ dir, layout }: Log): { plain: string[]; signed: string } {
  return {
    plain: dir === OWN_LOG || layout.records ? [dir, GNOSIS_LOG, GNOSIS_DIR] : [dir],
    signed: dir === OWN_LOG ? '.moot/claims' : `${dir}/claims`,
  }
}

/** Also lists the backups that a merge tool or an editor leaves beside a file. */
function listLogFiles(folder: FileName): FileName[] {
  return listNames(folder.path)
    .map((name) => ({ name, path: join(folder.path, name) }))
    .filter(({ name, path }) => name.includes('.jsonl') && statIfExists(path)?.isFile())
    .map(({ name, path }) => ({ name: `${folder.name}/${name}`, path }))
}

/** Each segment that had the text also gains `added`. Returns what went wrong with each file that could not be erased. */
function eraseFolder(folder: FileName, keys: ReadonlySet<string>, added: readonly object[] = []): string[] {
  const files = listLogFiles(folder)
  if (files.length > 0) tryFiles(() => removeTemporaryFiles(folder.path))
  return files.flatMap((file) => {
    try {
      const { found, hasHalfLine } = searchFile(file, keys)
      const isSegment = found.length > 0 && !file.path.endsWith('entries.jsonl')
      if (found.length > 0 || hasHalfLine)
        Batch.run((batch) => batch.rewrite(file, eraseLines(keys), isSegment ? added : []))
      return []
    } catch (error) {
      return statIfExists(file.path) ? messageOf(error) : []
    }
  })
}

/**
 * Erases purged text from what lies outside the working tree: every worktree's safety copies, indexes that
 * nothing will use again or that began as copies, and that of `gn`. Returns what went wrong with each safety copy
 * that still has it.
 */
export function eraseOutside(
  log: Log,
  redactions: readonly MemoryEvent[],
  keys: ReadonlySet<string> = new Set(redactions.flatMap(keysOf)),
): string[] {
  const { root, indexDir } = log
  const { plain, signed } = listKbFolders(log)
  dropIndexes(dirname(indexDir), (source) => !statIfExists(source.root))
  // An index that was copied from this one may never see the entry or its purge, and still have the text.
  dropIndexes(
    dirname(indexDir),
    ({ isCopy, logDir }) => isCopy === true && [log.dir, signed].includes(logDir),
  )
  dropScratchIndexes(root, dirname(indexDir))
  for (const dir of plain.includes(GNOSIS_DIR) ? listGnosisCaches(root) : [])
    for (const suffix of ['', '-wal', '-shm'])
      tryFiles(() => rmSync(join(dir, `index.db${suffix}`), { force: true }))

  const repository = findRepository(root)
  return (repository ? listAllCopyFolders(repository, root) : []).flatMap(({ path, owner }) => {
    const inCopy = (dir: string): FileName => ({ name: join(path, dir), path: join(path, dir) })
    // A signed event cannot be changed, so its copy is deleted once the user has deleted its folder.
    for (const file of owner === 'this' && !statIfExists(join(root, signed))
      ? listLogFiles(inCopy(signed))
      : [])
      if (searchFile(file, keys).found.length > 0) tryFiles(() => rmSync(file.path))
    // Another worktree may not have the redaction, and would show a blank entry if it came to need this copy.
    return plain.flatMap((dir) => eraseFolder(inCopy(dir), keys, owner === 'this' ? [] : redactions))
  })
}

/** Erases the copies that the index does not know of, once a purge is stored. Throws if one remains. */
function finishPurge(log: Log, keys: ReadonlySet<string>, redactions: readonly MemoryEvent[]): void {
  const { root, indexDir, layout } = log
  const { plain, signed } = listKbFolders(log)
  const markRead = plain.includes(GNOSIS_DIR) ? keepGnosisRead(root) : undefined
  const problems = plain.map((dir) => layout.file(dir)).flatMap((folder) => eraseFolder(folder, keys))
  markRead?.()

  problems.push(...eraseOutside(log, redactions, keys))
  dropIndex(root, signed, dirname(indexDir))
  const [copy] = listLogFiles(layout.file(signed)).flatMap((file) => searchFile(file, keys).found)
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

export function planErasure(log: Log, { erase, events }: Change): Erasure {
  const keys = new Set(erase)
  const redactions = events.filter(({ type }) => type === 'redact')
  return { editLine: eraseLines(keys), finish: () => finishPurge(log, keys, redactions) }
}

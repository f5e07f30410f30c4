import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { eraseFrom, eventFault, keysOf, type MemoryEvent } from '@mootbook/core'
import { isObject } from '@mootbook/core/driver'
import { listNames, withFile } from '../fs-errors.js'
import { GNOSIS_FILE, GNOSIS_LOG, type Layout, type LogFile, OWN_LOG, statIfThere } from '../layout.js'
import type { LineEditor, Target } from '../log/batch.js'
import { isCutShort, parseLine } from '../log/line.js'
import { linesIn } from '../log/scan.js'
import { asUtf8, chunksOf, linesOf, withLogFile } from '../log/source.js'

/** A line that still holds what was written in or about the purged entry `key`. */
interface PurgedText {
  file: string
  line: number
  key: string
}

/** The `redact` events in these files. It parses only the blocks that have the word, and needs no index. */
export function findRedactions(files: readonly Pick<LogFile, 'name' | 'path' | 'content'>[]): MemoryEvent[] {
  return files.flatMap((file) =>
    withFile('read', file.name, () => {
      if (file.name === GNOSIS_FILE || !statIfThere(file.path)) return []
      return withLogFile(file, (source) => {
        const found: MemoryEvent[] = []
        for (const { bytes } of chunksOf(source, 0))
          for (const line of bytes?.includes('"redact"') ? linesIn(file.name, bytes) : [])
            if (
              'value' in line &&
              isObject(line.value) &&
              line.value.type === 'redact' &&
              !eventFault(line.value)
            )
              found.push(line.value as unknown as MemoryEvent)
        return found
      })
    }),
  )
}

/** The keys, among these, of the entries whose text the event still holds. */
export function findUnerased(event: MemoryEvent, keys: ReadonlySet<string>): string[] {
  if (keys.size === 0 || event.type === 'redact') return []
  const size = (each: MemoryEvent): number => JSON.stringify(each).length
  return keysOf(event).filter((key) => keys.has(key) && size(eraseFrom(event, key)) < size(event))
}

/** As `findUnerased`, for any line. A Gnosis line or a damaged one holds text if it names the entry. */
function findOnLine(value: unknown, line: Buffer, keys: ReadonlySet<string>): string[] {
  // A signed event may wrap an imported one.
  const event = isObject(value) && 'sig' in value && isObject(value.event) ? value.event : value
  if (!eventFault(event)) return findUnerased(event as MemoryEvent, keys)
  if (isObject(value) && 'removed_at' in value) return []
  const named = line.toString().matchAll(/"(?:id|entry|key)"\s*:\s*"([^"]+)"/g)
  return [...named].flatMap(([, key = '']) => (keys.has(key) ? key : []))
}

/** Erases these entries from events, and deletes their other lines. */
export function eraseLines(keys: ReadonlySet<string>): LineEditor {
  return (value, line) => {
    // A write that was killed and then tried again left its text under another id, so every half line goes.
    if (value === undefined && isCutShort(line)) return null
    const found = findOnLine(value, line, keys)
    if (found.length === 0) return undefined
    return eventFault(value) ? null : found.reduce(eraseFrom, value as MemoryEvent)
  }
}

/** The lines of a file that hold text of these entries, and whether it has half a line. */
export function searchFile(
  { name, path }: Target,
  keys: ReadonlySet<string>,
): { found: PurgedText[]; hasHalfLine: boolean } {
  const bytes = withFile('read', name, () => asUtf8(readFileSync(path)))
  const wanted = [...keys].filter((key) => bytes.includes(key))
  const found: PurgedText[] = []
  let hasHalfLine = false
  let line = 0
  for (const text of linesOf(bytes)) {
    line++
    // A whole line ends in a brace, but for the last one, which has no line end to tell by.
    if (!text.subarray(-3).includes('}') || text.at(-1) !== 0x0a) hasHalfLine ||= isCutShort(text)
    if (!wanted.some((key) => text.includes(key))) continue
    const parsed = parseLine(text)
    const [key] = findOnLine(parsed && 'value' in parsed ? parsed.value : undefined, text, keys)
    if (key !== undefined) found.push({ file: name, line, key })
  }
  return { found, hasHalfLine }
}

/** The folders in which this KB has files, or may have left some in a migration. */
export function listKbFolders({ ownLog, segmentDirs }: Layout): { plain: string[]; signed: string } {
  const hasGnosis = ownLog === OWN_LOG || segmentDirs.includes(GNOSIS_LOG)
  return {
    plain: hasGnosis ? [ownLog, GNOSIS_LOG, '.gnosis'] : [ownLog],
    signed: ownLog === OWN_LOG ? '.moot/claims' : `${ownLog}/claims`,
  }
}

/** Also the backups that a merge tool or an editor leaves beside a file. `locate` gives a folder's path. */
export function listLogFiles(dirs: readonly string[], locate: (dir: string) => string): Target[] {
  return dirs.flatMap((dir) => {
    const path = locate(dir)
    return listNames(path)
      .filter((name) => name.includes('.jsonl') && statIfThere(join(path, name))?.isFile())
      .map((name) => ({ name: `${dir}/${name}`, path: join(path, name) }))
  })
}

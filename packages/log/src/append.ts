import { dirname } from 'node:path'
import { type Change, MootError } from '@mootbook/core'
import { filesHolding, revisionOf } from './cache/lookups.js'
import type { Tables } from './cache/tables.js'
import { withFile } from './fs-errors.js'
import { gitStateOf } from './git/state.js'
import { saveRecords } from './gnosis/save.js'
import { GNOSIS_FILE, type Layout, type LogFile, stampOf, statIfThere } from './layout.js'
import { Batch, type Target } from './log/batch.js'
import { removeLeftovers } from './log/replacement.js'
import { nextSegment, type OpenSegment, SMALL_BYTES } from './log/segment.js'
import { eraseLines } from './purge/find.js'

export interface Appended {
  segment: OpenSegment
  /** The files that only grew, as they are now. */
  grown: LogFile[]
  smallSegments: number
}

function lastSegment(tables: Tables): OpenSegment | undefined {
  const [json] = tables.column<string>("SELECT json FROM state WHERE name = 'segment'")
  return json === undefined ? undefined : JSON.parse(json)
}

export function rememberSegment(tables: Tables, segment: OpenSegment): void {
  tables.run("INSERT OR REPLACE INTO state VALUES ('segment', ?)", JSON.stringify(segment))
}

/** Puts a change on disk, whole or not at all. The caller holds the lock, and the index matches `files`. */
export function appendToLog(
  tables: Tables,
  layout: Layout,
  files: readonly LogFile[],
  change: Change,
): Appended {
  if (change.expected.some(({ key, revision }) => revisionOf(tables, key) !== revision)) {
    throw new MootError('CONFLICT', 'The entry has changed since it was read.')
  }
  const target = (name: string): Target => ({ name, path: layout.locate(name) })
  const hasLine = (key: string): boolean => filesHolding(tables, key).includes(GNOSIS_FILE)
  const toErase = new Set(change.erase.flatMap((key) => filesHolding(tables, key)))
  toErase.delete(GNOSIS_FILE)
  const git = withFile('read', 'the state of git', () => gitStateOf(layout.root))
  const segmentAfter = (last?: OpenSegment): Target =>
    target(nextSegment(layout.segmentDir(), last, git.stamp, files))
  let segment = segmentAfter(toErase.size > 0 ? undefined : lastSegment(tables))
  if (change.erase.length > 0) {
    for (const dir of new Set(files.map(({ path }) => dirname(path))))
      withFile('write', dir, () => removeLeftovers(dir))
  }

  Batch.run((batch) => {
    // New Gnosis lines go first: after a crash, a line without its event is still a whole entry.
    if (change.records.length > 0) saveRecords(batch, layout.locate(GNOSIS_FILE), change.records, hasLine)
    for (const name of toErase) batch.rewrite(target(name), eraseLines(new Set(change.erase)))
    // A purge or git may take the segment away under us. Repeats of an event do no harm.
    const isOpen = files.some(({ name }) => name === segment.name)
    if (change.events.length === 0 || batch.append(segment, change.events, isOpen)) return
    segment = segmentAfter()
    batch.append(segment, change.events)
  })

  const touched = change.records.length > 0 ? [segment, target(GNOSIS_FILE)] : [segment]
  const grown = touched.flatMap((file): LogFile[] => {
    const stats = statIfThere(file.path)
    const before = files.find(({ name }) => name === file.name)
    const sameFile = stats && (!before || before.stamp.startsWith(`${stats.ino} `))
    return sameFile ? [{ ...file, size: stats.size, stamp: stampOf(stats) }] : []
  })
  const stamp = grown.find(({ name }) => name === segment.name)?.stamp ?? ''
  return {
    segment: { name: segment.name, stamp, git: git.stamp },
    grown,
    smallSegments: files.filter(({ size }) => size < SMALL_BYTES).length,
  }
}

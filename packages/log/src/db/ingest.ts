// Brings the index up to date with the files, parsing only the parts that differ from what it has read.
import {
  digest,
  eraseFrom,
  eventFault,
  type ForeignRecord,
  keysOf,
  type MemoryEvent,
  newerVersionOf,
  type Progress,
} from '@mootbook/core'
import { type Chunk, errorCode, NEWLINE, readChunks, type Source, sha256, splitLines } from '@mootbook/node'
import type { Database } from '@mootbook/node/sqlite'
import { hasReliableStamp, stampFile, sumStamps } from '../folder.js'
import { type Layout, type LogFile, type RecordFormat, withFile } from '../layout.js'
import { findRedactions, findUnerased, isTorn, parseLogLine, TOO_LONG, withSource } from '../lines.js'
import { MAX_LINES_NAMED } from '../warnings.js'
import { RebuildNeeded, SORTED_INDEXES } from './connection.js'
import { EntryWriter, fillGaps, type Items, type LogExtension, NO_ENTRY } from './entries.js'

/** How many entries are folded at a time, which bounds memory. */
const FOLD_BATCH = 250
/** How many entries' labels are sorted at a time. In a longer sort, waiting processes would take us for hung. */
const LABEL_BATCH = 100_000
const MAX_FILTER_BYTES: number = 2 ** 24

/** How the files on disk differ from those that the index has read. */
export interface FileChanges {
  changed: LogFile[]
  gone: string[]
  /** True if we have just appended to the changed files under the lock, so that their earlier bytes need no check. */
  onlyAppended?: boolean
}

interface IngestOptions {
  layout: Layout
  extension?: LogExtension
  onProgress?: (progress: Progress) => void
  /** Called when a new index starts to be filled, with the log's `redact` events. */
  onBuild(redactions: MemoryEvent[]): void
}

interface ChunkRow {
  id: number
  start: number
  end: number
  last_line: number
  hash: Uint8Array | null
}

/** Where the reading of a changed file must start. */
interface Unread {
  file: LogFile
  fileId: number
  start: number
  linesBefore: number
  bytes: number
}

export function findFileChanges(tables: Database, files: readonly LogFile[]): FileChanges | undefined {
  const known = tables.one<{ count: number; sum: number }>(
    'SELECT count(*) AS count, total(stamp) AS sum FROM files',
  )
  if (known?.count === files.length && known.sum === sumStamps(files)) return undefined
  const rows = tables.all<{ name: string; stamp: number }>('SELECT name, stamp FROM files')
  const read = new Map(rows.map(({ name, stamp }) => [name, stamp]))
  const changed = files.filter(({ name, stamp }) => read.get(name) !== stamp)
  for (const { name } of files) read.delete(name)
  return changed.length > 0 || read.size > 0 ? { changed, gone: [...read.keys()] } : undefined
}

/** One update of the index. It must run under the write lock. */
export class Ingest {
  private readonly tables: Database
  private readonly options: IngestOptions
  private readonly writer: EntryWriter
  /** Keys that gained items. */
  private readonly gained: Set<string> = new Set()
  /** Keys that lost items. They are folded last, since most get the same items back. */
  private readonly lost: Set<string> = new Set()
  /** The keys of the purged entries, whose text must not enter the index. */
  private purged: Set<string> = new Set()
  private firstBuild: FirstBuild | undefined

  constructor(tables: Database, options: IngestOptions) {
    this.tables = tables
    this.options = options
    this.writer = new EntryWriter(tables, options.extension)
  }

  apply({ changed, gone, onlyAppended = false }: FileChanges): void {
    const { tables } = this
    const { layout, extension, onProgress } = this.options
    const isNew = this.readPurged(changed)
    for (const name of gone) this.dropFile(name)
    const unread = changed.flatMap(
      (file) => this.open(file, (source) => this.dropChanged(file, source, onlyAppended)) ?? [],
    )
    const total = unread.reduce((sum, { bytes }) => sum + bytes, 0)
    if (total > 0 && !tables.one('SELECT 1 FROM items UNION ALL SELECT 1 FROM entries LIMIT 1'))
      this.firstBuild = new FirstBuild(tables, this.writer, total)

    let done = 0
    for (const { file, fileId, start, linesBefore } of unread) {
      this.open(file, (source) => {
        let lastLine = linesBefore
        for (const chunk of readChunks(source, start)) {
          lastLine = this.addChunk(file, fileId, chunk, lastLine)
          if (this.firstBuild) this.firstBuild.flush()
          else if (this.gained.size >= FOLD_BATCH) this.refold(this.gained)
          done += chunk.end - chunk.start
          if (done < total) onProgress?.({ done, total })
        }
      })
    }

    this.checkPurged(isNew)
    this.firstBuild?.finish()
    for (const key of extension?.settle(tables) ?? []) this.gained.add(key)
    this.refold(this.gained)
    this.refold(this.lost)
    // The second round records that the events which the placeholders name have been looked for too.
    for (let round = 0; round < 2; round++) this.refold(fillGaps(tables, layout, extension))
    this.writer.words.flush()
    onProgress?.({ done: total, total })
  }

  /** Returns whether the index is new. A new one learns what is purged first, by a quick pass over the files. */
  private readPurged(files: readonly LogFile[]): boolean {
    const { layout, extension, onBuild } = this.options
    const [json] = this.tables.column<string>("SELECT json FROM state WHERE name = 'purged'")
    if (json !== undefined) {
      this.purged = new Set(JSON.parse(json))
      return false
    }
    const redactions = extension
      ? []
      : findRedactions(files.filter(({ name }) => name !== layout.records?.name))
    this.purged = new Set(redactions.flatMap(keysOf))
    onBuild(redactions)
    return true
  }

  /**
   * Rebuilds the index if the set of purged entries has changed. A newly purged text would linger in free pages, the
   * WAL and the word lists. And if a purge has gone, as on an older branch, its text must be indexed after all.
   */
  private checkPurged(isNew: boolean): void {
    const keys = this.tables.column<string>('SELECT DISTINCT key FROM redactions')
    if (isNew) {
      const json = JSON.stringify([...new Set([...keys, ...this.purged])])
      this.tables.run("INSERT INTO state VALUES ('purged', ?)", json)
    } else if (keys.length !== this.purged.size || keys.some((key) => !this.purged.has(key)))
      throw new RebuildNeeded('it holds purged text')
  }

  /** A checkout can take a file away at any moment. The file is then dropped, and undefined is returned. */
  private open<Result>(file: LogFile, work: (source: Source) => Result): Result | undefined {
    return withFile('read', file.name, () => {
      try {
        return withSource(file, work)
      } catch (error) {
        if (errorCode(error) !== 'ENOENT') throw error
        this.dropFile(file.name)
        return undefined
      }
    })
  }

  private dropFile(name: string): void {
    const sql = 'SELECT chunks.id FROM chunks JOIN files ON files.id = file WHERE name = ?'
    for (const chunk of this.tables.column<number>(sql, name)) this.dropChunk(chunk)
    this.tables.run('DELETE FROM files WHERE name = ?', name)
  }

  /** Drops the file's first chunk that differs, and all after it. */
  private dropChanged(file: LogFile, source: Source, onlyAppended: boolean): Unread {
    // The stamp is from before the reading, so a change during it shows next time.
    const stamp = onlyAppended || hasReliableStamp(source.stats) ? stampFile(file.name, source.stats) : 0
    const [fileId = 0] = this.tables.column<number>(
      'INSERT INTO files (name, stamp) VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET stamp = excluded.stamp RETURNING id',
      file.name,
      file.content ? file.stamp : stamp,
    )
    const chunks = this.tables
      .all<ChunkRow>(
        `SELECT * FROM chunks WHERE file = ? ORDER BY start DESC ${onlyAppended ? 'LIMIT 2' : ''}`,
        fileId,
      )
      .reverse()
    const differs = ({ start, end, hash }: ChunkRow): boolean => {
      if (onlyAppended) return end === chunks.at(-1)?.end && hash === null
      return hash === null || !sha256(source.read(start, end)).equals(hash)
    }
    const first = chunks.findIndex(differs)
    for (const { id } of first < 0 ? [] : chunks.splice(first)) this.dropChunk(id)
    const { end: start = 0, last_line: linesBefore = 0 } = chunks.at(-1) ?? {}
    return { file, fileId, start, linesBefore, bytes: source.size - start }
  }

  private dropChunk(chunk: number): void {
    const { tables } = this
    for (const key of tables.column<string>('DELETE FROM items WHERE chunk = ? RETURNING key', chunk))
      this.lost.add(key)
    this.options.extension?.drop(tables, chunk)
    for (const table of ['faults', 'redactions', 'newer'])
      tables.run(`DELETE FROM ${table} WHERE chunk = ?`, chunk)
    tables.run('DELETE FROM chunks WHERE id = ?', chunk)
  }

  /** Returns the number of the chunk's last line. */
  private addChunk(
    { name }: LogFile,
    fileId: number,
    { start, end, bytes }: Chunk,
    linesBefore: number,
  ): number {
    const { tables } = this
    const { records } = this.options.layout
    const format = records?.name === name ? records : undefined
    const lines = bytes ? [...splitLines(bytes)] : [null]
    // An unfinished line gets no hash, so that it is read again once the file grows.
    const hash = bytes?.at(-1) === NEWLINE ? sha256(bytes) : null
    const lastLine = linesBefore + lines.length
    const chunk = tables.run(
      'INSERT INTO chunks VALUES (NULL, ?, ?, ?, ?, ?)',
      fileId,
      start,
      end,
      lastLine,
      hash,
    )
    let faults = 0
    for (const [at, text] of lines.entries()) {
      const line = text ? parseLogLine(text) : { fault: TOO_LONG }
      if (!line) continue
      const number = linesBefore + at + 1
      let fault: string | undefined
      if ('fault' in line) fault = line.fault
      else fault = format ? this.addRecord(chunk, line.value, format) : this.addEvent(chunk, number, line)
      if (fault === undefined || ++faults > MAX_LINES_NAMED) continue
      // Another program may fail on half a line, so in its file that is real damage.
      const torn = !format && text !== null && isTorn(text)
      tables.run('INSERT INTO faults VALUES (?, ?, ?, ?, 1)', chunk, number, fault, Number(torn))
    }
    if (faults > MAX_LINES_NAMED) {
      const sql =
        'UPDATE faults SET count = ? WHERE chunk = ? AND line = (SELECT max(line) FROM faults WHERE chunk = ?)'
      tables.run(sql, 1 + faults - MAX_LINES_NAMED, chunk, chunk)
    }
    return lastLine
  }

  /** Returns why the line is bad, if it is. */
  private addRecord(chunk: number, value: unknown, format: RecordFormat): string | undefined {
    const parsed = format.parse(value)
    if ('fault' in parsed) return parsed.fault
    const record = this.purged.has(parsed.key) ? { ...parsed, topics: [], text: '', related: [] } : parsed
    const json = JSON.stringify(record)
    this.tables.run('INSERT INTO items VALUES (?, ?, 1, ?, ?)', chunk, record.key, json, digest(json))
    if (!this.firstBuild?.take(record.key, { record })) this.gained.add(record.key)
    return undefined
  }

  /** Returns why the line is bad, if it is. */
  private addEvent(
    chunk: number,
    number: number,
    line: { json: string; value: unknown },
  ): string | undefined {
    const { tables } = this
    const { extension } = this.options
    const newer = newerVersionOf(line.value)
    if (newer) {
      tables.run('INSERT OR IGNORE INTO newer VALUES (?, ?, ?)', chunk, number, newer)
      return undefined
    }
    const stored = line.value as MemoryEvent
    const fault = eventFault(stored) ?? extension?.add(tables, stored, chunk)
    if (fault) return fault
    const event = findUnerased(stored, this.purged).reduce(eraseFrom, stored)
    const json = event === stored ? line.json : JSON.stringify(event)
    const keys = (extension?.keysOf ?? keysOf)(event)
    for (const key of keys.length > 0 ? keys : [NO_ENTRY])
      tables.run('INSERT INTO items VALUES (?, ?, 0, ?, ?)', chunk, key, json, digest(json))
    for (const key of keys) {
      if (!extension && event.type === 'redact')
        tables.run('INSERT OR IGNORE INTO redactions VALUES (?, ?)', chunk, key)
      if (!this.firstBuild?.take(key, { event })) this.gained.add(key)
    }
    return undefined
  }

  /** Folds these entries again, and empties the set. */
  private refold(pending: Set<string>): void {
    const keys = [...pending]
    for (let start = 0; start < keys.length; start += FOLD_BATCH)
      this.writer.refold(keys.slice(start, start + FOLD_BATCH))
    for (const key of keys) this.lost.delete(key)
    pending.clear()
  }
}

/**
 * The quick way to fill an empty index. Most entries are a single item, which is folded as it is read, with nothing
 * looked up. The B-trees of random keys are built at the end, by sorting.
 */
class FirstBuild {
  private readonly tables: Database
  private readonly writer: EntryWriter
  /** A bit for the hash of each key that was seen. If two keys share one, the second is folded the usual way. */
  private readonly seen: Uint8Array
  private readonly pendingKeys: Set<string> = new Set()
  private pending: Items = { events: [], records: [] }

  constructor(tables: Database, writer: EntryWriter, bytes: number) {
    this.tables = tables
    this.writer = writer
    this.seen = new Uint8Array(Math.min(MAX_FILTER_BYTES, 1024 + Math.ceil(bytes / 32)))
    for (const name of Object.keys(SORTED_INDEXES)) tables.run(`DROP INDEX ${name}`)
  }

  /** Keeps an item for the next flush, if it can start an entry and all earlier items of its key are kept too. */
  take(key: string, item: { event: MemoryEvent } | { record: ForeignRecord }): boolean {
    const startsEntry = 'record' in item || item.event.type === 'write' || item.event.type === 'record'
    if (this.markSeen(key) && startsEntry) this.pendingKeys.add(key)
    if (!startsEntry || !this.pendingKeys.has(key)) return false
    if ('record' in item) this.pending.records.push(item.record)
    else this.pending.events.push(item.event)
    return true
  }

  flush(): void {
    this.writer.addFirst(this.pending)
    this.pending = { events: [], records: [] }
    this.pendingKeys.clear()
  }

  /** After this the index can be used as any other. */
  finish(): void {
    const { tables } = this
    for (const sql of Object.values(SORTED_INDEXES)) tables.run(sql)
    tables.run('INSERT OR REPLACE INTO stems SELECT term, doc FROM vocabulary')
    const [last = 0] = tables.column<number>('SELECT max(id) FROM entries')
    for (let done = 0; done < last; done += LABEL_BATCH) {
      tables.run(
        `INSERT OR IGNORE INTO labels SELECT value, entry FROM indexed, json_each(indexed.labels)
         WHERE entry > ? AND entry <= ? ORDER BY value, entry`,
        done,
        done + LABEL_BATCH,
      )
    }
  }

  /** Returns whether the key is new. It may wrongly say no, but never yes. */
  private markSeen(key: string): boolean {
    let hash = 0x811c9dc5
    for (let at = 0; at < key.length; at++) hash = Math.imul(hash ^ key.charCodeAt(at), 0x01000193)
    const place = (hash >>> 3) % this.seen.length
    const [byte, bit] = [this.seen[place] ?? 0, 1 << (hash & 7)]
    this.seen[place] = byte | bit
    return (byte & bit) === 0
  }
}

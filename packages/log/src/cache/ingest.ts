import type { Stats } from 'node:fs'
import {
  digest,
  eraseFrom,
  eventFault,
  keysOf,
  type MemoryEvent,
  newerVersionOf,
  type Progress,
} from '@mootbook/core'
import { sha256Of } from '@mootbook/node'
import type { LogExtension } from '../extension.js'
import { codeOf, withFile } from '../fs-errors.js'
import { fromGnosis } from '../gnosis/record.js'
import { GNOSIS_FILE, type Layout, type LogFile, stampOf } from '../layout.js'
import { isTorn, type Line, parseLine } from '../log/line.js'
import { type Chunk, chunksOf, linesOf, NEWLINE, type Source, TOO_LONG, withLogFile } from '../log/source.js'
import { findRedactions, findUnerased } from '../purge/find.js'
import type { Drift } from './drift.js'
import { FirstBuild } from './first-build.js'
import { fillGaps } from './gaps.js'
import { NO_ENTRY, Projection } from './projection.js'
import { IndexUnfit, type Tables } from './tables.js'

/** Entries folded at a time, which bounds memory. */
const BATCH = 250

interface ChunkRow {
  id: number
  start: number
  end: number
  last_line: number
  hash: Uint8Array | null
}

export interface IngestOptions {
  layout: Layout
  extension?: LogExtension
  /** Files that we have just appended to, under the lock: their earlier bytes need no check. */
  appended?: readonly string[]
  onProgress?: (progress: Progress) => void
  /** Called when a new index starts to be filled, with the log's `redact` events. */
  onBuild?(redactions: MemoryEvent[]): void
}

/** A file changed within one tick of the clock can change again under the same stamp. */
function isSettled({ ctimeMs }: Stats): boolean {
  const tickMs = ctimeMs % 1000 === 0 ? 2000 : 20
  return Math.abs(Date.now() - ctimeMs) > tickMs
}

/** Brings the index up to date, parsing only the parts of files that differ from what it has read. */
export class Ingest {
  private readonly tables: Tables
  private readonly options: IngestOptions
  private readonly projection: Projection
  /** Keys that gained items. */
  private readonly gained: Set<string> = new Set()
  /** Keys that lost items. They wait to the end, since most get the same items back. */
  private readonly lost: Set<string> = new Set()
  /** The keys of the purged entries, whose text must not enter the index. */
  private purged: Set<string> = new Set()
  private first: FirstBuild | undefined

  constructor(tables: Tables, options: IngestOptions) {
    this.tables = tables
    this.options = options
    this.projection = new Projection(tables, options.extension)
  }

  /** Must run under the write lock. */
  apply({ changed, gone }: Drift): void {
    const isNew = this.readPurged(changed)
    for (const name of gone) this.forget(name)
    const work = changed.flatMap(
      (file) => this.open(file, (source) => this.keepUnchanged(file, source)) ?? [],
    )
    const progress = { done: 0, total: work.reduce((sum, { size, start }) => sum + size - start, 0) }
    if (progress.total > 0 && FirstBuild.suits(this.tables))
      this.first = new FirstBuild(this.tables, this.projection, progress.total)
    for (const { file, id, start, line } of work) {
      this.open(file, (source) => {
        let lastLine = line
        for (const chunk of chunksOf(source, start)) {
          lastLine = this.addChunk(file, id, chunk, lastLine)
          if (this.first) this.first.flush()
          else if (this.gained.size >= BATCH) this.project(this.gained)
          progress.done = Math.min(progress.total, progress.done + chunk.end - chunk.start)
          if (progress.done < progress.total) this.options.onProgress?.({ ...progress })
        }
      })
    }
    this.checkPurged(isNew)
    this.first?.finish()
    for (const key of this.options.extension?.settle(this.tables) ?? []) this.gained.add(key)
    this.project(this.gained)
    this.project(this.lost)
    // A second round records that what the placeholders name in turn has been looked for.
    for (let round = 0; round < 2; round++)
      this.project(new Set(fillGaps(this.tables, this.options.layout, this.options.extension)))
    this.projection.words.flush()
    this.options.onProgress?.({ done: progress.total, total: progress.total })
  }

  /** Returns whether the index is new. It then learns what is purged first, by a quick pass over the files. */
  private readPurged(files: readonly LogFile[]): boolean {
    const [json] = this.tables.column<string>("SELECT json FROM state WHERE name = 'purged'")
    // A store that builds on the log cannot erase, and has its own rule for which events count.
    const redactions = json !== undefined || this.options.extension ? [] : findRedactions(files)
    this.purged = new Set(json === undefined ? redactions.flatMap(keysOf) : JSON.parse(json))
    if (json === undefined) this.options.onBuild?.(redactions)
    return json === undefined
  }

  /**
   * Text lingers in free pages, the WAL and the word lists, so a purge that arrives costs the whole index. So does
   * one that goes, as on an older branch, because the text must then be read after all.
   */
  private checkPurged(isNew: boolean): void {
    const keys = this.tables.column<string>('SELECT DISTINCT key FROM redactions')
    if (isNew) {
      const json = JSON.stringify([...new Set([...keys, ...this.purged])])
      this.tables.run("INSERT INTO state VALUES ('purged', ?)", json)
    } else if (keys.length !== this.purged.size || keys.some((key) => !this.purged.has(key)))
      throw new IndexUnfit('it holds purged text')
  }

  /** A checkout can take a file away at any moment; it is then simply gone. */
  private open<Result>(file: LogFile, work: (source: Source) => Result): Result | undefined {
    return withFile('read', file.name, () => {
      try {
        return withLogFile(file, work)
      } catch (error) {
        if (codeOf(error) !== 'ENOENT') throw error
        this.forget(file.name)
        return undefined
      }
    })
  }

  private chunksOfFile(name: string): ChunkRow[] {
    return this.tables.all(
      'SELECT chunks.* FROM chunks JOIN files ON files.id = file WHERE name = ? ORDER BY start',
      name,
    )
  }

  private forget(name: string): void {
    for (const chunk of this.chunksOfFile(name)) this.dropChunk(chunk)
    this.tables.run('DELETE FROM files WHERE name = ?', name)
  }

  /** Drops all from the first chunk that differs, and says where reading must start. */
  private keepUnchanged(
    file: LogFile,
    source: Source,
  ): { file: LogFile; id: number; size: number; start: number; line: number } {
    const appended = this.options.appended?.includes(file.name) === true
    // The stamp is from before the reading, so a change during it shows next time.
    const read = appended || isSettled(source.stats) ? stampOf(source.stats) : ''
    const stamp = file.content ? file.stamp : read
    const [id = 0] = this.tables.column<number>(
      'INSERT INTO files (name, stamp) VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET stamp = excluded.stamp RETURNING id',
      file.name,
      stamp,
    )
    const chunks = appended
      ? this.tables
          .all<ChunkRow>('SELECT * FROM chunks WHERE file = ? ORDER BY start DESC LIMIT 2', id)
          .reverse()
      : this.chunksOfFile(file.name)
    const differs = ({ start, end, hash }: ChunkRow): boolean => {
      if (appended) return end === chunks.at(-1)?.end && hash === null
      return hash === null || !sha256Of(source.read(start, end)).equals(hash)
    }
    const first = chunks.findIndex(differs)
    for (const chunk of first < 0 ? [] : chunks.splice(first)) this.dropChunk(chunk)
    return {
      file,
      id,
      size: source.size,
      start: chunks.at(-1)?.end ?? 0,
      line: chunks.at(-1)?.last_line ?? 0,
    }
  }

  private dropChunk({ id }: ChunkRow): void {
    for (const key of this.tables.column<string>('DELETE FROM items WHERE chunk = ? RETURNING key', id))
      this.lost.add(key)
    this.options.extension?.drop(this.tables, id)
    this.tables.run('DELETE FROM faults WHERE chunk = ?', id)
    this.tables.run('DELETE FROM redactions WHERE chunk = ?', id)
    this.tables.run('DELETE FROM newer WHERE chunk = ?', id)
    this.tables.run('DELETE FROM chunks WHERE id = ?', id)
  }

  /** Returns the number of the chunk's last line. */
  private addChunk(
    { name }: LogFile,
    file: number,
    { start, end, bytes }: Chunk,
    linesBefore: number,
  ): number {
    const lines = bytes ? [...linesOf(bytes)] : [null]
    // An unfinished line gets no hash, so that it is read again once the file grows.
    const hash = bytes?.at(-1) === NEWLINE ? sha256Of(bytes) : null
    const lastLine = linesBefore + lines.length
    const chunk = this.tables.run(
      'INSERT INTO chunks VALUES (NULL, ?, ?, ?, ?, ?)',
      file,
      start,
      end,
      lastLine,
      hash,
    )
    const isRecord = name === GNOSIS_FILE
    for (const [index, text] of lines.entries()) {
      const line = text ? parseLine(text) : { fault: TOO_LONG }
      const number = linesBefore + index + 1
      const newer = !isRecord && line && 'value' in line && newerVersionOf(line.value)
      const fault = newer ? undefined : this.addLine(chunk, line, isRecord)
      if (newer) this.tables.run('INSERT OR IGNORE INTO newer VALUES (?, ?, ?)', chunk, number, newer)
      if (!fault) continue
      // `gn` fails on half a line, so in its file that is real damage.
      const torn = !isRecord && text !== null && isTorn(text)
      this.tables.run('INSERT INTO faults VALUES (?, ?, ?, ?)', chunk, number, fault, Number(torn))
    }
    return lastLine
  }

  /** Returns why the line is bad, if it is. */
  private addLine(chunk: number, line: Line, isRecord: boolean): string | undefined {
    if (!line || 'fault' in line) return line?.fault
    let record = isRecord ? fromGnosis(line.value) : undefined
    if (record && 'fault' in record) return record.fault
    const { extension } = this.options
    let event = line.value as MemoryEvent
    const fault = record ? undefined : (eventFault(event) ?? extension?.add(this.tables, event, chunk))
    if (fault) return fault
    if (record && this.purged.has(record.key)) record = { ...record, topics: [], text: '', related: [] }
    if (!record) event = findUnerased(event, this.purged).reduce(eraseFrom, event)
    const json = record || event !== line.value ? JSON.stringify(record ?? event) : line.json
    const keys = record ? [record.key] : (extension?.keysOf ?? keysOf)(event)
    const standsAlone = record !== undefined || event.type === 'write' || event.type === 'record'
    for (const key of keys.length > 0 ? keys : [NO_ENTRY])
      this.tables.run(
        'INSERT INTO items VALUES (?, ?, ?, ?, ?)',
        chunk,
        key,
        Number(isRecord),
        json,
        digest(json),
      )
    for (const key of keys) {
      if (!record && !extension && event.type === 'redact')
        this.tables.run('INSERT OR IGNORE INTO redactions VALUES (?, ?)', chunk, key)
      if (!this.first?.admits(key, standsAlone)) this.gained.add(key)
      else if (record) this.first.items.records.push(record)
      else this.first.items.events.push(event)
    }
    return undefined
  }

  private project(pending: Set<string>): void {
    const keys = [...pending]
    for (let start = 0; start < keys.length; start += BATCH)
      this.projection.update(keys.slice(start, start + BATCH))
    for (const key of keys) this.lost.delete(key)
    pending.clear()
  }
}

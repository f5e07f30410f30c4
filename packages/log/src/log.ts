// Opens a log: JSONL files, called segments, and a SQLite index of them. The index is only a cache, but its write
// lock also lets one writer at a time change the files.
import { dirname } from 'node:path'
import {
  type Change,
  type Driver,
  keysOf,
  type MemoryEvent,
  MootError,
  type Stored,
  type Warning,
} from '@mootbook/core'
import { distinctEvents, isGap, type KbLog } from '@mootbook/core/driver'
import { readGitState, removeTemporaryFiles, writeDurably } from '@mootbook/node'
import type { Database } from '@mootbook/node/sqlite'
import { dropAbandonedIndexes, findIndexDir, hasSource, recordSource } from './cache.js'
import { Connection } from './db/connection.js'
import {
  hasOpenGaps,
  type Items,
  type LogExtension,
  NO_ENTRY,
  readChains,
  readItems,
  withGaps,
} from './db/entries.js'
import { type FileChanges, findFileChanges, Ingest } from './db/ingest.js'
import {
  countLabels,
  findFiles,
  findItems,
  findRevision,
  findRevisions,
  keysStartingWith,
  list,
} from './db/lookups.js'
import { search } from './db/search.js'
import { statLogFile } from './folder.js'
import {
  type FileName,
  FULL_BYTES,
  Layout,
  type LogFile,
  type LogOptions,
  SMALL_BYTES,
  withFile,
} from './layout.js'
import { asLines, type LogLine, scanFile } from './lines.js'
import { type RecordFile, SafetyCopies } from './safety.js'
import { checkFormat, LogProblems } from './warnings.js'
import { Batch, type LineEditor } from './write.js'

/** Each process looks at every file once, which gets noticeable with more small segments than this. */
const MANY_SEGMENTS = 2000
const KEYS_PER_DUMP_PAGE = 500

/** What a store of plain events may add to the log. */
export interface LogHooks {
  records?: RecordFile
  /** Runs each time that the log is checked for changes. */
  findWarnings?(): Warning[]
  /** Called with the purges that a new index has found, which may have come in a pull. */
  onPurges?(redactions: MemoryEvent[]): Promise<void>
}

/** How the entries of `Change.erase` are erased. */
export interface Erasure {
  /** Applied to each line of the segments that hold those entries. */
  editLine: LineEditor
  /** Runs once the change is stored. */
  finish(): void
}

/** The log and its index, for a store that builds on them. */
export interface Log extends Pick<KbLog, 'findItems'> {
  /** It has no `dump` or `load`, and erases nothing. A store adds what it needs of those. */
  driver: Driver & Required<Pick<Driver, 'refresh' | 'reindex' | 'compact'>>
  root: string
  /** The folder of the segments, relative to `root`. */
  dir: string
  /** Looks something up in the index. `lookup` may be run again. */
  read<Result>(lookup: (tables: Database) => Result): Promise<Result>
  /** Yields each stored event once, as it is in the files. */
  dump(): AsyncIterable<Stored>
  /** Reads the segments themselves, whatever the index holds. */
  eachLine(visit: (line: LogLine) => void): void

  // The rest is for erasing and for loading in bulk.
  layout: Layout
  indexDir: string
  /** Changes while any process is at work on the index. */
  signOfLife(): string
  append(change: Change, erasure?: Erasure): Promise<void>
  /** Reads these entries, and all that they replace or are replaced by. Throws if the log has a newer format. */
  readChains(keys: readonly string[]): Promise<Items>
  /** Stores new records and a new segment of `lines`. The index reads them only at the next refresh. */
  addUnindexed(records: Change['records'], lines: string): Promise<void>
}

/** The segment that this worktree last wrote to, with its stamp and git's at that time. */
interface LastSegment {
  name: string
  stamp: number
  git: string | null
}

/**
 * Two branches must never change the same file. So a segment takes more lines only while nothing else has touched it
 * and git cannot have seen it. In any doubt this returns undefined, and a new one is opened.
 */
function findOpenSegment(
  tables: Database,
  files: readonly LogFile[],
  git: string | null,
): LogFile | undefined {
  const [json] = tables.column<string>("SELECT json FROM state WHERE name = 'segment'")
  const last: LastSegment | undefined = json === undefined ? undefined : JSON.parse(json)
  if (git === null || last?.git !== git) return undefined
  return files.find(
    ({ name, stamp, size }) => name === last.name && stamp === last.stamp && size < FULL_BYTES,
  )
}

/**
 * Puts a change on disk, whole or not at all, and returns the segment that took its events.
 * The caller holds the lock, and the index matches `files`.
 */
function writeChange(
  tables: Database,
  layout: Layout<RecordFile>,
  files: readonly LogFile[],
  change: Change,
  editLine: LineEditor | undefined,
): FileName & Pick<LastSegment, 'git'> {
  if (change.expected.some(({ key, revision }) => findRevision(tables, key) !== revision))
    throw new MootError('CONFLICT', 'The entry has changed since it was read.')
  const { records } = layout
  const toErase = new Set(
    change.erase.flatMap((key) => findFiles(tables, key)).filter((name) => name !== records?.name),
  )
  for (const dir of new Set(editLine ? files.map(({ path }) => dirname(path)) : []))
    withFile('write', dir, () => removeTemporaryFiles(dir))

  const git = withFile('read', 'the state of git', () => readGitState(layout.root)).stamp
  const open = toErase.size > 0 ? undefined : findOpenSegment(tables, files, git)
  let segment = open && dirname(open.name) === layout.segmentDir() ? open : layout.newSegment()
  Batch.run((batch) => {
    // Records go first: after a crash, a record without its event is still a whole entry.
    if (change.records.length > 0)
      records?.save(batch, change.records, (key) => findFiles(tables, key).includes(records.name))
    if (editLine) for (const name of toErase) batch.rewrite(layout.file(name), editLine)
    if (change.events.length === 0 || batch.append(segment, change.events, segment === open)) return
    // A purge or git took the segment away under us. Repeats of an event do no harm.
    segment = layout.newSegment()
    batch.append(segment, change.events)
  })
  return { name: segment.name, path: segment.path, git }
}

/** Returns the current state of those `touched` files that were created or appended to, and not replaced. */
function findGrown(touched: readonly FileName[], before: readonly LogFile[]): LogFile[] {
  return touched.flatMap(({ name, path }) => {
    const [now, old] = [statLogFile(name, path), before.find((file) => file.name === name)]
    return now && (!old || old.inode === now.inode) ? [now] : []
  })
}

export function openLog(given: LogOptions & LogHooks, extension?: LogExtension): Log {
  const warned = new Set<string>()
  function warn(warning: Warning): void {
    if (!warned.has(warning.message)) given.onWarning?.(warning)
    warned.add(warning.message)
  }

  const options = { ...given, onWarning: warn }
  const layout = new Layout(options)
  const indexDir = findIndexDir({ ...options, root: layout.root }, extension?.name)
  const connection = new Connection(indexDir, options, extension?.schema)
  const copies = new SafetyCopies(layout, indexDir)
  const problems = new LogProblems(layout, indexDir)
  /** The index that was last brought up to date. One that replaces it must catch up before it is read. */
  let caughtUp: Database | undefined
  let purgesFound: MemoryEvent[] = []
  let isStarted = false

  function onBuild(redactions: MemoryEvent[]): void {
    recordSource(indexDir, layout)
    purgesFound = redactions
  }

  function findWork(tables: Database, files: readonly LogFile[]): FileChanges | undefined {
    const isStale = (): boolean => extension?.isStale(tables) || hasOpenGaps(tables, layout.root)
    return findFileChanges(tables, files) ?? (isStale() ? { changed: [], gone: [] } : undefined)
  }

  /** Must run under the write lock. Returns the files that the index now matches. */
  function ingest(tables: Database): LogFile[] {
    const files = copies.files()
    const work = findWork(tables, files)
    if (work) new Ingest(tables, { layout, extension, onBuild, onProgress: options.onProgress }).apply(work)
    return files
  }

  function catchUp(tables: Database): void {
    // A reader takes the lock only when there is something to read.
    if (findWork(tables, copies.files())) tables.locked(() => ingest(tables))
    caughtUp = tables
    const warnings = [options.findWarnings?.(), problems.warnings(tables), extension?.warnings(tables)]
    for (const warning of warnings.flatMap((each) => each ?? [])) warn(warning)
  }

  /** A log that has never had an index may start from that of another worktree or clone. */
  async function start(): Promise<void> {
    if (hasSource(indexDir)) return
    const { borrowIndex } = await import('./borrow.js')
    // A call that was made at the same time may have got here first.
    if (hasSource(indexDir)) return
    borrowIndex(indexDir, layout, extension?.name, copies.files())
    if (!hasSource(indexDir)) recordSource(indexDir, layout)
    dropAbandonedIndexes(dirname(indexDir))
  }

  async function refresh(): Promise<void> {
    if (!isStarted) await start()
    isStarted = true
    await layout.hearReports()
    await connection.use(catchUp)
    if (purgesFound.length > 0) await options.onPurges?.(purgesFound.splice(0))
  }

  function read<Result>(lookup: (tables: Database) => Result): Promise<Result> {
    return connection.use((tables) => {
      if (tables !== caughtUp) catchUp(tables)
      return lookup(tables)
    })
  }

  /** Runs before any change: checks that the log may be written to, and restores lost files from safety copies. */
  function prepareChange(listFiles: () => LogFile[]): LogFile[] {
    let files = listFiles()
    problems.checkWritable()
    if (copies.restore({ withStashed: true })) files = listFiles()
    copies.tidy(files)
    return files
  }

  function ingestAndCheck(tables: Database): LogFile[] {
    const files = ingest(tables)
    checkFormat(tables)
    return files
  }

  function appendAndIndex(tables: Database, change: Change, erasure: Erasure | undefined): void {
    let files: LogFile[] = []
    let isStored = false
    try {
      tables.locked(() => {
        files = prepareChange(() => ingestAndCheck(tables))
        extension?.admit(tables, change.events)
        const { git, ...segment } = writeChange(tables, layout, files, change, erasure?.editLine)
        isStored = true
        copies.keepRecords(change.records)
        copies.keepSegment(segment, asLines(change.events))
        const records = change.records.length > 0 ? layout.records : undefined
        const grown = findGrown(records ? [segment, layout.file(records.name)] : [segment], files)
        new Ingest(tables, { layout, extension, onBuild }).apply({
          changed: grown,
          gone: [],
          onlyAppended: true,
        })
        const stamp = grown.find(({ name }) => name === segment.name)?.stamp ?? 0
        const last: LastSegment = { name: segment.name, stamp, git }
        tables.run("INSERT OR REPLACE INTO state VALUES ('segment', ?)", JSON.stringify(last))
        // The record file may have been replaced rather than appended to.
        if (records) ingest(tables)
      })
    } catch (error) {
      // Once the files have the change it must be neither refused nor repeated. The index will catch up.
      if (!isStored) throw error
      caughtUp = undefined
    }
    // Erased text lingers in a database's free pages, so the whole file goes.
    if (erasure) connection.discardAll()
    adviseCompacting(files)
    erasure?.finish()
  }

  function adviseCompacting(files: readonly LogFile[]): void {
    if (files.filter(({ size }) => size < SMALL_BYTES).length <= MANY_SEGMENTS) return
    const message = `The log has over ${MANY_SEGMENTS} small files, which slow every command. Run "moot compact" on the main branch, and commit the result.`
    try {
      warn({ code: 'MANY_SEGMENTS', message })
    } catch {
      // The change is stored, so a listener that throws must not make it look refused.
    }
  }

  function append(change: Change, erasure?: Erasure): Promise<void> {
    return connection.change((tables) => appendAndIndex(tables, change, erasure))
  }

  function addUnindexed(records: Change['records'], lines: string): Promise<void> {
    return connection.change((tables) =>
      tables.locked(() => {
        prepareChange(() => copies.files())
        // Records go first, as in any change.
        if (records.length > 0) Batch.run((batch) => layout.records?.save(batch, records, () => false))
        copies.keepRecords(records)
        if (lines === '') return
        const segment = layout.newSegment()
        withFile('write', segment.name, () => writeDurably(segment.path, lines))
        copies.keepSegment(segment, lines)
      }),
    )
  }

  /** Goes a page at a time in the order of the keys, so that a rebuild of the index between two pages loses nothing. */
  async function* dump(): AsyncGenerator<Stored> {
    const holdsRecords = layout.activeRecords() !== undefined
    for (let page = [NO_ENTRY]; page.length > 0; ) {
      const keys = new Set(page)
      const { events, records } = await read((tables) => {
        checkFormat(tables)
        return readItems(tables, page)
      })
      // A supersede is filed under two keys.
      const due = events.filter((event) => keys.has((extension?.keysOf ?? keysOf)(event).at(-1) ?? NO_ENTRY))
      yield { events: distinctEvents(due), ...(holdsRecords && { records }) }
      const sql = `SELECT DISTINCT key FROM items WHERE key > ? ORDER BY key LIMIT ${KEYS_PER_DUMP_PAGE}`
      page = await read((tables) => tables.column<string>(sql, page.at(-1)))
    }
  }

  function readStored(tables: Database, keys: readonly string[], withChains: boolean): Stored {
    const chains = extension || withChains ? readChains(tables, keys, extension) : undefined
    const items = chains ?? readItems(tables, keys)
    const asked = chains && withChains ? chains.keys : new Set(keys)
    const events = withGaps(tables, items.events).filter((event) =>
      keysOf(event).some((key) => asked.has(key)),
    )
    return layout.activeRecords() ? { events, records: items.records } : { events }
  }

  const driver: Log['driver'] = {
    capabilities: { edit: true, remove: true, erase: false, conditionalAppend: true, ranking: 'bm25' },
    append: (change) => append(change),
    refresh,
    read: (keys) => read((tables) => tables.snapshot(() => readStored(tables, keys, false))),
    readChains: (keys) => read((tables) => tables.snapshot(() => readStored(tables, keys, true))),
    search: (request) => read((tables) => tables.snapshot(() => search(tables, request))),
    list: (request) => read((tables) => list(tables, request)),
    keysStartingWith: (prefixes, limit) => read((tables) => keysStartingWith(tables, prefixes, limit)),
    countLabels: (prefix, statuses) => read((tables) => countLabels(tables, prefix, statuses)),
    revisions: (since, limit) => read((tables) => tables.snapshot(() => findRevisions(tables, since, limit))),
    ...(extension && {
      rule: (events) =>
        read((tables) =>
          extension.rule(
            tables,
            events.filter((event) => !isGap(event)),
          ),
        ),
    }),

    async reindex() {
      // Waits for any writer to finish.
      await connection.use((tables) => tables.locked(() => {}))
      connection.discard()
      dropAbandonedIndexes(dirname(indexDir))
      await refresh()
    },

    async compact() {
      const { compact } = await import('./compact.js')
      const result = await connection.change((tables) =>
        tables.locked(() => {
          prepareChange(() => ingestAndCheck(tables))
          return compact(layout)
        }),
      )
      await connection.use(catchUp)
      return result
    },

    close() {
      layout.close()
      connection.close()
    },
  }

  return {
    driver,
    root: layout.root,
    dir: layout.logDir,
    read,
    dump,
    findItems: (which) => read((tables) => findItems(tables, which)),
    eachLine(visit) {
      for (const file of copies.files()) scanFile(file, visit)
    },
    layout,
    indexDir,
    signOfLife: () => connection.signOfLife(),
    append,
    addUnindexed,
    readChains: (keys) =>
      read((tables) => {
        checkFormat(tables)
        return readChains(tables, keys)
      }),
  }
}

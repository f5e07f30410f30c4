import { join } from 'node:path'
import { type Change, type Driver, keysOf, type MemoryEvent, type Stored, type Warning } from '@mootbook/core'
import { createdKey, isGap, shortestAlias } from '@mootbook/core/driver'
import { type Appended, appendToLog, rememberSegment } from './append.js'
import { Connection } from './cache/connection.js'
import { type Drift, driftOf } from './cache/drift.js'
import { indexDirOf, recordSource } from './cache/folder.js'
import { hasOpenGaps, withGaps } from './cache/gaps.js'
import { Ingest } from './cache/ingest.js'
import * as lookups from './cache/lookups.js'
import { readItems, readLines } from './cache/projection.js'
import { search } from './cache/search.js'
import type { Tables } from './cache/tables.js'
import type { LogExtension } from './extension.js'
import { SparseCheckout } from './git/sparse.js'
import { TornFiles } from './git/torn.js'
import { whyGnosisMatters } from './gnosis/left-behind.js'
import { GNOSIS_FILE, Layout, type LogFile, statIfThere } from './layout.js'
import { asLines } from './log/line.js'
import { type LogLine, scan } from './log/scan.js'
import { FULL_BYTES } from './log/segment.js'
import { type JsonlOptions, LOCK_TIMEOUT_MS } from './options.js'
import { SafetyCopies } from './safety/copies.js'

/** Each call looks at every file, and from about here that shows. */
const MANY_SEGMENTS = 500
/** When a load is more than this share of the log, a first build of the index beats adding to it. */
const REBUILD_SHARE = 0.5

/** The log and its index, for a store that builds on them. */
export interface Log {
  driver: Driver
  root: string
  /** The folder of the segments, relative to `root`. */
  dir: string
  /** Looks something up in the index. `lookup` may be run again. */
  read<Result>(lookup: (tables: Tables) => Result): Promise<Result>
  /** Each stored event once, as it is in the files. */
  dump(): AsyncIterable<Stored>
  /** Reads the files themselves, whatever the index holds. */
  eachLine(visit: (line: LogLine) => void): void
}

/** The log is the truth. The index is a cache of it, and its write lock also makes writers take turns. */
export function openLog(options: JsonlOptions, extension?: LogExtension): Log {
  const { cacheDir, lockTimeoutMs = LOCK_TIMEOUT_MS, onProgress } = options
  const said = new Set<string>()
  function warn(warning: Warning): void {
    if (!said.has(warning.message)) options.onWarning?.(warning)
    said.add(warning.message)
  }

  const layout = new Layout(options, warn)
  const indexDir = indexDirOf(
    cacheDir,
    layout.root,
    extension ? [layout.ownLog, extension.name] : [layout.ownLog],
  )
  const connection = new Connection(indexDir, lockTimeoutMs, warn, extension?.schema)
  const copies = new SafetyCopies(layout, indexDir)
  const sparse = new SparseCheckout(layout.root, indexDir)
  const torn = new TornFiles(layout.root, indexDir)
  let caughtUp: Tables | undefined
  /** The purges that a new index has found, which may have come in a pull. */
  let redactions: MemoryEvent[] = []

  function onBuild(found: MemoryEvent[]): void {
    recordSource(indexDir, { root: layout.root, logDir: layout.ownLog })
    redactions = found
  }

  function workFor(tables: Tables, files: readonly LogFile[]): Drift | undefined {
    const isStale = (): boolean => extension?.isStale(tables) || hasOpenGaps(tables, layout.root)
    return driftOf(tables, files) ?? (isStale() ? { changed: [], gone: [] } : undefined)
  }

  /** Must run under the write lock. Returns the files that the index now matches. */
  function ingest(tables: Tables): LogFile[] {
    const files = copies.files()
    const drift = workFor(tables, files)
    if (drift) new Ingest(tables, { layout, onProgress, onBuild, extension }).apply(drift)
    return files
  }

  /** As `ingest`, before a change: it first puts back what git has taken. */
  function ingestToChange(tables: Tables): LogFile[] {
    let files = ingest(tables)
    lookups.checkFormat(tables)
    sparse.checkWritable()
    if (copies.restore({ withStashed: true })) files = ingest(tables)
    copies.tidy(files)
    return files
  }

  function catchUp(tables: Tables): void {
    // A reader takes the lock only when there is something to read.
    if (workFor(tables, copies.files())) tables.locked(() => ingest(tables))
    caughtUp = tables
    const unread = layout.passesOverGnosis() && whyGnosisMatters(layout.root)
    if (unread) warn({ code: 'GNOSIS_UNREAD', message: unread })
    for (const warning of [
      ...sparse.warnings(),
      ...lookups.skippedLines(tables, torn.settled(lookups.listTornFiles(tables))),
      ...(extension?.warnings(tables) ?? []),
    ])
      warn(warning)
  }

  async function refresh(): Promise<void> {
    await connection.use(catchUp)
    const found = redactions.splice(0)
    if (found.length > 0) (await import('./purge/erase.js')).eraseOutside(layout, indexDir, found)
  }

  function read<Result>(lookup: (tables: Tables) => Result): Promise<Result> {
    return connection.use((tables) => {
      if (tables !== caughtUp) catchUp(tables)
      return lookup(tables)
    })
  }

  function appendAndIndex(tables: Tables, change: Change): void {
    let appended: Appended | undefined
    try {
      tables.locked(() => {
        const files = ingestToChange(tables)
        extension?.admit(tables, change.events)
        appended = appendToLog(tables, layout, files, change)
        const { grown, segment } = appended
        copies.keepRecords(change.records)
        copies.keepSegment(segment.name, asLines(change.events))
        new Ingest(tables, { layout, extension, onBuild, appended: grown.map(({ name }) => name) }).apply({
          changed: grown,
          gone: [],
        })
        rememberSegment(tables, segment)
        // The Gnosis file may have been replaced rather than appended to.
        if (change.records.length > 0) ingest(tables)
      })
    } catch (error) {
      // Once the log has the change it must be neither refused nor repeated. The index will catch up.
      if (!appended) throw error
      caughtUp = undefined
    }
    // Erased text lingers in a database's free pages, so the whole file goes.
    if (change.erase.length > 0) connection.erase()
    try {
      if (appended) advise(appended)
    } catch {
      // The change is stored, so a listener that throws must not make it look refused.
    }
  }

  function advise({ smallSegments }: Appended): void {
    if (smallSegments > MANY_SEGMENTS) {
      const message = `The log has over ${MANY_SEGMENTS} small files, which slow every call. Run "moot compact" on the main branch, and commit the result.`
      warn({ code: 'MANY_SEGMENTS', message })
    }
  }

  async function changing(work: (tables: Tables) => void, changesRecords: boolean): Promise<void> {
    const store = (): Promise<void> => connection.use(work)
    if (!changesRecords && !copies.hasGnosisLines) return store()
    const { withGnosisLock } = await import('./gnosis/lock.js')
    return withGnosisLock(
      layout.root,
      { timeoutMs: lockTimeoutMs, signOfLife: () => connection.signOfLife() },
      store,
    )
  }

  async function purge(change: Change): Promise<void> {
    const { finishPurge } = await import('./purge/erase.js')
    const hasGnosisFile = statIfThere(join(layout.root, GNOSIS_FILE)) !== undefined
    await changing(
      (tables) => {
        appendAndIndex(tables, change)
        finishPurge(layout, indexDir, change)
      },
      hasGnosisFile || change.records.length > 0,
    )
  }

  async function indexLoaded(bytes: number): Promise<void> {
    const files = layout.files()
    if (bytes > Math.max(FULL_BYTES, files.reduce((sum, { size }) => sum + size, 0) * REBUILD_SHARE)) {
      await driver.reindex?.()
    } else await connection.use(catchUp)
  }

  async function* dump(): AsyncGenerator<Stored> {
    yield* (await import('./transfer/dump.js')).dump(read, layout.isGnosis(), extension?.keysOf)
  }

  /** A store that builds on the log has events of its own making, and moves them itself. */
  const transfer: Pick<Driver, 'dump' | 'load'> = {
    dump,
    load: async (batches) =>
      (await import('./transfer/load.js')).load(
        {
          layout,
          copies,
          read,
          append: driver.append,
          locked: (write, changesRecords) =>
            changing(
              (tables) =>
                tables.locked(() => {
                  // Not through the index, which a load brings up to date only at its end.
                  copies.files()
                  sparse.checkWritable()
                  copies.restore({ withStashed: true })
                  copies.tidy(copies.files())
                  write()
                }),
              changesRecords,
            ),
          index: indexLoaded,
        },
        batches,
      ),
  }

  const driver: Driver = {
    capabilities: { edit: true, remove: true, erase: true, conditionalAppend: true, ranking: 'bm25' },

    append: (change) =>
      change.erase.length > 0
        ? purge(change)
        : changing((tables) => appendAndIndex(tables, change), change.records.length > 0),

    // `gn` knows an entry by six letters, so in its file those are the whole key.
    seal: (event) =>
      createdKey(event) !== undefined && layout.isGnosis()
        ? { ...event, key: shortestAlias(event.id) }
        : event,

    refresh,
    read: (keys) =>
      read((tables) =>
        tables.snapshot(() => {
          const items = extension ? readLines(tables, keys, extension).items : readItems(tables, keys)
          const asked = new Set(keys)
          const events = withGaps(tables, items.events).filter((event) =>
            keysOf(event).some((key) => asked.has(key)),
          )
          return !extension && layout.isGnosis() ? { events, records: items.records } : { events }
        }),
      ),
    search: (request) => read((tables) => tables.snapshot(() => search(tables, request))),
    list: (request) => read((tables) => lookups.list(tables, request)),
    keysStartingWith: (prefixes, limit) =>
      read((tables) => lookups.keysStartingWith(tables, prefixes, limit)),
    countLabels: (prefix, statuses) => read((tables) => lookups.countLabels(tables, prefix, statuses)),

    ...(extension
      ? {
          rule: (events) =>
            read((tables) =>
              extension.rule(
                tables,
                events.filter((event) => !isGap(event)),
              ),
            ),
        }
      : transfer),

    async reindex() {
      await connection.use((tables) => tables.locked(() => {}))
      connection.discard()
      await refresh()
    },

    async compact() {
      const { compact } = await import('./compact/compact.js')
      const result = await connection.use((tables) =>
        tables.locked(() => {
          ingestToChange(tables)
          return compact(layout)
        }),
      )
      await connection.use(catchUp)
      return result
    },

    close: () => connection.close(),
  }

  function eachLine(visit: (line: LogLine) => void): void {
    for (const file of copies.files()) scan(file, visit)
  }

  return { driver, root: layout.root, dir: layout.ownLog, read, dump, eachLine }
}

export function createJsonlDriver(options: JsonlOptions): Driver {
  return openLog(options).driver
}

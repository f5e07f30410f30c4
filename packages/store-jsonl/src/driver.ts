import { type Change, type Driver, keysOf, type Stored, type Warning } from '@mootbook/core'
import { createdKey, shortestAlias } from '@mootbook/core/internal'
import { type Appended, appendToLog, rememberSegment } from './append.js'
import { Connection, indexDirOf } from './cache/connection.js'
import { type Drift, driftOf } from './cache/drift.js'
import { Ingest } from './cache/ingest.js'
import * as lookups from './cache/lookups.js'
import { readItems, readLines } from './cache/projection.js'
import { search } from './cache/search.js'
import type { Tables } from './cache/tables.js'
import type { LogExtension } from './extension.js'
import { whyGnosisMatters } from './gnosis/left-behind.js'
import { Layout, type LogFile } from './layout.js'
import { gitStateOf } from './log/git-state.js'
import { type LogLine, scan } from './log/scan.js'
import { FULL_BYTES } from './log/segment.js'
import type { JsonlOptions } from './options.js'

const LOCK_TIMEOUT_MS = 10_000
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
  let caughtUp: Tables | undefined

  function workFor(tables: Tables, files: readonly LogFile[]): Drift | undefined {
    return driftOf(tables, files) ?? (extension?.isStale(tables) ? { changed: [], gone: [] } : undefined)
  }

  /** Must run under the write lock. Returns the files that the index now matches. */
  function ingest(tables: Tables): LogFile[] {
    const files = layout.files()
    const drift = workFor(tables, files)
    if (drift) new Ingest(tables, { onProgress, extension }).apply(drift)
    return files
  }

  /** As `ingest`, before a change. */
  function ingestToChange(tables: Tables): LogFile[] {
    const files = ingest(tables)
    lookups.checkFormat(tables)
    return files
  }

  function catchUp(tables: Tables): void {
    // A reader takes the lock only when there is something to read.
    if (workFor(tables, layout.files())) tables.locked(() => ingest(tables))
    caughtUp = tables
    const unread = layout.passesOverGnosis() && whyGnosisMatters(layout.root)
    if (unread) warn({ code: 'GNOSIS_UNREAD', message: unread })
    for (const warning of [...lookups.skippedLines(tables), ...(extension?.warnings(tables) ?? [])])
      warn(warning)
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
        new Ingest(tables, { extension, appended: grown.map(({ name }) => name) }).apply({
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

  function advise({ inRepository, smallSegments }: Pick<Appended, 'inRepository' | 'smallSegments'>): void {
    if (inRepository) {
      const folder = layout.segmentDir().split('/')[0]
      const message = `New memory is not yet in git, and "git commit -a" misses it. Run: git add ${folder}`
      warn({ code: 'UNTRACKED', message })
    }
    if (smallSegments > MANY_SEGMENTS) {
      const message = `The log has over ${MANY_SEGMENTS} small files, which slow every call. Run "moot compact" on the main branch, and commit the result.`
      warn({ code: 'MANY_SEGMENTS', message })
    }
  }

  async function changing(work: (tables: Tables) => void, changesRecords: boolean): Promise<void> {
    const store = (): Promise<void> => connection.use(work)
    if (!changesRecords) return store()
    const { withGnosisLock } = await import('./gnosis/lock.js')
    return withGnosisLock(
      layout.root,
      { timeoutMs: lockTimeoutMs, signOfLife: () => connection.signOfLife() },
      store,
    )
  }

  async function indexLoaded(bytes: number): Promise<void> {
    const files = layout.files()
    if (bytes > Math.max(FULL_BYTES, files.reduce((sum, { size }) => sum + size, 0) * REBUILD_SHARE)) {
      await driver.reindex?.()
    } else await connection.use(catchUp)
    if (bytes > 0) advise({ inRepository: gitStateOf(layout.root).inRepository, smallSegments: 0 })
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
          read,
          append: driver.append,
          locked: (write, changesRecords) => changing((tables) => tables.locked(write), changesRecords),
          index: indexLoaded,
        },
        batches,
      ),
  }

  const driver: Driver = {
    capabilities: { edit: true, remove: true, erase: true, conditionalAppend: true, ranking: 'bm25' },

    append: (change) => changing((tables) => appendAndIndex(tables, change), change.records.length > 0),

    // `gn` knows an entry by six letters, so in its file those are the whole key.
    seal: (event) =>
      createdKey(event) !== undefined && layout.isGnosis()
        ? { ...event, key: shortestAlias(event.id) }
        : event,

    refresh: () => connection.use(catchUp),
    async read(keys) {
      if (extension) {
        const asked = new Set(keys)
        const { items } = await read((tables) => tables.snapshot(() => readLines(tables, keys, extension)))
        return { events: items.events.filter((event) => keysOf(event).some((key) => asked.has(key))) }
      }
      const { events, records } = await read((tables) => readItems(tables, keys))
      return layout.isGnosis() ? { events, records } : { events }
    },
    search: (request) => read((tables) => tables.snapshot(() => search(tables, request))),
    list: (request) => read((tables) => lookups.list(tables, request)),
    keysStartingWith: (prefixes, limit) =>
      read((tables) => lookups.keysStartingWith(tables, prefixes, limit)),
    countLabels: (prefix, statuses) => read((tables) => lookups.countLabels(tables, prefix, statuses)),

    ...(extension ? { rule: (events) => read((tables) => extension.rule(tables, events)) } : transfer),

    async reindex() {
      await connection.use((tables) => tables.locked(() => {}))
      connection.discard()
      await connection.use(catchUp)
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
    for (const file of layout.files()) scan(file, visit)
  }

  return { driver, root: layout.root, dir: layout.ownLog, read, dump, eachLine }
}

export function createJsonlDriver(options: JsonlOptions): Driver {
  return openLog(options).driver
}

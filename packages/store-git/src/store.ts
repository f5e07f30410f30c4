// The driver: commit messages as read-only foreign records. While HEAD stays where it is, no call starts git.
import { readFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import {
  type DriverMatch,
  defineReadOnlyStore,
  digest,
  type MemoryStore,
  type Progress,
  type ReadOnlyDriver,
  type Selection,
  type Warning,
} from '@mootbook/core'
import { findIndexDir, recordSource } from '@mootbook/log/cache'
import { Connection, LAST_CHARACTER, list, realRoot, search } from '@mootbook/log/tables'
import { findRepository, type Repository, stampHead, tryFiles } from '@mootbook/node'
import type { Database } from '@mootbook/node/sqlite'
import { Records } from './records.js'
import { findBranch, KEY_LENGTH, SCHEMA, SCHEMA_VERSION } from './schema.js'

/** After this long, calls are answered from the newest commits while the rest are read. */
const MAX_WAIT_MS = 20_000
/** How many matches a search reads to choose its candidates. Every hook searches here, beside the project's KB. */
const BUDGET = 20_000
/** Shorter prefixes would be taken for the ids and topics of other KBs. */
const HASH_PREFIX: RegExp = /^[\da-f]{7,64}$/

export interface GitStoreOptions {
  /** The project's folder. If it lies below the top of its repository, only the commits that touch it are given. */
  root: string
  /** Where the index is kept. `$XDG_CACHE_HOME/mootbook` by default. */
  cacheDir?: string
  onWarning?(warning: Warning): void
  /** Called while commits are read. If it throws, the reading stops, and the call is answered from those read so far. */
  onProgress?(progress: Progress): void
}

interface Update {
  stamp: string
  done: Promise<void>
  /** When calls stop waiting for it. */
  deadline: number
}

/** The index of one repository, as one of its worktrees sees it. */
class History {
  private readonly connection: Connection
  private readonly source: { root: string; logDir: string }
  private readonly indexDir: string
  /** HEAD and its records, as the current call found them. */
  private stamp: string | undefined
  private records: Records | undefined
  private shallow: string = ''
  private update: Update | undefined
  private isClosed: boolean = false
  private hasWarned: boolean = false

  constructor(
    private readonly repository: Repository,
    private readonly options: GitStoreOptions,
  ) {
    const { commonDir, top } = repository
    this.source = { root: realRoot(commonDir), logDir: relative(top, options.root) }
    this.indexDir = findIndexDir({ ...options, ...this.source }, `git-${SCHEMA_VERSION}`)
    this.connection = new Connection(this.indexDir, { ...options, ...this.source }, SCHEMA)
  }

  /** HEAD is looked at only by a call that needs the index. Many do not, such as a look-up of another KB's id. */
  forgetHead(): void {
    this.stamp = this.records = undefined
  }

  async read<Result>(lookup: (tables: Database, records: Records) => Result): Promise<Result> {
    const stamp = this.stamp ?? this.readStamp()
    const attempt = (isLast: boolean): Promise<Result[]> =>
      this.connection.use((tables) =>
        tables.snapshot(() => {
          if (this.records?.tables !== tables) {
            const saved = findBranch(tables, this.repository.gitDir)
            const branch = saved?.stamp === stamp ? saved : undefined
            if (!branch?.isRead && !isLast) return []
            this.records = new Records(tables, branch)
          }
          return [lookup(tables, this.records)]
        }),
      )
    const ready = await attempt(false)
    if (ready.length > 0) return ready[0] as Result
    await this.waitFor(this.startUpdate(stamp))
    return (await attempt(true))[0] as Result
  }

  async rebuild(): Promise<void> {
    await this.update?.done.catch(() => {})
    await this.connection.use((tables) => tables.locked(() => {}))
    this.connection.discardAll()
    await this.startUpdate(this.readStamp()).done
  }

  async close(): Promise<void> {
    this.isClosed = true
    await this.update?.done.catch(() => {})
    this.connection.close()
  }

  private async waitFor({ done, deadline }: Update): Promise<void> {
    let timer: NodeJS.Timeout | undefined
    const late = new Promise((resolve) => {
      timer = setTimeout(resolve, deadline - Date.now(), true)
    })
    const isLate = await Promise.race([done, late]).finally(() => clearTimeout(timer))
    if (!isLate || this.hasWarned) return
    this.hasWarned = true
    const message =
      'Only the newest commits have been read so far. Each search reads more, and "moot reindex" all.'
    this.options.onWarning?.({ code: 'PARTLY_INDEXED', message })
  }

  private readStamp(): string {
    this.shallow = tryFiles(() => readFileSync(join(this.repository.commonDir, 'shallow'), 'utf8')) ?? ''
    this.stamp = stampHead(this.repository) + digest(this.shallow)
    return this.stamp
  }

  /** Calls share the update that is under way, unless HEAD has moved since. It then stops, and a new one follows. */
  private startUpdate(stamp: string): Update {
    if (this.update?.stamp === stamp) return this.update
    const { root, onProgress } = this.options
    const report = (progress: Progress): boolean => {
      try {
        onProgress?.(progress)
        return !this.isClosed && this.update === update
      } catch {
        return false
      }
    }
    const run = async (): Promise<void> => {
      const { catchUp } = await import('./indexer.js')
      const { connection, repository, source } = this
      const shallow = new Set(this.shallow.split('\n').filter(Boolean))
      recordSource(this.indexDir, source)
      await catchUp({
        connection,
        root,
        isSubfolder: source.logDir !== '',
        shallow,
        worktree: repository.gitDir,
        stamp,
        report,
      })
    }
    const done = (this.update?.done ?? Promise.resolve()).then(run, run).finally(() => {
      if (this.update === update) this.update = undefined
    })
    const update: Update = { stamp, done, deadline: Date.now() + MAX_WAIT_MS }
    this.update = update
    return update
  }
}

/** Asks for more until `limit` items are left, since the index also holds the commits of other branches. */
function collect<Item, Kept>(
  limit: number,
  fetch: (limit: number) => Item[],
  keep: (items: Item[]) => Kept[],
): Kept[] {
  // A few to spare usually make up for the reverts, which join other commits.
  for (let asked = Math.min(limit + 2, Number.MAX_SAFE_INTEGER); ; asked *= 4) {
    const items = fetch(asked)
    const kept = keep(items)
    if (kept.length >= limit || items.length < asked) return kept.slice(0, limit)
  }
}

/** A record has no events here, and so no other status. */
function isProposed({ statuses }: Pick<Selection, 'statuses'>): boolean {
  return statuses.includes('proposed')
}

/** A list starts from its first label. Few commits are of any kind but `note`, while a file may have thousands. */
function rarestFirst(labels: readonly string[]): string[] {
  const isRare = (label: string): number => Number(label.startsWith('kind:') && label !== 'kind:note')
  return labels.toSorted((a, b) => isRare(b) - isRare(a))
}

function createDriver(history: History): ReadOnlyDriver {
  return {
    ranking: 'bm25',
    refresh: () => history.forgetHead(),
    reindex: () => history.rebuild(),
    close: () => history.close(),

    async read(keys) {
      const hashes = keys.filter((key) => HASH_PREFIX.test(key))
      if (hashes.length === 0) return { events: [], records: [] }
      return history.read((_, records) => ({
        events: [],
        records: hashes.flatMap((key) => records.read(key) ?? []),
      }))
    },

    search: (request) =>
      history.read((tables, records) =>
        collect(
          request.limit,
          (limit) =>
            records.head && isProposed(request) ? search(tables, { ...request, limit, budget: BUDGET }) : [],
          (matches) => {
            const found = new Map<string, DriverMatch>()
            for (const match of matches)
              for (const key of records.keysFor(match.key)) {
                const identity = records.identify(key)
                if (!found.has(identity)) found.set(identity, { ...match, key })
              }
            return [...found.values()]
          },
        ),
      ),

    list: (request) =>
      history.read((tables, records) =>
        collect(
          request.limit,
          (limit) =>
            records.head && isProposed(request)
              ? list(tables, { ...request, labels: rarestFirst(request.labels), limit })
              : [],
          (keys) => keys.filter((key) => records.keysFor(key)[0] === key),
        ),
      ),

    async keysStartingWith(prefixes, limit) {
      const hashes = prefixes.filter((prefix) => HASH_PREFIX.test(prefix))
      if (hashes.length === 0) return []
      const sql = "SELECT hash FROM commits WHERE hash >= @prefix AND hash < @prefix || 'g' LIMIT @limit"
      return history.read((tables, records) =>
        hashes
          .flatMap((prefix) => tables.column<string>(sql, { prefix, limit }))
          .flatMap((hash) => records.keysFor(hash.slice(0, KEY_LENGTH))),
      )
    },

    countLabels: (prefix, statuses) =>
      history.read((tables, { reachable }) =>
        isProposed({ statuses })
          ? tables.all(
              `SELECT substr(label, length(@prefix) + 1) AS value, count(*) AS count FROM labels
               WHERE label >= @prefix AND label < @end AND substr(@reachable, entry + 1, 1) = x'01' GROUP BY label`,
              { prefix, end: prefix + LAST_CHARACTER, reachable },
            )
          : [],
      ),

    revisions: (since, limit = -1) =>
      history.read((tables, { reachable, head }) => {
        const [left] = tables.column<number>('SELECT count(*) FROM unread')
        const cursor = `${head} ${left}`
        if (cursor === since) return { cursor, entries: [], isWhole: false }
        const sql = `SELECT key, revision FROM entries WHERE substr(?, id + 1, 1) = x'01' ORDER BY id DESC LIMIT ?`
        return { cursor, entries: tables.all(sql, reachable, limit), isWhole: true }
      }),
  }
}

const NO_REPOSITORY: ReadOnlyDriver = {
  ranking: 'bm25',
  read: () => ({ events: [], records: [] }),
  search: () => [],
  list: () => [],
  close() {},
}

/** The commits that HEAD leads to, as a read-only store. Outside a git repository it is empty. */
export function createGitStore(options: GitStoreOptions): MemoryStore {
  const root = realRoot(options.root)
  const repository = findRepository(root, { evenJujutsu: true })
  return defineReadOnlyStore(
    repository ? createDriver(new History(repository, { ...options, root })) : NO_REPOSITORY,
  )
}

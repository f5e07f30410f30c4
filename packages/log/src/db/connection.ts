// The index's tables, and its file. Everything in it can be read again from the log, so any damage is mended by
// deleting it.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { MootError, messageOf } from '@mootbook/core'
import { errorCode, listNames, randomName, stampFiles, statIfExists, tryFiles } from '@mootbook/node'
import { Database, IN_MEMORY, SqliteMissing } from '@mootbook/node/sqlite'
import { INDEX_VERSION } from '../cache.js'
import type { LogOptions } from '../layout.js'
import { whileBusy } from '../write.js'

/** A first build drops these, and creates them again at its end. */
export const SORTED_INDEXES: Readonly<Record<string, string>> = {
  items_by_key: 'CREATE INDEX items_by_key ON items (key)',
  entries_by_key: 'CREATE UNIQUE INDEX entries_by_key ON entries (key)',
  entries_by_time: 'CREATE INDEX entries_by_time ON entries (created_at, key)',
  // Most entries stay proposed, so this one is small.
  entries_by_status:
    "CREATE INDEX entries_by_status ON entries (status, created_at, key) WHERE status <> 'proposed'",
}

const SCHEMA: string = `
  -- What has been read: each file in chunks of lines, and what the lines held.
  CREATE TABLE files (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, stamp INTEGER NOT NULL);
  CREATE TABLE chunks (
    id INTEGER PRIMARY KEY, file INTEGER NOT NULL, start INTEGER NOT NULL, end INTEGER NOT NULL,
    last_line INTEGER NOT NULL, hash BLOB
  );
  CREATE INDEX chunks_by_file ON chunks (file, start);
  -- Events and foreign records. SQLite notices no damage inside a value, and changes are built from these, so each
  -- has a checksum.
  CREATE TABLE items (
    chunk INTEGER NOT NULL, key TEXT NOT NULL, is_record INTEGER NOT NULL, json TEXT NOT NULL, checksum TEXT NOT NULL
  );
  CREATE INDEX items_by_chunk ON items (chunk);
  -- The first bad lines of each chunk. The last of them counts the rest too.
  CREATE TABLE faults (
    chunk INTEGER NOT NULL, line INTEGER NOT NULL, why TEXT NOT NULL, is_torn INTEGER NOT NULL, count INTEGER NOT NULL,
    PRIMARY KEY (chunk, line)
  ) WITHOUT ROWID;
  CREATE TABLE redactions (chunk INTEGER NOT NULL, key TEXT NOT NULL, PRIMARY KEY (chunk, key)) WITHOUT ROWID;
  -- The first line of each chunk that a later release wrote.
  CREATE TABLE newer (chunk INTEGER PRIMARY KEY, line INTEGER NOT NULL, version INTEGER NOT NULL);

  -- Missing events: a placeholder from git's history, or else the stamp of the history when it was searched.
  CREATE TABLE gaps (id TEXT PRIMARY KEY, key TEXT NOT NULL, json TEXT, history TEXT) WITHOUT ROWID;

  -- What the items fold to. The labels and the digest tell what to change when an entry does.
  CREATE TABLE entries (
    id INTEGER PRIMARY KEY, key TEXT NOT NULL, status TEXT NOT NULL, created_at TEXT NOT NULL,
    revision TEXT NOT NULL
  );
  -- Changes whenever an entry is updated or deleted. While it stays the same, entries have only been added.
  CREATE TABLE epoch AS SELECT hex(randomblob(8)) AS epoch;
  CREATE TRIGGER entry_updated AFTER UPDATE ON entries BEGIN UPDATE epoch SET epoch = hex(randomblob(8)); END;
  CREATE TRIGGER entry_deleted AFTER DELETE ON entries BEGIN UPDATE epoch SET epoch = hex(randomblob(8)); END;
  CREATE TABLE indexed (entry INTEGER PRIMARY KEY, labels TEXT NOT NULL, digest TEXT NOT NULL);
  CREATE TABLE labels (label TEXT NOT NULL, entry INTEGER NOT NULL, PRIMARY KEY (label, entry)) WITHOUT ROWID;
  -- Core has already split and stemmed the words, so the tokenizer only has spaces to find.
  -- The table keeps its content, from which core scores the best matches. For its rowid, see words.ts.
  CREATE VIRTUAL TABLE search USING fts5 (topics, title, text, length UNINDEXED, tokenize = 'ascii', columnsize = 0);
  -- With room for 4 MB of new words, and not 1, a first build has fewer word lists to merge.
  INSERT INTO search (search, rank) VALUES ('hashsize', 4000000);
  CREATE VIRTUAL TABLE occurrences USING fts5vocab (search, instance);
  CREATE VIRTUAL TABLE vocabulary USING fts5vocab (search, row);
  -- How many entries have each stem. The vocabulary has to read them all to tell.
  CREATE TABLE stems (stem TEXT PRIMARY KEY, entries INTEGER NOT NULL) WITHOUT ROWID;
  CREATE TABLE totals (entries INTEGER NOT NULL, words INTEGER NOT NULL);
  INSERT INTO totals VALUES (0, 0);
  -- Lets "deploym*" find the stem "deploy".
  CREATE TABLE words (word TEXT PRIMARY KEY, stem TEXT NOT NULL) WITHOUT ROWID;

  CREATE TABLE state (name TEXT PRIMARY KEY, json TEXT NOT NULL) WITHOUT ROWID;
  ${Object.values(SORTED_INDEXES).join(';')};
  PRAGMA user_version = ${INDEX_VERSION};
`

const ANY_VERSION = 'index-'
/** The number is padded, so that an index is listed before the lock's file. */
const PREFIX: string = `${ANY_VERSION}${String(INDEX_VERSION).padStart(3, '0')}-`
/** The first release locks only its own index, so every later one locks that file too. Never change this number. */
const LOCK_PREFIX: string = `${ANY_VERSION}11-`
/** After this many rebuilds in one call, the index is kept in memory instead. */
const MAX_REBUILDS = 3

/** Thrown to have the index deleted and built again from the log. */
export class RebuildNeeded extends Error {}

export function newIndexName(prefix: string = PREFIX): string {
  return `${prefix}${Date.now()}-${randomName()}.db`
}

function listFiles(dir: string, prefix: string): string[] {
  return listNames(dir)
    .filter((name) => name.startsWith(prefix))
    .sort()
}

function findOldest(names: readonly string[]): string | undefined {
  return names.find((name) => name.endsWith('.db'))
}

/** Returns the path of this release's index in a folder, if it has one. */
export function findIndexFile(dir: string): string | undefined {
  const oldest = findOldest(listFiles(dir, PREFIX))
  return oldest && join(dir, oldest)
}

function isBusy(error: unknown): boolean {
  return /^SQLITE_(BUSY|LOCKED|PROTOCOL)/.test(errorCode(error))
}

/** Whether the error comes from the index or its folder. One from the log's files is a `MootError` by now. */
function isIndexFault(error: unknown): boolean {
  if (error instanceof MootError || isBusy(error)) return false
  // The binding throws a plain TypeError when the folder vanishes just before it opens the file.
  const isFolderGone = error instanceof TypeError && error.message.includes('directory does not exist')
  return isFolderGone || error instanceof SyntaxError || /^(SQLITE_|E[A-Z]+$)/.test(errorCode(error))
}

function openIndex(file: string, moreSchema: string): Database {
  const tables = new Database(file)
  try {
    const isEmpty = (): boolean => tables.column('PRAGMA user_version')[0] === 0
    tables.exec('PRAGMA synchronous = NORMAL; PRAGMA cache_size = -8000; PRAGMA journal_size_limit = 8000000')
    if (!isEmpty()) return tables
    // Where the cache cannot be written, the temporary files of a sort may fail too.
    if (file === IN_MEMORY) tables.exec('PRAGMA temp_store = MEMORY')
    tables.exec('PRAGMA page_size = 8192; PRAGMA journal_mode = WAL')
    tables.locked(() => isEmpty() && tables.exec(SCHEMA + moreSchema))
    return tables
  } catch (error) {
    tables.close()
    throw error
  }
}

/** Returns a copy in memory, which then has to read only what the log has gained. */
function copyIndex(file: string): Database {
  let original: Database | undefined
  try {
    const stamp = (): string => stampFiles(dirname(file), [basename(file)])
    const before = stamp()
    // SQLite can read a file in a read-only folder only while another process has it open. Otherwise its bytes are whole.
    original = statIfExists(`${file}-shm`) ? new Database(file) : undefined
    const bytes = original?.serialize() ?? readFileSync(file)
    if (!original && stamp() !== before) throw new Error('it changed while it was read')
    // These bytes of the header ask for a WAL, which a database in memory cannot have.
    const tables = new Database(bytes.fill(1, 18, 20))
    // The segment that the original was appending to belongs to the holder of its lock.
    tables.exec("PRAGMA temp_store = MEMORY; DELETE FROM state WHERE name = 'segment'")
    return tables
  } catch (error) {
    throw new RebuildNeeded(`the folder is read-only, and its index could not be copied: ${messageOf(error)}`)
  } finally {
    original?.close()
  }
}

type ConnectionOptions = Pick<LogOptions, 'lockTimeoutMs' | 'onWarning'>

/** Keeps an index open through deletion, corruption and locks. */
export class Connection {
  private readonly dir: string
  private readonly options: ConnectionOptions
  private readonly moreSchema: string
  private tables: Database | undefined
  /** The file that was last opened, or tried. */
  private file: string | undefined
  private isOnDisk: boolean
  /** An index that cannot be written to, from which the one in memory starts. */
  private seed: string | undefined

  /** Without `dir`, the index is kept in memory. */
  constructor(dir: string | undefined, options: ConnectionOptions, moreSchema: string = '') {
    this.dir = dir ?? ''
    this.isOnDisk = dir !== undefined
    this.options = options
    this.moreSchema = moreSchema
  }

  /** `work` may be run again, and then perhaps on an empty index. */
  use<Result>(work: (tables: Database) => Result): Promise<Result> {
    return whileBusy(() => this.useNow(work), {
      what: `the lock on the index (${this.dir})`,
      timeoutMs: this.options.lockTimeoutMs,
      isBusy,
      signOfLife: () => this.signOfLife(),
    })
  }

  /** As `use`, for work that changes the log. It keeps out the writers of other releases, which use other indexes. */
  change<Result>(work: (tables: Database) => Result): Promise<Result> {
    return this.use((tables) => {
      const lock = this.isOnDisk ? this.lockReleases() : undefined
      try {
        return work(tables)
      } finally {
        lock?.close()
      }
    })
  }

  /** Changes while any process writes to an index of this log, or starts it afresh. */
  signOfLife(): string {
    const logs = listFiles(this.dir, ANY_VERSION).filter((name) => name.endsWith('-wal'))
    return [this.file, ...logs.map((name) => statIfExists(join(this.dir, name))?.mtimeMs)].join()
  }

  /** Deletes the index that is in use. Other processes notice, and move to its successor. */
  discard(): void {
    const { file } = this
    this.close()
    this.seed = undefined
    if (file && file !== IN_MEMORY) this.deleteFiles(listFiles(this.dir, basename(file)))
  }

  /** Deletes every index of this log, including those of other releases. */
  discardAll(): void {
    this.close()
    this.seed = undefined
    this.deleteFiles(listFiles(this.dir, ANY_VERSION))
  }

  close(): void {
    this.tables?.close()
    this.tables = undefined
  }

  /**
   * As `use`, but a lock is not waited for. Nothing is awaited here, so that one call never discards the index that
   * another has just rebuilt.
   */
  useNow<Result>(work: (tables: Database) => Result): Result {
    for (let rebuilds = 0; ; rebuilds++) {
      try {
        return work(this.open())
      } catch (error) {
        if (error instanceof SqliteMissing)
          throw new MootError('STORAGE', error.message, { cause: error.cause })
        const { isOnDisk, seed, file } = this
        if (!(error instanceof RebuildNeeded || ((isOnDisk || seed) && isIndexFault(error)))) throw error
        this.discard()
        if (isOnDisk ? rebuilds < MAX_REBUILDS && errorCode(error) !== 'SQLITE_FULL' : !seed) continue
        this.isOnDisk = false
        // The file has outlived its deletion, so the folder is read-only, as it is in an agent's sandbox.
        if (isOnDisk && file && statIfExists(file)) this.seed = file
        if (this.seed) continue
        const message = `The index cannot be kept in ${this.dir} (${messageOf(error)}), so it is built anew on each run. Set XDG_CACHE_HOME to a folder with room that you can write to.`
        this.options.onWarning?.({ code: 'NO_CACHE', message })
      }
    }
  }

  /** The lock lasts until the database is closed. Nothing is written to it. */
  private lockReleases(): Database {
    const file = this.findCurrentFile(LOCK_PREFIX)
    let lock: Database | undefined
    try {
      lock = new Database(file)
      lock.exec('PRAGMA synchronous = OFF; BEGIN IMMEDIATE')
      return lock
    } catch (error) {
      lock?.close()
      if (!isBusy(error)) this.deleteFiles(listFiles(this.dir, basename(file)))
      throw error
    }
  }

  private open(): Database {
    const file = this.isOnDisk ? this.findCurrentFile(PREFIX) : IN_MEMORY
    if (this.file !== file) this.close()
    this.file = file
    // SQLite would take an emptied file for a new one, and wait for ever on a process that still has it open.
    if (!this.tables && this.isOnDisk && statIfExists(`${file}-wal`) && statIfExists(file)?.size === 0)
      throw new RebuildNeeded('it was emptied')
    this.tables ??= this.seed ? copyIndex(this.seed) : openIndex(file, this.moreSchema)
    return this.tables
  }

  /**
   * Each index has a name of its own, so that it is never paired with the WAL files of a deleted one
   * that another process still has open. Of several that were made at once, the oldest wins.
   */
  private findCurrentFile(prefix: string): string {
    let names = listFiles(this.dir, prefix)
    let current = findOldest(names)
    if (current === undefined) {
      const made = newIndexName(prefix)
      mkdirSync(this.dir, { recursive: true, mode: 0o700 })
      writeFileSync(join(this.dir, made), '', { flag: 'wx', mode: 0o600 })
      names = listFiles(this.dir, prefix)
      current = findOldest(names) ?? made
    }
    this.deleteFiles(names.filter((name) => !name.startsWith(current)))
    return join(this.dir, current)
  }

  /** A failure is ignored: a folder that cannot be written to is given up on after a few rebuilds. */
  private deleteFiles(names: readonly string[]): void {
    for (const name of names) tryFiles(() => rmSync(join(this.dir, name), { force: true, recursive: true }))
  }
}

import { INDEX_VERSION } from './folder.js'
import { type Database, IN_MEMORY, openDatabase, type Statement } from './sqlite.js'

/** Thrown to have the index deleted and built again from the log. */
export class IndexUnfit extends Error {}

/** A first build makes these last, by name. */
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
  CREATE TABLE files (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, stamp TEXT NOT NULL);
  CREATE TABLE chunks (
    id INTEGER PRIMARY KEY, file INTEGER NOT NULL, start INTEGER NOT NULL, end INTEGER NOT NULL,
    last_line INTEGER NOT NULL, hash BLOB
  );
  CREATE INDEX chunks_by_file ON chunks (file, start);
  -- SQLite notices no damage inside a value, and changes are built from these, so each has a checksum.
  CREATE TABLE items (
    chunk INTEGER NOT NULL, key TEXT NOT NULL, is_record INTEGER NOT NULL, json TEXT NOT NULL, checksum TEXT NOT NULL
  );
  CREATE INDEX items_by_chunk ON items (chunk);
  CREATE TABLE faults (
    chunk INTEGER NOT NULL, line INTEGER NOT NULL, why TEXT NOT NULL, is_torn INTEGER NOT NULL,
    PRIMARY KEY (chunk, line)
  ) WITHOUT ROWID;
  CREATE TABLE redactions (chunk INTEGER NOT NULL, key TEXT NOT NULL, PRIMARY KEY (chunk, key)) WITHOUT ROWID;
  -- The first line of each chunk that a later release wrote.
  CREATE TABLE newer (chunk INTEGER PRIMARY KEY, line INTEGER NOT NULL, version INTEGER NOT NULL);

  -- Missing events: a placeholder from git's history, or else the state of the history when it was searched.
  CREATE TABLE gaps (id TEXT PRIMARY KEY, key TEXT NOT NULL, json TEXT, history TEXT) WITHOUT ROWID;

  -- What the items fold to. The labels and the digest tell what to change when an entry does.
  CREATE TABLE entries (
    id INTEGER PRIMARY KEY, key TEXT NOT NULL, status TEXT NOT NULL, created_at TEXT NOT NULL,
    revision TEXT NOT NULL
  );
  CREATE TABLE indexed (entry INTEGER PRIMARY KEY, labels TEXT NOT NULL, digest TEXT NOT NULL);
  CREATE TABLE labels (label TEXT NOT NULL, entry INTEGER NOT NULL, PRIMARY KEY (label, entry)) WITHOUT ROWID;
  -- Core has already split and stemmed the words, so the tokenizer only has spaces to find.
  -- It keeps its content, from which core scores the best matches. For its rowid, see word-index.ts.
  CREATE VIRTUAL TABLE search USING fts5 (topics, title, text, length UNINDEXED, tokenize = 'ascii', columnsize = 0);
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

/** An open index. Nothing here waits: a held lock throws `SQLITE_BUSY` at once. */
export class Tables {
  private readonly database: Database
  private readonly statements: Map<string, Statement> = new Map()

  constructor(file: string, moreSchema: string = '') {
    this.database = openDatabase(file)
    try {
      const isEmpty = (): boolean => this.database.prepare('PRAGMA user_version').pluck().get() === 0
      this.database.exec(
        'PRAGMA synchronous = NORMAL; PRAGMA cache_size = -8000; PRAGMA journal_size_limit = 8000000',
      )
      if (!isEmpty()) return
      // Where the cache cannot be written, neither perhaps can the files of a sort.
      if (file === IN_MEMORY) this.database.exec('PRAGMA temp_store = MEMORY')
      this.database.exec('PRAGMA page_size = 8192; PRAGMA journal_mode = WAL')
      this.locked(() => isEmpty() && this.database.exec(SCHEMA + moreSchema))
    } catch (error) {
      this.close()
      throw error
    }
  }

  private statement(sql: string): Statement {
    const statement = this.statements.get(sql) ?? this.database.prepare(sql)
    this.statements.set(sql, statement)
    return statement
  }

  all<Row>(sql: string, ...values: unknown[]): Row[] {
    return this.statement(sql).all(...values) as Row[]
  }

  one<Row>(sql: string, ...values: unknown[]): Row | undefined {
    return this.statement(sql).get(...values) as Row | undefined
  }

  /** The first column of each row. */
  column<Value>(sql: string, ...values: unknown[]): Value[] {
    return this.statement(sql)
      .pluck()
      .all(...values) as Value[]
  }

  /** Returns the id of the row that an insert made. */
  run(sql: string, ...values: unknown[]): number {
    return Number(this.statement(sql).run(...values).lastInsertRowid)
  }

  /** One transaction under the write lock, which the system frees if the process dies. */
  locked<Result>(work: () => Result): Result {
    return this.transaction('BEGIN IMMEDIATE', work)
  }

  /** Several reads that see one state of the index, whatever others write meanwhile. */
  snapshot<Result>(work: () => Result): Result {
    return this.transaction('BEGIN', work)
  }

  private transaction<Result>(begin: string, work: () => Result): Result {
    if (this.database.inTransaction) return work()
    this.run(begin)
    try {
      const result = work()
      this.run('COMMIT')
      return result
    } catch (error) {
      // After some failures SQLite has rolled back already.
      if (this.database.inTransaction) this.run('ROLLBACK')
      throw error
    }
  }

  close(): void {
    this.database.close()
  }
}

// Node's own SQLite serves where it has FTS5, and better-sqlite3 elsewhere. Both use the same files.
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import type BetterSqlite from 'better-sqlite3'
import { userDir } from './system.js'

export const IN_MEMORY = ':memory:'
/** The result codes that callers tell apart, by their names in better-sqlite3. */
const RESULT_CODES: Readonly<Record<number, string>> = { 5: 'BUSY', 6: 'LOCKED', 13: 'FULL', 15: 'PROTOCOL' }

/** Neither binding can be loaded. The message tells the user what to do. */
export class SqliteMissing extends Error {}

interface Statement {
  all(...values: unknown[]): unknown[]
  get(...values: unknown[]): unknown
  run(...values: unknown[]): { lastInsertRowid: number | bigint }
  /** Makes each row its first column. The statement must be used in no other way afterwards. */
  pluck(): Pick<Statement, 'all'>
}

/** The part of better-sqlite3's interface that is used here. */
interface Connection {
  readonly inTransaction: boolean
  prepare(sql: string): Statement
  exec(sql: string): unknown
  serialize(): Uint8Array
  close(): void
}

/** `node:sqlite`, which Node 20's types lack. */
interface NodeSqlite {
  DatabaseSync: new (
    location: string,
  ) => Pick<Connection, 'exec' | 'serialize' | 'close'> & {
    deserialize(bytes: Uint8Array): void
    readonly isTransaction: boolean
    prepare(sql: string): Omit<Statement, 'pluck'> & { setAllowUnknownNamedParameters(isOn: boolean): void }
  }
}

type Connect = (file: string | Buffer) => Connection

let connect: Connect | undefined

function withResultCode<Result>(work: () => Result): Result {
  try {
    return work()
  } catch (error) {
    if (!(error instanceof Error && 'errcode' in error)) throw error
    throw Object.assign(error, { code: `SQLITE_${RESULT_CODES[Number(error.errcode) & 0xff] ?? 'ERROR'}` })
  }
}

/** better-sqlite3 takes `undefined` for NULL, also among named parameters. */
function undefinedToNull(value: unknown): unknown {
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return value ?? null
  return Object.fromEntries(Object.entries(value).map(([name, each]) => [name, each ?? null]))
}

/** Makes `node:sqlite` behave as better-sqlite3 does. */
function openNodeSqlite({ DatabaseSync }: NodeSqlite, source: string | Buffer): Connection {
  const file = typeof source === 'string' ? source : IN_MEMORY
  // Only a URI can say that a file which has just been deleted must not be made again.
  const location = file === IN_MEMORY ? file : `${pathToFileURL(file).href}?mode=rw`
  const database = withResultCode(() => new DatabaseSync(location))
  if (typeof source !== 'string') database.deserialize(source)

  function prepare(sql: string): Statement {
    const statement = withResultCode(() => database.prepare(sql))
    statement.setAllowUnknownNamedParameters(true)
    // Its rows have no prototype, and some of them reach users.
    const toPlain = (row: unknown): object | undefined => (row ? { ...row } : undefined)
    const all = (values: unknown[]): unknown[] =>
      withResultCode(() => statement.all(...values.map(undefinedToNull)))
    return {
      all: (...values) => all(values).map(toPlain),
      get: (...values) => toPlain(withResultCode(() => statement.get(...values.map(undefinedToNull)))),
      run: (...values) => withResultCode(() => statement.run(...values.map(undefinedToNull))),
      pluck: () => ({ all: (...values) => all(values).map((row) => Object.values(row as object)[0]) }),
    }
  }

  return {
    get inTransaction() {
      return database.isTransaction
    },
    prepare,
    exec: (sql) => withResultCode(() => database.exec(sql)),
    serialize: () => database.serialize(),
    close: () => database.close(),
  }
}

/** Returns Node's own SQLite if it has one with FTS5, as Node 22.16 and 24 do. */
function loadNodeSqlite(): NodeSqlite | undefined {
  // Some versions warn that the module is experimental, which is nothing that a user can act on.
  const { emitWarning } = process
  process.emitWarning = () => undefined
  try {
    const sqlite = process.getBuiltinModule?.('node:sqlite') as NodeSqlite | undefined
    const trial = sqlite && new sqlite.DatabaseSync(IN_MEMORY)
    const hasFts = trial?.prepare("SELECT 1 WHERE sqlite_compileoption_used('ENABLE_FTS5')").get()
    trial?.close()
    return hasFts ? sqlite : undefined
  } finally {
    process.emitWarning = emitWarning
  }
}

/** Looks beside this program and beside the user's config, and never in the project, whose code is not trusted. */
function loadBetterSqlite(): Connect {
  const load = createRequire(import.meta.url)
  const usersFolder = (): string => join(userDir('XDG_CONFIG_HOME'), 'mootbook')
  const loadFrom = (folder: string): Connect => {
    const nativeBinding = load(`${folder}/build/Release/better_sqlite3.node`)
    const Better: typeof BetterSqlite = load(folder)
    return (file) => new Better(file, { timeout: 0, fileMustExist: file !== IN_MEMORY, nativeBinding })
  }
  try {
    return loadFrom('better-sqlite3')
  } catch (cause) {
    try {
      return loadFrom(join(usersFolder(), 'node_modules', 'better-sqlite3'))
    } catch {
      throw new SqliteMissing(
        `Node ${process.versions.node} has no SQLite with FTS5, and better-sqlite3 is not built for it. Use Node 22.16 or 24, or run: npm install --prefix "${usersFolder()}" better-sqlite3@12`,
        { cause },
      )
    }
  }
}

function loadSqlite(): Connect {
  const builtIn = loadNodeSqlite()
  return builtIn ? (file) => openNodeSqlite(builtIn, file) : loadBetterSqlite()
}

/** An open database. Nothing waits for a lock: a held one throws at once, with the code `SQLITE_BUSY`. */
export class Database {
  private readonly connection: Connection
  private readonly statements: Map<string, Statement> = new Map()

  /** The file must exist. Bytes are opened as a database in memory. */
  constructor(file: string | Buffer) {
    connect ??= loadSqlite()
    this.connection = connect(file)
  }

  all<Row>(sql: string, ...values: unknown[]): Row[] {
    return this.prepare(sql).all(...values) as Row[]
  }

  one<Row>(sql: string, ...values: unknown[]): Row | undefined {
    return this.prepare(sql).get(...values) as Row | undefined
  }

  /** Returns the first column of each row. */
  column<Value>(sql: string, ...values: unknown[]): Value[] {
    return this.prepare(sql)
      .pluck()
      .all(...values) as Value[]
  }

  /** Returns the id of the row that an insert made. */
  run(sql: string, ...values: unknown[]): number {
    return Number(this.prepare(sql).run(...values).lastInsertRowid)
  }

  /** Runs several statements. */
  exec(sql: string): void {
    this.connection.exec(sql)
  }

  /** Runs one transaction under the write lock, which the system frees if the process dies. */
  locked<Result>(work: () => Result): Result {
    return this.transaction('BEGIN IMMEDIATE', work)
  }

  /** Runs several reads that see one state of the database, whatever others write meanwhile. */
  snapshot<Result>(work: () => Result): Result {
    return this.transaction('BEGIN', work)
  }

  /** Returns the whole database as its file would hold it. */
  serialize(): Buffer {
    const { buffer, byteOffset, length } = this.connection.serialize()
    return Buffer.from(buffer, byteOffset, length)
  }

  close(): void {
    this.connection.close()
  }

  private prepare(sql: string): Statement {
    const statement = this.statements.get(sql) ?? this.connection.prepare(sql)
    this.statements.set(sql, statement)
    return statement
  }

  private transaction<Result>(begin: string, work: () => Result): Result {
    if (this.connection.inTransaction) return work()
    this.run(begin)
    try {
      const result = work()
      this.run('COMMIT')
      return result
    } catch (error) {
      // After some failures SQLite has rolled back already.
      if (this.connection.inTransaction) this.run('ROLLBACK')
      throw error
    }
  }
}

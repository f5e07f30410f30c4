// better-sqlite3 is compiled for one version of Node. Under another, Node's own SQLite uses the same files.
import { pathToFileURL } from 'node:url'
import BetterSqlite from 'better-sqlite3'
import { errorCode } from './files.js'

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

/** Set once better-sqlite3 has failed to load. */
let nodeSqlite: NodeSqlite | undefined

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

/** Its binary is loaded with the first database, so the only test is to open one. */
function canLoadBetterSqlite(): boolean {
  try {
    new BetterSqlite(IN_MEMORY).close()
    return true
  } catch {
    return false
  }
}

function connect(file: string | Buffer): Connection {
  if (nodeSqlite) return openNodeSqlite(nodeSqlite, file)
  try {
    return new BetterSqlite(file, { timeout: 0, fileMustExist: file !== IN_MEMORY })
  } catch (cause) {
    if (canLoadBetterSqlite()) throw cause
    nodeSqlite = loadNodeSqlite()
    if (nodeSqlite) return connect(file)
    const why = /NODE_MODULE_VERSION|did not self-register/.test(String(cause))
      ? 'was built for another version of Node'
      : `could not be loaded (${errorCode(cause) || 'no binary'})`
    throw new SqliteMissing(
      `better-sqlite3 ${why}, and this is Node ${process.versions.node}. Run "npm rebuild better-sqlite3" where Mootbook is installed, or use Node 24.`,
      { cause },
    )
  }
}

/** An open database. Nothing waits for a lock: a held one throws at once, with the code `SQLITE_BUSY`. */
export class Database {
  private readonly connection: Connection
  private readonly statements: Map<string, Statement> = new Map()

  /** The file must exist. Bytes are opened as a database in memory. */
  constructor(file: string | Buffer) {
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

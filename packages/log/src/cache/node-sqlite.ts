import { pathToFileURL } from 'node:url'
import { isObject } from '@mootbook/core/driver'
import type { Binding, Database, Statement } from './sqlite.js'

/** Node 20's types lack the module. */
interface StatementSync extends Omit<Statement, 'pluck'> {
  setAllowUnknownNamedParameters(isAllowed: boolean): void
}

interface DatabaseSync {
  readonly isTransaction: boolean
  prepare(sql: string): StatementSync
  exec(sql: string): void
  close(): void
}

interface NodeSqlite {
  DatabaseSync: new (location: string) => DatabaseSync
}

/** The result codes that the index tells apart. */
const CODES: Readonly<Record<number, string>> = { 5: 'BUSY', 6: 'LOCKED', 13: 'FULL', 15: 'PROTOCOL' }

/** Gives a failure the code that better-sqlite3 would. */
function coded<Result>(work: () => Result): Result {
  try {
    return work()
  } catch (error) {
    if (!(error instanceof Error && 'errcode' in error)) throw error
    throw Object.assign(error, { code: `SQLITE_${CODES[Number(error.errcode) & 0xff] ?? 'ERROR'}` })
  }
}

/** Rows come without a prototype, and some reach our callers. */
function plainRow(row: unknown): unknown {
  return row === undefined ? undefined : { ...(row as object) }
}

function firstColumn(row: unknown): unknown {
  return row === undefined ? undefined : Object.values(row as object)[0]
}

/** better-sqlite3 takes `undefined` for NULL, also among named parameters. */
function bindable(value: unknown): unknown {
  if (!isObject(value) || ArrayBuffer.isView(value)) return value ?? null
  return Object.fromEntries(Object.entries(value).map(([name, each]) => [name, each ?? null]))
}

function statementOf(prepared: StatementSync): Statement {
  prepared.setAllowUnknownNamedParameters(true)
  const reading = (shape: (row: unknown) => unknown): Pick<Statement, 'all' | 'get'> => ({
    all: (...values) => coded(() => prepared.all(...values.map(bindable))).map(shape),
    get: (...values) => shape(coded(() => prepared.get(...values.map(bindable)))),
  })
  return {
    ...reading(plainRow),
    run: (...values) => coded(() => prepared.run(...values.map(bindable))),
    pluck: () => reading(firstColumn),
  }
}

function open({ DatabaseSync }: NodeSqlite, file: string): Database {
  // Only a URI can say that a file which has just been deleted must not be made again.
  const location = file === ':memory:' ? file : `${pathToFileURL(file).href}?mode=rw`
  const database = coded(() => new DatabaseSync(location))
  return {
    get inTransaction() {
      return database.isTransaction
    },
    prepare: (sql) => statementOf(coded(() => database.prepare(sql))),
    exec: (sql) => coded(() => database.exec(sql)),
    close: () => database.close(),
  }
}

/** Some versions announce that the module is experimental, which is nothing that a user can act on. */
function loadQuietly(): NodeSqlite | undefined {
  const { emitWarning } = process
  process.emitWarning = () => undefined
  try {
    return process.getBuiltinModule?.('node:sqlite') as NodeSqlite | undefined
  } finally {
    process.emitWarning = emitWarning
  }
}

/** Node's own SQLite, if it has one with FTS5, as Node 22.16 and 24 do. */
export function loadNodeSqlite(): Binding | undefined {
  const sqlite = loadQuietly()
  if (!sqlite) return undefined
  const trial = new sqlite.DatabaseSync(':memory:')
  const hasFts = firstColumn(trial.prepare("SELECT sqlite_compileoption_used('ENABLE_FTS5')").get()) === 1
  trial.close()
  return hasFts ? (file) => open(sqlite, file) : undefined
}

import { MootError, messageOf } from '@mootbook/core'
import BetterSqlite from 'better-sqlite3'
import { codeOf } from '../fs-errors.js'
import { loadNodeSqlite } from './node-sqlite.js'

export const IN_MEMORY = ':memory:'

export interface Statement {
  all(...values: unknown[]): unknown[]
  get(...values: unknown[]): unknown
  run(...values: unknown[]): { lastInsertRowid: number | bigint }
  /** The statement with each row as its first column. Use it in no other way afterwards. */
  pluck(): Pick<Statement, 'all' | 'get'>
}

/** What the index needs of a binding. Errors have SQLite's codes, such as `SQLITE_BUSY`. */
export interface Database {
  readonly inTransaction: boolean
  prepare(sql: string): Statement
  exec(sql: string): unknown
  close(): void
}

export type Binding = (file: string) => Database

let fallback: Binding | undefined

function betterSqlite(file: string): Database {
  return new BetterSqlite(file, { timeout: 0, fileMustExist: file !== IN_MEMORY })
}

/** Its binary is loaded with the first database, so only opening one tells. */
function betterSqliteLoads(): boolean {
  try {
    betterSqlite(IN_MEMORY).close()
    return true
  } catch {
    return false
  }
}

function noBinding(cause: unknown): MootError {
  const isForOtherNode = /NODE_MODULE_VERSION|did not self-register/.test(messageOf(cause))
  const why = isForOtherNode
    ? 'was built for another version of Node'
    : `could not be loaded (${codeOf(cause) || 'no binary'})`
  const advice = 'Run "npm rebuild better-sqlite3" where Mootbook is installed, or use Node 24.'
  return new MootError(
    'STORAGE',
    `better-sqlite3 ${why}, and this is Node ${process.versions.node}. ${advice}`,
    {
      cause,
    },
  )
}

/**
 * Opens a file that exists, and never waits for a lock. better-sqlite3 is compiled for one version
 * of Node; under another, Node's own SQLite reads and writes the same files.
 */
export function openDatabase(file: string): Database {
  if (fallback) return fallback(file)
  try {
    return betterSqlite(file)
  } catch (error) {
    if (betterSqliteLoads()) throw error
    fallback = loadNodeSqlite()
    if (!fallback) throw noBinding(error)
    return fallback(file)
  }
}

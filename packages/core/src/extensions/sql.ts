// The extension for a store that can be queried in SQL.

import type { Entry } from '../model/entry.js'
import type { Awaitable } from '../util.js'

export type SqlValue = string | number | null

/** Where a KB's rows are. KBs with the same `database` can be joined. Both values are opaque. */
export interface SqlSource {
  database: string
  part: string
}

export interface SqlRequest {
  /** One SELECT. */
  sql: string
  /** Rows in this page: 50 by default, 1,000 at most. */
  limit?: number
  /** The `next` of the page before. */
  offset?: number
  /** The KBs to see, by name, in place of this one alone. They must share its database. */
  kbs?: Readonly<Record<string, Sql>>
}

export interface SqlRows {
  columns: string[]
  rows: SqlValue[][]
  /** The `offset` of the next page. Null on the last. */
  next: number | null
}

/** An entry, and the values in the rows that are ids of its document or its blocks. */
export interface NamedEntry {
  entry: Entry
  ids: string[]
}

export interface SqlResult extends SqlRows {
  /** The entries that the rows name by id, so that their status and dissent can be shown. */
  entries: NamedEntry[]
}

/** Read-only queries that see nothing outside the KBs that they are given. */
export interface Sql {
  /** The tables and their main columns, in a line or two. It starts with the name of the table of blocks. */
  readonly tables: string
  /** Rejects with `INVALID_INPUT` for all but one SELECT over `tables`. */
  query(request: SqlRequest): Promise<SqlResult>
  source(): Promise<SqlSource>
  /** This KB's entries among those that the rows name. */
  entriesIn(rows: readonly SqlValue[][]): Promise<NamedEntry[]>
}

export interface SqlDriver {
  tables: string
  source(): Awaitable<SqlSource>
  /** Must show no row from outside `parts`, whatever `sql` says. */
  query(request: {
    sql: string
    limit: number
    offset: number
    parts: { kb?: string; part: string }[]
  }): Awaitable<SqlRows>
  /** For each of the values that names something in this KB, the key of the entry that holds it. */
  keysIn(values: readonly string[]): Awaitable<{ id: string; key: string }[]>
}

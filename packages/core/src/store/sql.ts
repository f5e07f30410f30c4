import { MootError } from '../errors.js'
import type { Entry } from '../model/entry.js'
import { isObject } from '../model/event-shape.js'
import type { Awaitable } from './driver.js'
import { checkLimit, checkRequest, checkString, checkText, invalid } from './input.js'
import type { Reader } from './reader.js'

const DEFAULT_ROWS = 50
const MOST_ROWS = 1000
const LONGEST_STATEMENT = 20_000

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
  /** The tables and their main columns, in a line or two. */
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

function checkPage({ sql, limit = DEFAULT_ROWS, offset = 0 }: SqlRequest): Required<Omit<SqlRequest, 'kbs'>> {
  if (checkLimit(limit) > MOST_ROWS) throw invalid(`limit is at most ${MOST_ROWS}. Use offset for the rest.`)
  if (!Number.isSafeInteger(offset) || offset < 0)
    throw invalid(`offset must be a whole number of 0 or more, not ${String(offset)}.`)
  return { sql: checkText(checkString(sql, 'sql', LONGEST_STATEMENT), 'sql'), limit, offset }
}

/** `call` runs each method as one call of the store. */
export function defineSql(
  driver: SqlDriver,
  reader: Reader,
  call: <Result>(work: () => Awaitable<Result>) => Promise<Result>,
): Sql {
  async function entriesIn(rows: readonly SqlValue[][]): Promise<NamedEntry[]> {
    const values = new Set(rows.flat().filter((value) => typeof value === 'string'))
    const named = await driver.keysIn([...values])
    const entries = named.length > 0 ? await reader.entries([...new Set(named.map(({ key }) => key))]) : []
    const present = await reader.presenter(entries)
    return entries.map((entry) => ({
      entry: present(entry),
      ids: named.filter(({ key }) => key === entry.key).map(({ id }) => id),
    }))
  }

  async function query(request: SqlRequest): Promise<SqlResult> {
    checkRequest(request, ['sql', 'limit', 'offset', 'kbs'])
    const page = checkPage(request)
    const own = await driver.source()
    if (request.kbs === undefined) {
      const result = await driver.query({ ...page, parts: [{ part: own.part }] })
      return { ...result, entries: await entriesIn(result.rows) }
    }
    const kbs = isObject(request.kbs) ? Object.entries(request.kbs) : []
    if (kbs.length === 0) throw invalid('kbs must name at least one KB.')
    const parts: { kb: string; part: string }[] = []
    for (const [kb, sql] of kbs) {
      const { database, part } = await sql.source()
      if (database !== own.database) {
        const message = `The KB "${kb}" is on another server, so one query cannot see it too. Query it by itself.`
        throw new MootError('UNSUPPORTED', message)
      }
      parts.push({ kb, part })
    }
    const result = await driver.query({ ...page, parts })
    const entries: SqlResult['entries'] = []
    for (const [, sql] of kbs) entries.push(...(await sql.entriesIn(result.rows)))
    return { ...result, entries }
  }

  return {
    tables: driver.tables,
    query: (request) => call(() => query(request)),
    source: () => call(() => driver.source()),
    entriesIn: (rows) => call(() => entriesIn(rows)),
  }
}

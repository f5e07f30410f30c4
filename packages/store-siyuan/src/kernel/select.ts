import type { Client } from './client.js'
import type { Row } from './endpoints.js'

const PAGE_ROWS = 5000

/** The kernel has no bound parameters. SQLite would end the statement at a NUL, so none is kept. */
export function sqlText(value: string): string {
  return `'${value.replaceAll('\0', '').replaceAll("'", "''")}'`
}

/** For `IN`. */
export function sqlList(values: readonly string[]): string {
  return `(${values.map(sqlText).join(', ')})`
}

/** One request. The statement needs a `LIMIT`, or the kernel silently cuts it at 64 rows. */
async function select<Result = Row>(client: Client, stmt: string): Promise<Result[]> {
  const rows = await client.call('query/sql', { stmt, mode: 'readonly' })
  if (rows !== null && !Array.isArray(rows)) throw client.notSiyuan('its SQL result is not a list')
  return (rows ?? []) as Result[]
}

/** Every row. The statement has no `LIMIT`, and ends in an `ORDER BY` that leaves no ties. */
export async function selectAll<Result = Row>(client: Client, stmt: string): Promise<Result[]> {
  let rows: Result[] = []
  for (;;) {
    const page = await select<Result>(client, `${stmt} LIMIT ${PAGE_ROWS} OFFSET ${rows.length}`)
    rows = rows.concat(page)
    if (page.length < PAGE_ROWS) return rows
  }
}

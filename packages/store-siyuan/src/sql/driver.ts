import type { SqlDriver, SqlRows } from '@mootbook/core/extensions'
import { isBlockId, type Row, sqlList, sqlText } from '../kernel/api.js'
import type { Mirror } from '../mirror/mirror.js'
import { lowerCase, refuse } from './expressions.js'
import { parseSelect, ROW_MARK, Statement, TABLES, TABLES_SUMMARY } from './statement.js'

/** The kernel sorts each row's columns by name, so the query's own order is put back. */
function orderColumns({ [ROW_MARK]: _, ...row }: Row, order: readonly string[]): string[] {
  const names = Object.keys(row)
  const overlap = (table: readonly string[]): number =>
    table.filter((name) => name in row).length / table.length
  const [likeliest = []] = Object.values(TABLES).sort((a, b) => overlap(b) - overlap(a))
  const rest = [...new Set([...likeliest.filter((name) => name in row), ...names])]
  const ordered = order.map((wanted) => {
    // SQLite tells columns of one name apart as id, id:1 and so on.
    const at = [wanted, ...order.map((_, copy) => `${wanted}:${copy + 1}`)]
      .map((name) => rest.findIndex((column) => lowerCase(column) === lowerCase(name)))
      .find((index) => index >= 0)
    return at === undefined ? [] : rest.splice(at, 1)
  })
  ordered.splice(order.includes('*') ? order.indexOf('*') : ordered.length, 0, rest)
  return ordered.flat()
}

/** SQL over the kernel's index, cut down to the notebooks in scope. Core's refresh has flushed that index. */
export function createSqlDriver(mirror: Mirror): SqlDriver {
  const { kernel } = mirror
  return {
    tables: TABLES_SUMMARY,
    source: () => ({ database: kernel.url, part: mirror.notebook }),

    async query({ sql, limit, offset, parts }): Promise<SqlRows> {
      if (!parts.every(({ part }) => isBlockId(part)))
        refuse('notebook must be a SiYuan id, like 20240101120000-abcdefg.')
      const statement = new Statement(await parseSelect(sql))
      const stmt = statement.sql(parts, limit + 1, offset)
      const { code, msg, data } = await kernel.tryCall('query/sql', { stmt, mode: 'readonly' })
      if (code !== 0) refuse(`SiYuan could not run this SQL: ${msg}. Tables: ${TABLES_SUMMARY}`)
      if (data !== null && !Array.isArray(data)) throw kernel.notSiyuan('its SQL result is not a list')
      const [first] = data ?? []
      if (!first)
        refuse(
          'This SQL failed while it ran, and SiYuan does not say why. Check any REGEXP, ESCAPE or LIMIT in it.',
        )
      const rows = (data ?? []).filter((row) => row[ROW_MARK] !== null)
      const columns = orderColumns(first, statement.order)
      return {
        columns,
        rows: rows.slice(0, limit).map((row) => columns.map((column) => row[column] ?? null)),
        next: rows.length > limit ? offset + limit : null,
      }
    },

    async keysIn(values): Promise<{ id: string; key: string }[]> {
      const ids = values.filter(isBlockId)
      if (ids.length === 0) return []
      const rows = await kernel.selectAll<{ id: string; root_id: string }>(
        `SELECT DISTINCT id, root_id FROM blocks WHERE box = ${sqlText(mirror.notebook)} AND id IN ${sqlList(ids)} ORDER BY root_id, id`,
      )
      return rows.flatMap(({ id, root_id }) => {
        const key = mirror.catalog.entryKey(root_id)
        return key === null ? [] : { id, key }
      })
    },
  }
}

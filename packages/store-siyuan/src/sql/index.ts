import type { SqlDriver, SqlRows } from '@mootbook/core'
import { keyOfDocument } from '../documents/keys.js'
import type { Row } from '../kernel/endpoints.js'
import { checkBlockId, isBlockId } from '../kernel/ids.js'
import type { Kernel } from '../kernel/kernel.js'
import { selectAll, sqlList, sqlText } from '../kernel/select.js'
import type { Mirror } from '../mirror/mirror.js'
import { parseSelect } from './parse.js'
import { ROW_MARK, Statement } from './statement.js'
import { TABLES, TABLES_IN_BRIEF } from './tables.js'
import { folded, refuse } from './tree.js'

/** The kernel sorts each row's columns by name, so the query's own order is put back. */
function columnsOf({ [ROW_MARK]: _, ...row }: Row, order: readonly string[]): string[] {
  const names = Object.keys(row)
  const overlap = (table: readonly string[]): number =>
    table.filter((name) => name in row).length / table.length
  const [likeliest = []] = Object.values(TABLES).sort((a, b) => overlap(b) - overlap(a))
  const rest = [...new Set([...likeliest.filter((name) => name in row), ...names])]
  const spelt = order.map((wanted) => {
    // SQLite tells columns of one name apart as id, id:1 and so on.
    const at = [wanted, ...order.map((_, copy) => `${wanted}:${copy + 1}`)]
      .map((name) => rest.findIndex((column) => folded(column) === folded(name)))
      .find((index) => index >= 0)
    return at === undefined ? [] : rest.splice(at, 1)
  })
  spelt.splice(order.includes('*') ? order.indexOf('*') : spelt.length, 0, rest)
  return spelt.flat()
}

/** SQL over the kernel's index, cut down to the notebooks in scope. Core's refresh has flushed that index. */
export function sqlOf(kernel: Kernel, mirror: Mirror): SqlDriver {
  return {
    tables: TABLES_IN_BRIEF,

    source: () => ({ database: kernel.url, part: mirror.notebook }),

    async query({ sql, limit, offset, parts }): Promise<SqlRows> {
      for (const { part } of parts) checkBlockId(part, 'notebook')
      const statement = new Statement(await parseSelect(sql))
      const stmt = statement.sql(parts, limit + 1, offset)
      const { code, msg, data } = await kernel.ask('query/sql', { stmt, mode: 'readonly' })
      if (code !== 0) refuse(`SiYuan could not run this SQL: ${msg}. Tables: ${TABLES_IN_BRIEF}`)
      if (data !== null && !Array.isArray(data)) throw kernel.notSiyuan('its SQL result is not a list')
      const [first] = data ?? []
      if (!first)
        refuse(
          'This SQL failed while it ran, and SiYuan does not say why. Check any REGEXP, ESCAPE or LIMIT in it.',
        )
      const rows = (data ?? []).filter((row) => row[ROW_MARK] !== null)
      const columns = columnsOf(first, statement.order)
      return {
        columns,
        rows: rows.slice(0, limit).map((row) => columns.map((column) => row[column] ?? null)),
        next: rows.length > limit ? offset + limit : null,
      }
    },

    async keysIn(values): Promise<{ id: string; key: string }[]> {
      const ids = values.filter(isBlockId)
      if (ids.length === 0) return []
      const rows = await selectAll<{ id: string; root_id: string }>(
        kernel,
        `SELECT DISTINCT id, root_id FROM blocks WHERE box = ${sqlText(mirror.notebook)} AND id IN ${sqlList(ids)} ORDER BY root_id, id`,
      )
      return rows.flatMap(({ id, root_id }) => {
        const key = keyOfDocument(mirror, root_id)
        return key === null ? [] : { id, key }
      })
    },
  }
}

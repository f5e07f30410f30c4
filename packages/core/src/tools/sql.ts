// memory_sql, which is offered only if a KB in scope can be queried in SQL.

import type { SqlResult, SqlValue } from '../extensions/sql.js'
import { invalid } from '../input.js'
import type { Entry } from '../model/entry.js'
import { cut } from '../text.js'
import { inline, quote, renderToolEntry } from '../view/model-text.js'
import { CURSOR, KB, LIMIT } from './arguments.js'
import { measureItem, toLabelledEntry } from './documents.js'
import { cursorNote, fitInJson, parseOffset, takeFitting } from './results.js'
import type { ToolData, ToolDefinition } from './tool.js'

const DEFAULT_ROWS = 50
const MAX_ROWS = 200
const MAX_COLUMNS = 40
const NAME_LENGTH = 40
/** The characters of one row, which its cells share. */
const ROW_LENGTH = 4_000

interface Row {
  data: { row: SqlValue[]; entries: ToolData['memory_sql']['entries'] }
  lines: string[]
  isCut: boolean
}

export const sql: ToolDefinition<
  'memory_sql',
  { sql: string; kb?: string; limit?: number; cursor?: string }
> = {
  name: 'memory_sql',
  title: 'Query memory in SQL',
  description: ({ tables }) =>
    `One read-only SQLite SELECT over the KBs that have SQL. Select id or root_id to get status and dissent. Tables: ${tables}`,
  effect: 'reads',
  parameters: {
    sql: { type: 'string', required: true, aliases: ['query', 'stmt', 'statement'] },
    kb: KB,
    limit: LIMIT,
    cursor: CURSOR,
  },
  output: { columns: 'array', rows: 'array', entries: 'array', cursor: 'string' },
  example: () => ({ sql: 'SELECT id, type FROM blocks' }),

  async run(memory, args) {
    const offset = parseOffset(args.cursor)
    const statement = args.sql.replace(/^\s*```(?:sql\w*)?\s([\s\S]*)```\s*$/i, '$1')
    const limit = Math.min(args.limit || DEFAULT_ROWS, MAX_ROWS)
    const result = await memory.query({ sql: statement, kb: args.kb, offset, limit })
    if (result.columns.length > MAX_COLUMNS) throw invalid(`Select at most ${MAX_COLUMNS} columns.`)
    const columns = result.columns.map((name) => cut(name, NAME_LENGTH))
    const shown = takeFitting(renderRows(result), measureItem, columns.length * (NAME_LENGTH + 4))
    const cursor =
      shown.length < result.rows.length || result.next !== null ? String(offset + shown.length) : undefined
    const cells = new Set(result.rows.slice(0, shown.length).flat())
    const entries = shown
      .flatMap(({ data }) => data.entries)
      .map(({ ids, entry }) => ({ ids: ids.filter((id) => cells.has(id)), entry }))
    const rows = shown.map(({ data }) => data.row)
    const unlinked =
      'These rows name no entry, so they carry no status or dissent. Select root_id before you rely on their text.'
    return {
      data: { columns, rows, entries, cursor },
      unanswered: result.unanswered,
      stored:
        rows.length > 0
          ? [inline(`columns ${JSON.stringify(columns)}`), ...shown.flatMap(({ lines }) => lines)]
          : [],
      notes: [
        rows.length === 0 ? 'No rows.' : entries.length === 0 && unlinked,
        shown.some(({ isCut }) => isCut) && 'Long values were cut. substr or memory_read gives the rest.',

        cursorNote('rows', cursor),
      ],
    }
  },
}

/** An entry's dissent comes with the first row that names it, so that cutting the result cannot part them. */
function renderRows({ columns, rows, entries }: SqlResult): Row[] {
  const room = Math.floor(ROW_LENGTH / columns.length)
  const described = new Set<Entry>()
  return rows.map((cells) => {
    const row = cells.map((cell) => (typeof cell === 'string' ? cut(cell, fitInJson(cell, room)) : cell))
    const data: Row['data'] = { row, entries: [] }
    const lines = quote(JSON.stringify(row))
    for (const { entry, ids } of entries) {
      const named = ids.filter((id) => cells.includes(id))
      if (named.length === 0) continue
      lines.push(inline(`${named.join(', ')}: in the ${entry.status} entry ${entry.id}`))
      if (described.has(entry)) continue
      described.add(entry)
      const labelled = toLabelledEntry(entry, entry.text)
      data.entries.push({ ids, entry: labelled })
      lines.push(...renderToolEntry(labelled))
    }
    return { data, lines, isCut: row.some((cell, at) => cell !== cells[at]) }
  })
}

import type { Memory } from '../memory/api.js'
import type { Entry } from '../model/entry.js'
import { invalid } from '../store/input.js'
import type { SqlResult, SqlValue } from '../store/sql.js'
import { cut } from '../text/cut.js'
import { fitting, restNote, unansweredNotes } from './bounds.js'
import { sizeOfItem, standingOf } from './document-view.js'
import { inline, quote } from './fence.js'
import { CURSOR, KB, LIMIT, offsetOf } from './parameters.js'
import { renderView } from './render.js'
import type { ToolDefinition } from './tool.js'
import type { EntryView } from './view.js'

interface Args {
  sql: string
  kb?: string
  limit?: number
  cursor?: string
}

const DEFAULT_ROWS = 50
const MOST_ROWS = 200
const MOST_COLUMNS = 40
const NAME_LENGTH = 40
/** The characters of one row, which its cells share. */
const ROW_LENGTH = 4_000

interface Line {
  data: { row: SqlValue[]; entries: { ids: string[]; entry: EntryView }[] }
  lines: string[]
  isCut: boolean
}

async function tablesOf(memory: Memory): Promise<string | undefined> {
  const stores = await Promise.all(memory.scope().map((kb) => memory.store({ kb }).catch(() => undefined)))
  return stores.find((store) => store?.sql)?.sql?.tables
}

function shortened(cell: SqlValue, room: number): SqlValue {
  if (typeof cell !== 'string') return cell
  let length = room
  // Quotes and line ends take more room in JSON.
  while (JSON.stringify(cut(cell, length)).length > room + 3) length = Math.floor(length * 0.8)
  return cut(cell, length)
}

/** Each row with the entries that it names. An entry's dissent comes with the first such row, so it is never cut off. */
function linesOf({ columns, rows, entries }: SqlResult): Line[] {
  const met = new Set<Entry>()
  return rows.map((cells) => {
    const row = cells.map((cell) => shortened(cell, Math.floor(ROW_LENGTH / columns.length)))
    const line: Line = {
      data: { row, entries: [] },
      lines: quote(JSON.stringify(row)),
      isCut: row.some((cell, at) => cell !== cells[at]),
    }
    for (const { entry, ids: all } of entries) {
      const ids = all.filter((id) => cells.includes(id))
      if (ids.length === 0) continue
      line.lines.push(inline(`${ids.join(', ')}: in the ${entry.status} entry ${entry.id}`))
      if (met.has(entry)) continue
      met.add(entry)
      const view = standingOf(entry)
      line.data.entries.push({ ids: all, entry: view })
      line.lines.push(...renderView(view))
    }
    return line
  })
}

export const sql: ToolDefinition<Args> = {
  name: 'memory_sql',
  title: 'Query memory in SQL',
  description:
    'One read-only SQLite SELECT over the KBs that have SQL. Select id or root_id to get status and dissent.',
  effect: 'reads',
  parameters: {
    sql: { type: 'string', required: true, aliases: ['query', 'stmt', 'statement'] },
    kb: KB,
    limit: LIMIT,
    cursor: CURSOR,
  },
  output: { columns: 'array', rows: 'array', entries: 'array', cursor: 'string' },
  example: { sql: "SELECT id, hpath FROM blocks WHERE type = 'd' ORDER BY updated DESC" },
  isOffered: async (memory) => (await tablesOf(memory)) !== undefined,
  describe: async (memory) => `Tables: ${await tablesOf(memory)}`,

  async run(memory, { sql: given, kb, limit, cursor: from }) {
    const offset = offsetOf(from)
    const statement = given.replace(/^\s*```(?:sql\w*)?\s([\s\S]*)```\s*$/i, '$1')
    const result = await memory.query({
      sql: statement,
      kb,
      offset,
      limit: Math.min(limit || DEFAULT_ROWS, MOST_ROWS),
    })
    if (result.columns.length > MOST_COLUMNS) throw invalid(`Select at most ${MOST_COLUMNS} columns.`)
    const columns = result.columns.map((name) => cut(name, NAME_LENGTH))
    const all = linesOf(result)
    const shown = fitting(
      all,
      (line) => sizeOfItem(line) + (line === all[0] ? columns.length * (NAME_LENGTH + 4) : 0),
    )
    const cursor =
      shown.length < all.length || result.next !== null ? String(offset + shown.length) : undefined
    const cells = new Set(result.rows.slice(0, shown.length).flat())
    const entries = shown
      .flatMap(({ data }) => data.entries)
      .map(({ ids, entry }) => ({ ids: ids.filter((id) => cells.has(id)), entry }))
    return {
      data: {
        columns,
        rows: shown.map(({ data }) => data.row),
        entries,
        cursor,
        unanswered: result.unanswered?.map((each) => each.kb),
      },
      stored:
        shown.length > 0
          ? [inline(`columns ${JSON.stringify(columns)}`), ...shown.flatMap(({ lines }) => lines)]
          : [],
      notes: [
        ...(shown.length === 0 ? ['No rows.'] : []),
        ...(shown.length > 0 && entries.length === 0
          ? [
              'These rows name no entry, so they carry no status or dissent. Select root_id before you rely on their text.',
            ]
          : []),
        ...(shown.some(({ isCut }) => isCut)
          ? ['Long values were cut. substr or memory_read gives the rest.']
          : []),
        ...unansweredNotes(result.unanswered),
        ...restNote('rows', cursor),
      ],
    }
  },
}

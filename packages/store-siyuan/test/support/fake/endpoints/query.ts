import { type Endpoints, Refusal } from '../request.js'
import type { Workspace } from '../workspace.js'

const QUOTED_OR_COMMENT = /'[^']*'|"[^"]*"|`[^`]*`|\[[^\]]*\]|--.*|\/\*[\s\S]*?\*\//g

/** The statement's own words, without strings, names in quotes and comments. */
const bare = (sql: string) => sql.replace(QUOTED_OR_COMMENT, ' ')

/** What the kernel cannot parse, it runs as sent. */
const isParsed = (sql: string) => !/\bmaterialized\b/i.test(bare(sql))

/** In an unparsed statement the word LIMIT counts wherever it stands, and the cut comes one row late. */
function rowsAllowed(sql: string, setting: number): number {
  if (!isParsed(sql)) return /\slimit /i.test(sql) ? Infinity : setting + 1
  let outer = bare(sql)
  while (/\([^()]*\)/.test(outer)) outer = outer.replace(/\([^()]*\)/g, ' ')
  return /\blimit\b/i.test(outer) ? Infinity : setting
}

export function runSql(
  workspace: Workspace,
  sql: string,
  readOnly: boolean,
): Record<string, unknown>[] | null {
  if (readOnly && !/^\s*(select|with)\b/i.test(bare(sql))) throw new Refusal('That is not a query.')
  if (/;\s*[^\s;]/.test(bare(sql))) throw new Refusal('That is more than one statement.')
  const statement = prepare(workspace, sql, readOnly ? -1 : 1)
  if (readOnly && !statement.readonly) throw new Refusal('That is not a query.')
  // A write runs only if it returns columns.
  if (!statement.reader) return null
  // The kernel parses a statement to add its limit, and gives up on this valid clause without a word.
  if (isParsed(sql) && /\bescape\b/i.test(bare(sql))) return null
  const limit = rowsAllowed(sql, workspace.rowLimit)
  const rows: Record<string, unknown>[] = []
  try {
    for (const row of statement.iterate()) {
      for (const name in row) if (Buffer.isBuffer(row[name])) row[name] = row[name].toString('base64')
      // A JSON object from the kernel has its keys in order of name, whatever the order of the columns.
      if (rows.push(Object.fromEntries(Object.entries(row).sort(([a], [b]) => (a < b ? -1 : 1)))) >= limit)
        break
    }
  } catch {
    // An error while the statement runs just ends the rows.
  }
  return rows
}

function prepare(workspace: Workspace, sql: string, code: number) {
  try {
    return workspace.index.db.prepare(sql)
  } catch (error) {
    throw new Refusal((error as Error).message, code)
  }
}

export const query: Endpoints = {
  'query/sql'(body, workspace) {
    if (typeof body.stmt !== 'string' || !body.stmt.trim()) throw new Refusal('There is no statement.')
    if (body.mode && body.mode !== 'readonly') throw new Refusal('There is no such mode.')
    return runSql(workspace, body.stmt, body.mode === 'readonly')
  },

  'sqlite/flushTransaction'(_, workspace) {
    workspace.writes.drain()
    workspace.indexing.drain()
    workspace.tasks.skip(50)
  },

  'setting/setSearch'(body, workspace) {
    workspace.rowLimit = Math.max(32, body.limit)
  },
}

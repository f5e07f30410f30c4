import {
  type Driver,
  type NewerFormat,
  newerFormatError,
  newerFormatWarning,
  type Selection,
  type Status,
  type ValueCount,
  type Warning,
} from '@mootbook/core'
import type { Tables } from './tables.js'

/** Sorts after any text that shares a prefix. */
export const LAST_CHARACTER = '\u{10ffff}'
const FAULTS_NAMED = 20
/** How many pages' worth of the newest entries are tried for a common label. */
const WINDOW_PAGES = 20

export const SELECTED: string = `
  entries.status IN (SELECT value FROM json_each(@statuses))
  AND (@labels = '[]' OR NOT EXISTS (
    SELECT 1 FROM json_each(@labels)
    WHERE NOT EXISTS (SELECT 1 FROM labels WHERE label = value AND entry = entries.id)))`

export function bindings({ statuses, labels }: Selection): { statuses: string; labels: string } {
  return { statuses: JSON.stringify(statuses), labels: JSON.stringify(labels) }
}

/** Starts from whichever index leaves the fewest entries to look at, so that a page does not cost more in a large KB. */
export function list(tables: Tables, request: Parameters<Driver['list']>[0]): string[] {
  const { after = { createdAt: LAST_CHARACTER, key: '' }, labels, statuses, limit } = request
  const [first] = labels
  const window = Math.min(limit * WINDOW_PAGES, Number.MAX_SAFE_INTEGER)
  const older = '(created_at, key) < (@createdAt, @key)'
  const newest = 'ORDER BY created_at DESC, key DESC'
  const keysFrom = (source: string, condition: string = 'TRUE'): string[] =>
    tables.column(
      `SELECT key FROM ${source} WHERE ${condition} AND ${older} AND ${SELECTED} ${newest} LIMIT @limit`,
      { ...bindings(request), ...after, first, status: statuses[0], window, limit },
    )

  if (first === undefined)
    return statuses.length === 1 && statuses[0] !== 'proposed'
      ? keysFrom('entries', "status = @status AND status <> 'proposed'")
      : keysFrom('entries')
  // A label's entries are not in time order, so all of them would be read. A common label fills a page from the newest.
  if (tables.one('SELECT 1 FROM labels WHERE label = ? LIMIT 1 OFFSET ?', first, window)) {
    const keys = keysFrom(`(SELECT * FROM entries WHERE ${older} ${newest} LIMIT @window) AS entries`)
    if (keys.length === limit) return keys
  }
  return keysFrom('labels AS first CROSS JOIN entries ON first.label = @first AND entries.id = first.entry')
}

export function keysStartingWith(tables: Tables, prefixes: readonly string[], limit: number): string[] {
  const sql = 'SELECT key FROM entries WHERE key >= ? AND key < ? ORDER BY key LIMIT ?'
  return prefixes.flatMap((prefix) => tables.column<string>(sql, prefix, prefix + LAST_CHARACTER, limit))
}

export function countLabels(tables: Tables, prefix: string, statuses: readonly Status[]): ValueCount[] {
  const asked = 'status IN (SELECT value FROM json_each(@statuses))'
  // Leaving out the few that are not proposed saves a look-up of every entry.
  const counts = statuses.includes('proposed')
    ? `NOT IN (SELECT id FROM entries INDEXED BY entries_by_status WHERE status <> 'proposed' AND NOT ${asked})`
    : `IN (SELECT id FROM entries WHERE ${asked})`
  return tables.all(
    `SELECT substr(label, length(@prefix) + 1) AS value, count(*) AS count FROM labels
     WHERE label >= @prefix AND label < @end AND +entry ${counts} GROUP BY label`,
    { prefix, end: prefix + LAST_CHARACTER, statuses: JSON.stringify(statuses) },
  )
}

export function revisionOf(tables: Tables, key: string): string | null {
  return tables.column<string>('SELECT revision FROM entries WHERE key = ?', key)[0] ?? null
}

export function filesHolding(tables: Tables, key: string): string[] {
  return tables.column(
    'SELECT DISTINCT name FROM items JOIN chunks ON chunks.id = chunk JOIN files ON files.id = file WHERE key = ?',
    key,
  )
}

function newerFormat(tables: Tables): (NewerFormat & { file: string; line: number }) | undefined {
  return tables.one(
    `SELECT name AS file, line, name || ':' || line AS place, version
     FROM newer CROSS JOIN chunks ON chunks.id = chunk CROSS JOIN files ON files.id = chunks.file
     ORDER BY name, line LIMIT 1`,
  )
}

/** Throws if a later release has written to the log. */
export function checkFormat(tables: Tables): void {
  const found = newerFormat(tables)
  if (found) throw newerFormatError(found)
}

export function listTornFiles(tables: Tables): string[] {
  return tables.column(
    'SELECT name FROM faults CROSS JOIN chunks ON chunks.id = chunk CROSS JOIN files ON files.id = file WHERE is_torn',
  )
}

/** Names the lines that were skipped, but for the torn ends of the `settled` files. */
export function skippedLines(tables: Tables, settled: readonly string[]): Warning[] {
  const found = newerFormat(tables)
  const newer = found ? [{ ...newerFormatWarning(found), file: found.file, line: found.line }] : []
  return [...newer, ...badLines(tables, settled)]
}

function badLines(tables: Tables, settled: readonly string[]): Warning[] {
  const [count = 0] = tables.column<number>('SELECT count(*) FROM faults').map((all) => all - settled.length)
  if (count === 0) return []
  const warnings = tables
    .all<{ file: string; line: number; why: string }>(
      `SELECT name AS file, line, why FROM faults JOIN chunks ON chunks.id = chunk JOIN files ON files.id = chunks.file
       WHERE NOT (is_torn AND name IN (SELECT value FROM json_each(?))) ORDER BY name, line LIMIT ${FAULTS_NAMED}`,
      JSON.stringify(settled),
    )
    .map(
      ({ file, line, why }): Warning => ({
        code: 'BAD_LINE',
        file,
        line,
        message: `${file}:${line} was skipped: ${why}.`,
      }),
    )
  const more = count - warnings.length
  return more > 0
    ? [...warnings, { code: 'BAD_LINE', message: `${more} more bad lines were skipped.` }]
    : warnings
}

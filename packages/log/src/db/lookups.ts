// Reads from the index, other than a search.
import type { Driver, Selection, Status, ValueCount } from '@mootbook/core'
import type { KbLog, LogItem, Revisions } from '@mootbook/core/driver'
import type { Database } from '@mootbook/node/sqlite'

/** Sorts after any text that shares a prefix. */
export const LAST_CHARACTER = '\u{10ffff}'
/** For a common label, this many pages' worth of the newest entries are tried first. */
const WINDOW_PAGES = 20

/** The condition that an entry passes a `Selection`, whose values come from `bindSelection`. */
export const IS_SELECTED: string = `
  entries.status IN (SELECT value FROM json_each(@statuses))
  AND (@labels = '[]' OR NOT EXISTS (
    SELECT 1 FROM json_each(@labels)
    WHERE NOT EXISTS (SELECT 1 FROM labels WHERE label = value AND entry = entries.id)))`

export function bindSelection({ statuses, labels }: Selection): { statuses: string; labels: string } {
  return { statuses: JSON.stringify(statuses), labels: JSON.stringify(labels) }
}

/** Starts from whichever index leaves the fewest entries to look at, so that a page does not cost more in a large KB. */
export function list(tables: Database, request: Parameters<Driver['list']>[0]): string[] {
  const { after = { createdAt: LAST_CHARACTER, key: '' }, labels, statuses, limit } = request
  const [first] = labels
  const window = Math.min(limit * WINDOW_PAGES, Number.MAX_SAFE_INTEGER)
  const older = '(created_at, key) < (@createdAt, @key)'
  const newest = 'ORDER BY created_at DESC, key DESC'
  const selectKeys = (source: string, condition: string = 'TRUE'): string[] =>
    tables.column(
      `SELECT key FROM ${source} WHERE ${condition} AND ${older} AND ${IS_SELECTED} ${newest} LIMIT @limit`,
      { ...bindSelection(request), ...after, first, status: statuses[0], window, limit },
    )

  if (first === undefined)
    return statuses.length === 1 && statuses[0] !== 'proposed'
      ? selectKeys('entries', "status = @status AND status <> 'proposed'")
      : selectKeys('entries')
  // A label's entries are not in time order, so all of them would be read. A common label fills a page from the newest.
  if (tables.one('SELECT 1 FROM labels WHERE label = ? LIMIT 1 OFFSET ?', first, window)) {
    const keys = selectKeys(`(SELECT * FROM entries WHERE ${older} ${newest} LIMIT @window) AS entries`)
    if (keys.length === limit) return keys
  }
  return selectKeys('labels AS first CROSS JOIN entries ON first.label = @first AND entries.id = first.entry')
}

export function keysStartingWith(tables: Database, prefixes: readonly string[], limit: number): string[] {
  const sql = 'SELECT key FROM entries WHERE key >= ? AND key < ? ORDER BY key LIMIT ?'
  return prefixes.flatMap((prefix) => tables.column<string>(sql, prefix, prefix + LAST_CHARACTER, limit))
}

export function countLabels(tables: Database, prefix: string, statuses: readonly Status[]): ValueCount[] {
  const asked = 'status IN (SELECT value FROM json_each(@statuses))'
  // Most entries are proposed, so excluding the others is cheaper than looking up each entry's status.
  const counts = statuses.includes('proposed')
    ? `NOT IN (SELECT id FROM entries INDEXED BY entries_by_status WHERE status <> 'proposed' AND NOT ${asked})`
    : `IN (SELECT id FROM entries WHERE ${asked})`
  return tables.all(
    `SELECT substr(label, length(@prefix) + 1) AS value, count(*) AS count FROM labels
     WHERE label >= @prefix AND label < @end AND +entry ${counts} GROUP BY label`,
    { prefix, end: prefix + LAST_CHARACTER, statuses: JSON.stringify(statuses) },
  )
}

/** Returns null for an entry that does not exist. */
export function findRevision(tables: Database, key: string): string | null {
  return tables.column<string>('SELECT revision FROM entries WHERE key = ?', key)[0] ?? null
}

/** The cursor is the index's epoch and its last entry. */
export function findRevisions(tables: Database, since: string = '', limit: number = -1): Revisions {
  const [now] = tables.column<string>('SELECT epoch FROM epoch')
  const [last] = tables.column<number>('SELECT ifnull(max(id), 0) FROM entries')
  const [epoch, after] = since.split(' ')
  const entries = tables.all<Revisions['entries'][number]>(
    `SELECT key, iif(status = 'removed', NULL, revision) AS revision
     FROM (SELECT * FROM entries WHERE id > ? LIMIT ?) ORDER BY +created_at DESC`,
    epoch === now ? Number(after) : 0,
    limit,
  )
  return { cursor: `${now} ${last}`, entries, isWhole: epoch !== now }
}

/** Returns the names of the files that have a line about the entry. */
export function findFiles(tables: Database, key: string): string[] {
  return tables.column(
    'SELECT DISTINCT name FROM items JOIN chunks ON chunks.id = chunk JOIN files ON files.id = file WHERE key = ?',
    key,
  )
}

/** A supersede is filed under two keys, so it may be returned twice. */
export function findItems(tables: Database, which: Parameters<KbLog['findItems']>[0]): LogItem[] {
  // CROSS JOIN fixes the order, so that neither query scans every item.
  const rows = tables.all<{ name: string; is_record: number; json: string }>(
    'keys' in which
      ? `SELECT name, is_record, json FROM items CROSS JOIN chunks ON chunks.id = chunk
         CROSS JOIN files ON files.id = file WHERE key IN (SELECT value FROM json_each(?))`
      : `SELECT name, is_record, json FROM files CROSS JOIN chunks ON files.id = file
         CROSS JOIN items ON chunks.id = chunk WHERE name NOT IN (SELECT value FROM json_each(?))`,
    JSON.stringify('keys' in which ? which.keys : which.exceptFiles),
  )
  return rows.map(({ name: file, is_record, json }) =>
    is_record ? { file, record: JSON.parse(json) } : { file, event: JSON.parse(json) },
  )
}

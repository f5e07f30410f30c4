import type { ForeignRecord, MemoryEvent } from '@mootbook/core'
import type { Tables } from './tables.js'

/** A line of the log, with the name of the file that holds it. */
export type LogItem = { file: string } & ({ event: MemoryEvent } | { record: ForeignRecord })

/** What the index holds under some keys, or from every file but some. A supersede may come twice. */
export function findItems(
  tables: Tables,
  which: { keys: readonly string[] } | { exceptFiles: readonly string[] },
): LogItem[] {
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

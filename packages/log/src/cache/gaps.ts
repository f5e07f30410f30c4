// An event without `past` names only the events just before it. If a revert or a cherry-pick leaves one of those
// out, the order of the rest is lost, unless that event is found in git's history.
import { relative } from 'node:path'
import { eventFault, keysOf, type MemoryEvent } from '@mootbook/core'
import { absentIds, gapOf } from '@mootbook/core/driver'
import type { LogExtension } from '../extension.js'
import { searchHistory } from '../git/history.js'
import { findRepository, stampHistory } from '../git/state.js'
import type { Layout } from '../layout.js'
import type { Tables } from './tables.js'

const OPEN = 'FROM gaps WHERE json IS NULL AND history IS NOT ?'

/** The events, with a placeholder for each missing one that they lead to and that git's history had. */
export function withGaps(tables: Tables, events: MemoryEvent[]): MemoryEvent[] {
  const ids = absentIds(events)
  if (ids.length === 0) return events
  const found = tables.column<string>(
    'SELECT json FROM gaps WHERE json IS NOT NULL AND id IN (SELECT value FROM json_each(?))',
    JSON.stringify(ids),
  )
  return found.length > 0 ? withGaps(tables, events.concat(found.map((json) => JSON.parse(json)))) : events
}

/** Records which events these entries still lack. `events` are all of theirs, with placeholders. */
export function noteMissing(tables: Tables, keys: readonly string[], events: readonly MemoryEvent[]): void {
  const absent = new Set(absentIds(events))
  tables.run(
    `DELETE FROM gaps WHERE json IS NULL AND key IN (SELECT value FROM json_each(?))
     AND id NOT IN (SELECT value FROM json_each(?))`,
    JSON.stringify(keys),
    JSON.stringify([...absent]),
  )
  for (const event of absent.size > 0 ? events : [])
    for (const id of event.seen)
      if (absent.has(id))
        tables.run('INSERT OR IGNORE INTO gaps (id, key) VALUES (?, ?)', id, keysOf(event)[0] ?? '')
}

function stampRepository(root: string): string {
  const repository = findRepository(root)
  return repository ? stampHistory(repository) : ''
}

/** Whether an event is missing that has not been looked for since the history last changed. */
export function hasOpenGaps(tables: Tables, root: string): boolean {
  if (!tables.one('SELECT 1 FROM gaps WHERE json IS NULL')) return false
  return tables.one(`SELECT 1 ${OPEN}`, stampRepository(root)) !== undefined
}

/** Looks in git's history for the missing events. Returns the keys of the entries to fold again. */
export function fillGaps(tables: Tables, layout: Layout, extension: LogExtension | undefined): string[] {
  if (!hasOpenGaps(tables, layout.root)) return []
  const stamp = stampRepository(layout.root)
  const open = tables.all<{ id: string; key: string }>(`SELECT id, key ${OPEN}`, stamp)
  const keys = new Set(open.map(({ key }) => key))
  const repository = findRepository(layout.root)
  const paths = (top: string): string[] => layout.segmentDirs.map((dir) => relative(top, layout.locate(dir)))
  const values = repository ? searchHistory(repository, paths(repository.top), [...keys]) : []
  const filled = new Set<string>()
  // All of an entry's events are recorded, because a missing one may in turn have seen another.
  for (const event of values.filter((value): value is MemoryEvent => !eventFault(value))) {
    const [entry = ''] = keysOf(event)
    if (!keys.has(entry) || (extension && !extension.isGenuine?.(event))) continue
    tables.run(
      'INSERT OR REPLACE INTO gaps (id, key, json) VALUES (?, ?, ?)',
      event.id,
      entry,
      JSON.stringify(gapOf(event)),
    )
    filled.add(entry)
  }
  tables.run('UPDATE gaps SET history = ? WHERE json IS NULL', stamp)
  return [...filled]
}

// Folds the index's items into entries, and keeps the tables that find entries in step with them.
import { relative } from 'node:path'
import {
  type CountingRule,
  digest,
  type Entry,
  eventFault,
  type ForeignRecord,
  fold,
  keysOf,
  labelsOf,
  type MemoryEvent,
  searchTextOf,
  type Warning,
} from '@mootbook/core'
import { absentIds, createGap } from '@mootbook/core/driver'
import {
  findRepository,
  parsePatches,
  patchOptions,
  RECENT_COMMITS,
  runGitSync,
  stampHistory,
} from '@mootbook/node'
import type { Database } from '@mootbook/node/sqlite'
import { type Layout, locate } from '../layout.js'
import { parseValue } from '../lines.js'
import { RebuildNeeded } from './connection.js'
import { WordIndex } from './words.js'

/** The key under which events that belong to no entry are filed. */
export const NO_ENTRY = ''
/** The gaps that have not been looked for in the history with a given stamp. */
const OPEN_GAPS = 'FROM gaps WHERE json IS NULL AND history IS NOT ?'
/** A longer pattern might not fit on a command line, so git then prints every change. */
const MAX_PATTERN_LENGTH = 8000

/**
 * How a store decides for itself which events count. Such a log holds no foreign records, and erases nothing.
 * All methods are synchronous, and those that write run inside the index's transaction.
 */
export interface LogExtension {
  /** Keeps its index apart from others. Change it when `schema` changes. */
  readonly name: string
  /** SQL that creates its own tables. */
  readonly schema: string
  /** Takes in a well-formed event, or says why it must be treated as a bad line. */
  add(tables: Database, event: MemoryEvent, chunk: number): string | undefined
  /** Whether an event from git's history may stand for a missing one. Without this, none does. */
  isGenuine?(event: MemoryEvent): boolean
  /** Forgets the events of a chunk of lines that has changed or gone. */
  drop(tables: Database, chunk: number): void
  /** Runs after each batch of adds and drops. Returns the keys of further entries to fold again. */
  settle(tables: Database): string[]
  /** Whether `settle` must run although no file has changed. */
  isStale(tables: Database): boolean
  /** The keys to file an event under. An event that wraps another has the keys of that one. */
  keysOf(event: MemoryEvent): string[]
  /** Turns stored events into the events to fold. It is given whole chains of replacements. */
  present(tables: Database, events: MemoryEvent[]): MemoryEvent[]
  rule(tables: Database, events: readonly MemoryEvent[]): CountingRule
  /** The last check before events are appended, under the lock. It refuses by throwing. */
  admit(tables: Database, events: readonly MemoryEvent[]): void
  warnings(tables: Database): Warning[]
}

export interface Items {
  events: MemoryEvent[]
  records: ForeignRecord[]
}

export function readItems(
  tables: Database,
  keys: readonly string[],
  into: Items = { events: [], records: [] },
): Items {
  const rows = tables.all<{ is_record: number; json: string; checksum: string }>(
    'SELECT is_record, json, checksum FROM items WHERE key IN (SELECT value FROM json_each(?))',
    JSON.stringify(keys),
  )
  for (const { is_record, json, checksum } of rows) {
    if (digest(json) !== checksum) throw new RebuildNeeded('its copy of an event is damaged')
    const items = is_record ? into.records : into.events
    items.push(JSON.parse(json))
  }
  return into
}

/** Reads these entries, and all that they replace or are replaced by. `keys` then has the keys of those too. */
export function readChains(
  tables: Database,
  start: readonly string[],
  extension?: LogExtension,
): Items & { keys: Set<string> } {
  const keys = new Set(start)
  const items: Items = { events: [], records: [] }
  for (let next = start; next.length > 0; ) {
    const alreadyRead = items.events.length
    readItems(tables, next, items)
    const named = new Set(items.events.slice(alreadyRead).flatMap(extension?.keysOf ?? keysOf))
    next = [...named].filter((key) => !keys.has(key))
    for (const key of next) keys.add(key)
  }
  return { events: extension?.present(tables, items.events) ?? items.events, records: items.records, keys }
}

/**
 * Adds a placeholder for each gap that git's history could fill. An event without `past` names only the events just
 * before it. If a revert or a cherry-pick leaves one of those out, the order of the rest would otherwise be lost.
 */
export function withGaps(tables: Database, events: MemoryEvent[]): MemoryEvent[] {
  const ids = absentIds(events)
  if (ids.length === 0) return events
  const found = tables.column<string>(
    'SELECT json FROM gaps WHERE json IS NOT NULL AND id IN (SELECT value FROM json_each(?))',
    JSON.stringify(ids),
  )
  return found.length > 0 ? withGaps(tables, events.concat(found.map((json) => JSON.parse(json)))) : events
}

function stampRepository(root: string): string {
  const repository = findRepository(root)
  return repository ? stampHistory(repository) : ''
}

/** Whether an event is missing that has not been looked for since git's history last changed. */
export function hasOpenGaps(tables: Database, root: string): boolean {
  if (!tables.one('SELECT 1 FROM gaps WHERE json IS NULL')) return false
  return tables.one(`SELECT 1 ${OPEN_GAPS}`, stampRepository(root)) !== undefined
}

/** Finds the events of these entries in any commit. The search is bounded, and returns what it has found by then. */
function searchHistory({ root, segmentDirs }: Layout, keys: ReadonlySet<string>): MemoryEvent[] {
  const top = findRepository(root)?.top
  if (top === undefined) return []
  const pattern = [...keys].map((key) => key.replace(/[^\w-]/g, '.')).join('|')
  const { stdout } = runGitSync(top, [
    ...['log', '--all', '--reflog', '--full-history', `--max-count=${RECENT_COMMITS}`, ...patchOptions('%H')],
    ...(pattern.length < MAX_PATTERN_LENGTH ? [`-G${pattern}`] : []),
    ...['--', ...segmentDirs.map((dir) => relative(top, locate(root, dir)))],
  ])
  const hasKey = new RegExp(pattern)
  return parsePatches(Buffer.from(stdout))
    .flatMap(({ added, removed }) => added.concat(removed))
    .filter((line) => hasKey.test(line.toString()))
    .map(parseValue)
    .filter(
      (value): value is MemoryEvent =>
        !eventFault(value) && keys.has(keysOf(value as MemoryEvent)[0] ?? NO_ENTRY),
    )
}

/** Looks in git's history for the missing events. Returns the keys of the entries to fold again. */
export function fillGaps(tables: Database, layout: Layout, extension: LogExtension | undefined): Set<string> {
  const filled = new Set<string>()
  if (!hasOpenGaps(tables, layout.root)) return filled
  const stamp = stampRepository(layout.root)
  // All of an entry's events are recorded, because a missing one may in turn have seen another.
  for (const event of searchHistory(
    layout,
    new Set(tables.column<string>(`SELECT key ${OPEN_GAPS}`, stamp)),
  )) {
    if (extension && !extension.isGenuine?.(event)) continue
    const [key = NO_ENTRY] = keysOf(event)
    tables.run(
      'INSERT OR REPLACE INTO gaps (id, key, json) VALUES (?, ?, ?)',
      event.id,
      key,
      JSON.stringify(createGap(event)),
    )
    filled.add(key)
  }
  tables.run('UPDATE gaps SET history = ? WHERE json IS NULL', stamp)
  return filled
}

/** Writes folded entries to the index, within one transaction. */
export class EntryWriter {
  private readonly tables: Database
  private readonly extension: LogExtension | undefined
  /** Must be flushed before the transaction commits. */
  readonly words: WordIndex

  constructor(tables: Database, extension?: LogExtension) {
    this.tables = tables
    this.extension = extension
    this.words = new WordIndex(tables)
  }

  /** Folds these entries again, with all that they replace or are replaced by. */
  refold(start: readonly string[]): void {
    const { keys, ...items } = readChains(this.tables, start, this.extension)
    const events = withGaps(this.tables, items.events)
    this.recordGaps([...keys], events)
    this.replace(keys, this.fold(items, events))
  }

  /** Saves `entries`, and deletes whatever else is under one of `keys`. */
  replace(keys: Iterable<string>, entries: Iterable<Entry>): void {
    const gone = new Set(keys)
    for (const entry of entries) {
      this.save(entry)
      gone.delete(entry.key)
    }
    for (const key of gone) {
      const [id] = this.tables.column<number>('DELETE FROM entries WHERE key = ? RETURNING id', key)
      if (id !== undefined) this.unindex(id)
    }
  }

  /** Adds entries that the index has never held. The caller fills `labels` and `stems` for them afterwards. */
  addFirst({ events, records }: Items): void {
    const items = { events: this.extension?.present(this.tables, events) ?? events, records }
    for (const entry of this.fold(items)) this.save(entry, true)
  }

  private fold({ events, records }: Items, withPlaceholders: MemoryEvent[] = events): Entry[] {
    return fold(
      withPlaceholders,
      this.extension ? { rule: this.extension.rule(this.tables, events) } : { records },
    )
  }

  /** Records which events these entries still lack. `events` are all of theirs, with placeholders. */
  private recordGaps(keys: readonly string[], events: readonly MemoryEvent[]): void {
    const absent = new Set(absentIds(events))
    this.tables.run(
      `DELETE FROM gaps WHERE json IS NULL AND key IN (SELECT value FROM json_each(?))
       AND id NOT IN (SELECT value FROM json_each(?))`,
      JSON.stringify(keys),
      JSON.stringify([...absent]),
    )
    for (const event of absent.size > 0 ? events : [])
      for (const id of event.seen.filter((each) => absent.has(each)))
        this.tables.run(
          'INSERT OR IGNORE INTO gaps (id, key) VALUES (?, ?)',
          id,
          keysOf(event)[0] ?? NO_ENTRY,
        )
  }

  private save(entry: Entry, isFirst: boolean = false): void {
    const { tables } = this
    const { key, status, createdAt, revision } = entry
    const labels = labelsOf(entry)
    const labelsJson = JSON.stringify(labels)
    const fingerprint = digest(labelsJson + (status === 'removed' ? '' : searchTextOf(entry)))

    let [id] = isFirst ? [] : tables.column<number>('SELECT id FROM entries WHERE key = ?', key)
    if (id === undefined)
      id = tables.run('INSERT INTO entries VALUES (NULL, ?, ?, ?, ?)', key, status, createdAt, revision)
    else {
      const sql = 'UPDATE entries SET status = ?, created_at = ?, revision = ? WHERE id = ?'
      tables.run(sql, status, createdAt, revision, id)
      if (tables.one('SELECT 1 FROM indexed WHERE entry = ? AND digest = ?', id, fingerprint)) return
      this.unindex(id)
    }
    tables.run('INSERT INTO indexed VALUES (?, ?, ?)', id, labelsJson, fingerprint)
    for (const label of isFirst ? [] : labels)
      tables.run('INSERT OR IGNORE INTO labels VALUES (?, ?)', label, id)
    if (status !== 'removed') this.words.add(id, entry, isFirst)
  }

  private unindex(id: number): void {
    const { tables } = this
    const [labels = '[]'] = tables.column<string>('DELETE FROM indexed WHERE entry = ? RETURNING labels', id)
    tables.run('DELETE FROM labels WHERE entry = ? AND label IN (SELECT value FROM json_each(?))', id, labels)
    this.words.remove(id)
  }
}

import {
  digest,
  type Entry,
  type ForeignRecord,
  fold,
  keysOf,
  labelsOf,
  type MemoryEvent,
  searchTextOf,
} from '@mootbook/core'
import type { LogExtension } from '../extension.js'
import { noteMissing, withGaps } from './gaps.js'
import { IndexUnfit, type Tables } from './tables.js'
import { WordIndex } from './word-index.js'

/** The key under which events that belong to no entry are filed. */
export const NO_ENTRY = ''

export interface Items {
  events: MemoryEvent[]
  records: ForeignRecord[]
}

export function readItems(
  tables: Tables,
  keys: readonly string[],
  into: Items = { events: [], records: [] },
): Items {
  const rows = tables.all<{ is_record: number; json: string; checksum: string }>(
    'SELECT is_record, json, checksum FROM items WHERE key IN (SELECT value FROM json_each(?))',
    JSON.stringify(keys),
  )
  for (const { is_record, json, checksum } of rows) {
    if (digest(json) !== checksum) throw new IndexUnfit('its copy of an event is damaged')
    const items = is_record ? into.records : into.events
    items.push(JSON.parse(json))
  }
  return into
}

/** These entries with their whole lines of replacement, and every key that was looked up for them. */
export function readLines(
  tables: Tables,
  keys: readonly string[],
  extension?: LogExtension,
): { items: Items; asked: Set<string> } {
  const asked = new Set(keys)
  const items: Items = { events: [], records: [] }
  for (let next = keys; next.length > 0; ) {
    const alreadyRead = items.events.length
    readItems(tables, next, items)
    next = [...new Set(items.events.slice(alreadyRead).flatMap(extension?.keysOf ?? keysOf))].filter(
      (key) => !asked.has(key),
    )
    for (const key of next) asked.add(key)
  }
  if (extension) items.events = extension.present(tables, items.events)
  return { items, asked }
}

/** Keeps the tables that pick entries in step with the items, within one transaction. */
export class Projection {
  private readonly tables: Tables
  private readonly extension: LogExtension | undefined
  /** Must be flushed before the transaction commits. */
  readonly words: WordIndex

  constructor(tables: Tables, extension: LogExtension | undefined) {
    this.tables = tables
    this.extension = extension
    this.words = new WordIndex(tables)
  }

  /** Folds these entries again, with their whole lines of replacement. */
  update(keys: readonly string[]): void {
    const { items, asked } = readLines(this.tables, keys, this.extension)
    const events = withGaps(this.tables, items.events)
    noteMissing(this.tables, [...asked], events)
    for (const entry of this.folded(items, events)) {
      this.save(entry)
      asked.delete(entry.key)
    }
    for (const key of asked) this.delete(key)
  }

  /** Adds entries that the index has never held. Their rows in `labels` are left to the caller. */
  addFirst({ events, records }: Items): void {
    const items = { events: this.extension?.present(this.tables, events) ?? events, records }
    for (const entry of this.folded(items)) this.save(entry, true)
  }

  /** A store that builds on the log holds no foreign records. */
  private folded({ events, records }: Items, withPlaceholders: MemoryEvent[] = events): Entry[] {
    return fold(
      withPlaceholders,
      this.extension ? { rule: this.extension.rule(this.tables, events) } : { records },
    )
  }

  private idOf(key: string): number | undefined {
    return this.tables.column<number>('SELECT id FROM entries WHERE key = ?', key)[0]
  }

  private save(entry: Entry, isFirst: boolean = false): void {
    const { tables } = this
    const { key, status, createdAt, revision } = entry
    const labels = labelsOf(entry)
    const text = status === 'removed' ? '' : searchTextOf(entry)
    const labelsJson = JSON.stringify(labels)
    const fingerprint = digest(labelsJson + text)

    let id = isFirst ? undefined : this.idOf(key)
    if (id === undefined) {
      id = tables.run(
        'INSERT INTO entries (key, status, created_at, revision) VALUES (?, ?, ?, ?)',
        key,
        status,
        createdAt,
        revision,
      )
    } else {
      tables.run(
        'UPDATE entries SET status = ?, created_at = ?, revision = ? WHERE id = ?',
        status,
        createdAt,
        revision,
        id,
      )
      if (tables.one('SELECT 1 FROM indexed WHERE entry = ? AND digest = ?', id, fingerprint)) return
      this.unindex(id)
    }
    tables.run('INSERT INTO indexed VALUES (?, ?, ?)', id, labelsJson, fingerprint)
    for (const label of isFirst ? [] : labels)
      tables.run('INSERT OR IGNORE INTO labels VALUES (?, ?)', label, id)
    if (status !== 'removed') this.words.add(id, entry, isFirst)
  }

  private unindex(id: number): void {
    const [labels = '[]'] = this.tables.column<string>(
      'DELETE FROM indexed WHERE entry = ? RETURNING labels',
      id,
    )
    this.tables.run(
      'DELETE FROM labels WHERE entry = ? AND label IN (SELECT value FROM json_each(?))',
      id,
      labels,
    )
    this.words.remove(id)
  }

  private delete(key: string): void {
    const id = this.idOf(key)
    if (id === undefined) return
    this.unindex(id)
    this.tables.run('DELETE FROM entries WHERE id = ?', id)
  }
}

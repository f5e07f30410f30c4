import assert from 'node:assert/strict'
import type {
  Entry,
  ForeignRecord,
  ListRequest,
  MemoryEvent,
  MemoryStore,
  SearchRequest,
  Stored,
  WriteRequest,
} from '@mootbook/core'

export const UNKNOWN_ID: string = 'zzzzzzzz-no-such-entry'

export async function write(
  store: MemoryStore,
  text: string,
  fields: Partial<WriteRequest> = {},
): Promise<Entry> {
  return (await store.write({ topics: ['general'], text, author: 'alice', ...fields })).entry
}

/** Writes the texts one after the other, so that the last is the newest. */
export async function writeAll(
  store: MemoryStore,
  texts: readonly string[],
  fields: Partial<WriteRequest> = {},
): Promise<Entry[]> {
  const entries: Entry[] = []
  for (const text of texts) entries.push(await write(store, text, fields))
  return entries
}

export function numbered(text: string, count: number): string[] {
  return Array.from({ length: count }, (_, index) => `${text} ${index}`)
}

export async function read(store: MemoryStore, id: string): Promise<Entry> {
  return (await store.get({ id })).entry
}

export async function supersede(store: MemoryStore, id: string, text: string): Promise<Entry> {
  return (await store.supersede({ id, text, author: 'alice' })).entry
}

export async function retract(store: MemoryStore, id: string): Promise<Entry> {
  return (await store.resolve({ id, verdict: 'retract', author: 'alice' })).entry
}

/** Follows the cursor to the end, and fails rather than loop on a store that repeats itself. */
export async function listAll(store: MemoryStore, request: ListRequest = {}): Promise<Entry[]> {
  const entries = new Map<string, Entry>()
  const cursors = new Set<string | null>()
  let { cursor } = request
  do {
    const page = await store.list({ limit: 200, ...request, cursor })
    for (const entry of page.entries) {
      assert.ok(!entries.has(entry.key), `list repeated entry ${entry.id}`)
      entries.set(entry.key, entry)
    }
    cursor = page.cursor
    assert.ok(!cursors.has(cursor), 'list gave the same cursor twice')
    cursors.add(cursor)
  } while (cursor !== null)
  return [...entries.values()]
}

export async function found(store: MemoryStore, request: string | SearchRequest): Promise<Entry[]> {
  const { hits } = await store.search(typeof request === 'string' ? { query: request } : request)
  return hits.map(({ entry }) => entry)
}

export function toIds(entries: readonly { id: string }[]): string[] {
  return entries.map(({ id }) => id)
}

export function toTexts(entries: readonly Entry[]): string[] {
  return entries.map(({ text }) => text)
}

/** A key that looks random, and is the same on every run. */
export function fixedKey(number: number): string {
  return 'abcdefghjk'.charAt(number).repeat(26)
}

/** An event made elsewhere, on the `number`th day of a month long past. */
export function pastEvent(number: number, type: string, fields: object): MemoryEvent {
  const at = `2020-01-${String(number + 1).padStart(2, '0')}T00:00:00.000Z`
  return { v: 1, type, id: fixedKey(number), at, author: 'ada', seen: [], ...fields }
}

export function pastRecord(text: string, updatedAt: string): ForeignRecord {
  const createdAt = '2019-01-01T00:00:00.000Z'
  return { key: 'gnsqrt', topics: ['general'], text, related: [], author: 'ada', createdAt, updatedAt }
}

function byId(events: readonly MemoryEvent[]): MemoryEvent[] {
  return events.toSorted((a, b) => (a.id < b.id ? -1 : 1))
}

export async function readDump(store: MemoryStore): Promise<Required<Stored>> {
  const all: Required<Stored> = { events: [], records: [] }
  for await (const { events, records = [] } of store.dump()) {
    all.events.push(...events)
    all.records.push(...records)
  }
  return { events: byId(all.events), records: all.records }
}

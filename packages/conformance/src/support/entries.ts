import assert from 'node:assert/strict'
import type { Entry, ListRequest, MemoryStore, SearchRequest, WriteRequest } from '@mootbook/core'

export const UNKNOWN_ID: string = 'zzzzzzzz-no-such-entry'

export async function write(
  store: MemoryStore,
  text: string,
  fields: Partial<WriteRequest> = {},
): Promise<Entry> {
  return (await store.write({ topics: ['general'], text, author: 'alice', ...fields })).entry
}

/** One after the other, so that the last is the newest. */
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

export function idsOf(entries: readonly { id: string }[]): string[] {
  return entries.map(({ id }) => id)
}

export function textsOf(entries: readonly Entry[]): string[] {
  return entries.map(({ text }) => text)
}

import type { ForeignRecord, MemoryEvent, MemoryStore, Stored } from '@mootbook/core'
import { ID_ALPHABET } from '@mootbook/core/driver'

/** A key that looks like a drawn one, and is the same on every run. */
export function keyOf(number: number): string {
  return (ID_ALPHABET[number] ?? '').repeat(26)
}

/** An event made elsewhere, on the `number`th day of a month long past. */
export function eventOf(number: number, type: string, fields: object): MemoryEvent {
  const at = `2020-01-${String(number + 1).padStart(2, '0')}T00:00:00.000Z`
  return { v: 1, type, id: keyOf(number), at, author: 'ada', seen: [], ...fields }
}

export function recordOf(text: string, updatedAt: string): ForeignRecord {
  const createdAt = '2019-01-01T00:00:00.000Z'
  return { key: 'gnsqrt', topics: ['general'], text, related: [], author: 'ada', createdAt, updatedAt }
}

function byId(events: readonly MemoryEvent[]): MemoryEvent[] {
  return events.toSorted((a, b) => (a.id < b.id ? -1 : 1))
}

export async function dumpOf(store: MemoryStore): Promise<Required<Stored>> {
  const all: Required<Stored> = { events: [], records: [] }
  for await (const { events, records = [] } of store.dump()) {
    all.events.push(...events)
    all.records.push(...records)
  }
  return { events: byId(all.events), records: all.records }
}

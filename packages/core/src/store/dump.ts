import { carrierOf, isCarrier, outdates } from '../fold/carried.js'
import { isGap } from '../fold/gaps.js'
import { historyOf } from '../fold/history.js'
import { redactedKeys, withoutRedacted } from '../fold/redaction.js'
import { type Entry, STATUSES, type Status } from '../model/entry.js'
import { type ForeignRecord, keysOf, type MemoryEvent } from '../model/events.js'
import { sortedJson } from '../model/same-event.js'
import type { Position, Stored } from './driver.js'
import { foldByKey, type Reader, type Snapshot } from './reader.js'

const PAGE_SIZE = 500

export function groupBy<Item>(items: readonly Item[], keys: (item: Item) => string[]): Map<string, Item[]> {
  const groups = new Map<string, Item[]>()
  for (const item of items) {
    for (const key of keys(item)) {
      const group = groups.get(key)
      if (group) group.push(item)
      else groups.set(key, [item])
    }
  }
  return groups
}

async function* pages(reader: Reader, statuses: readonly Status[]): AsyncGenerator<[Set<string>, Snapshot]> {
  for (let after: Position | undefined; ; ) {
    const keys = await reader.driver.list({ statuses, labels: [], after, limit: PAGE_SIZE })
    const snapshot = await reader.load(keys)
    if (keys.length > 0) yield [new Set(keys), snapshot]
    const last = keys.flatMap((key) => snapshot.entries.get(key) ?? []).at(-1)
    if (!last || keys.length < PAGE_SIZE) return
    after = { createdAt: last.createdAt, key: last.key }
  }
}

/** All that `list` leads to. Only a driver's own `dump` can find an event that belongs to no entry. */
async function* listed(reader: Reader): AsyncGenerator<Stored> {
  for await (const [keys, { events, records, entries }] of pages(reader, STATUSES)) {
    // A supersede has two keys, and goes with the last one that is an entry's.
    const isDue = (event: MemoryEvent): boolean =>
      keys.has(keysOf(event).findLast((key) => entries.has(key)) ?? '')
    yield {
      events: events.filter(isDue),
      ...(records && { records: records.filter(({ key }) => keys.has(key)) }),
    }
  }
}

function looksOf(entry: Entry | undefined): string {
  return sortedJson({ ...entry, revision: undefined })
}

/** What the records of these entries add to their events, whether the store holds them or carries them. */
async function beyondEvents(reader: Reader, keys: readonly string[]): Promise<Required<Stored>> {
  const { events, records, rule, entries } = await reader.load(keys)
  const told = events.filter((event) => !isCarrier(event))
  const byEventsAlone = foldByKey({ events: told, records: undefined, rule })
  const eventsOf = groupBy(events, keysOf)
  const recordsOf = groupBy(records ?? [], ({ key }) => [key])
  const redacted = redactedKeys(events, rule)
  const found: Required<Stored> = { events: [], records: [] }
  for (const key of keys) {
    const [entry, alone] = [entries.get(key), byEventsAlone.get(key)]
    if (!entry || (alone && looksOf(entry) === looksOf(alone))) continue
    const own = eventsOf.get(key) ?? []
    const { record, copies, counted } = historyOf(
      key,
      own,
      records && (recordsOf.get(key) ?? []),
      rule,
      redacted,
    )
    if (record === null) found.events.push(carrierOf(key, entry.updatedAt))
    // A record that was put back to an earlier wording must not pass for one that its events have overtaken.
    const current = (copy: ForeignRecord): ForeignRecord =>
      counted.some((event) => outdates(event, copy.updatedAt))
        ? { ...copy, updatedAt: entry.updatedAt }
        : copy
    found.records.push(...copies.map(current))
  }
  return found
}

/** The same history comes out of every store in the same form, whether or not it holds foreign records. */
export async function* dump(reader: Reader): AsyncGenerator<Stored> {
  // A merge can bring back a copy of purged text, which must go no further.
  const redacted = new Set<string>()
  for await (const [, { events, rule }] of pages(reader, ['removed']))
    for (const key of redactedKeys(events, rule)) redacted.add(key)

  const settled = new Set<string>()
  for await (const { events, records } of reader.driver.dump?.() ?? listed(reader)) {
    const inRecords = (records ? events : events.filter(isCarrier)).flatMap(keysOf)
    const keys = [...new Set(inRecords.concat(records?.map(({ key }) => key) ?? []))].filter(
      (key) => !settled.has(key),
    )
    for (const key of keys) settled.add(key)
    const extra = keys.length > 0 ? await beyondEvents(reader, keys) : { events: [], records: [] }
    const own = events
      .filter((event) => !isCarrier(event) && !isGap(event))
      .map((event) => withoutRedacted(event, redacted))
    if (own.length + extra.events.length + extra.records.length === 0) continue
    yield structuredClone({
      events: own.concat(extra.events),
      ...(extra.records.length > 0 && { records: extra.records }),
    })
  }
}

export async function* dumpAsStored(reader: Reader): AsyncGenerator<Stored> {
  for await (const batch of reader.driver.dump?.() ?? listed(reader)) yield structuredClone(batch)
}

import { UNKNOWN_AUTHOR } from '../model/entry.js'
import { createdKey, FORMAT_VERSION, type ForeignRecord, type MemoryEvent } from '../model/events.js'
import { digest } from '../model/ids.js'
import type { Causality } from './causality.js'

const EPOCH = '1970-01-01T00:00:00.000Z'

/** The types of event after which a foreign record says what the events say. */
export const CHANGES_RECORD: readonly string[] = ['edit', 'remove', 'redact', 'resolve']

/** A `record` event carries a foreign record, as its `about`, in a store that holds none. Without one it says "deleted". */
export function isCarrier(event: MemoryEvent): boolean {
  return event.type === 'record'
}

/** The same record always gives the same event, so that loading it again adds nothing. */
export function carrierOf(key: string, at: string, about?: ForeignRecord): MemoryEvent {
  const { topics, text, related, author = UNKNOWN_AUTHOR, createdAt, updatedAt } = about ?? {}
  const id = digest(key) + digest(JSON.stringify([at, topics, text, related, author, createdAt, updatedAt]))
  return { v: FORMAT_VERSION, type: 'record', id, at, author, entry: key, seen: [], ...(about && { about }) }
}

/**
 * For a log that may later be read beside foreign records: says that the entry is kept by its events, so that
 * having no record does not mean that it was deleted. None for an event that needs no such word.
 */
export function keepersOf(event: MemoryEvent): MemoryEvent[] {
  if (isCarrier(event)) return []
  const keys = [createdKey(event), event.about?.key].filter((key) => key !== undefined && key !== event.id)
  return keys.map((key = '') => Object.assign(carrierOf(key, EPOCH), { kept: true }))
}

/** Records with one key are copies that disagree, so they share a time and none outdates another. */
export function carriersOf(records: readonly ForeignRecord[]): MemoryEvent[] {
  const newest = new Map<string, string>()
  for (const { key, updatedAt } of records)
    if (updatedAt >= (newest.get(key) ?? '')) newest.set(key, updatedAt)
  return records.map((record) => carrierOf(record.key, newest.get(record.key) ?? '', record))
}

/** Whether the event was made about a later version of the record than that of the time `at`, or changed that one. */
export function outdates({ type, about }: MemoryEvent, at: string): boolean {
  return about !== undefined && (CHANGES_RECORD.includes(type) ? about.updatedAt >= at : about.updatedAt > at)
}

/**
 * The copies of the record that an entry's carriers stand for: none if it was deleted, and undefined once its
 * other events have taken over. A record has no history, so its own time is all that orders its versions.
 */
export function carriedCopies(
  carriers: readonly MemoryEvent[],
  others: readonly MemoryEvent[],
  causality: Causality,
): ForeignRecord[] | undefined {
  const newest = carriers
    .map(({ at }) => at)
    .sort()
    .at(-1)
  const isSpent = (carrier: MemoryEvent): boolean =>
    others.some(
      (event) =>
        (CHANGES_RECORD.includes(event.type) && causality.saw(event, carrier)) ||
        (carrier.about !== undefined && outdates(event, carrier.at)),
    )
  const live = carriers.filter(
    (carrier) => carrier.at === newest && !('kept' in carrier) && !isSpent(carrier),
  )
  if (live.length === 0) return undefined
  return live.some(({ about }) => !about) ? [] : live.flatMap(({ about }) => about ?? [])
}

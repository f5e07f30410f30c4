// A store that holds no foreign records keeps each loaded one as a `record` event, with the record in `about`. A
// `record` event without `about` says that the record was deleted.

import { UNKNOWN_AUTHOR } from '../model/entry.js'
import { createdKey, FORMAT_VERSION, type ForeignRecord, type MemoryEvent } from '../model/events.js'
import { digest } from '../model/ids.js'
import type { Causality } from './causality.js'

const EPOCH = '1970-01-01T00:00:00.000Z'

/** After an event of these types, the store rewrites the foreign record to match the events. */
export const CHANGES_RECORD: readonly string[] = ['edit', 'remove', 'redact', 'resolve']

export function isRecordEvent(event: MemoryEvent): boolean {
  return event.type === 'record'
}

/** The same record always gives the same event, so that loading it again adds nothing. */
export function toRecordEvent(key: string, at: string, about?: ForeignRecord): MemoryEvent {
  const { topics, text, related, author = UNKNOWN_AUTHOR, createdAt, updatedAt } = about ?? {}
  const id = digest(key) + digest(JSON.stringify([at, topics, text, related, author, createdAt, updatedAt]))
  return { v: FORMAT_VERSION, type: 'record', id, at, author, entry: key, seen: [], ...(about && { about }) }
}

/**
 * Returns markers which say that an event's entries are kept by events alone. If the log is later read beside
 * foreign records, having no record then does not mean deleted. Returns an empty list if the event needs no
 * marker.
 */
export function createKeptMarkers(event: MemoryEvent): MemoryEvent[] {
  if (isRecordEvent(event)) return []
  const keys = [createdKey(event), event.about?.key].filter((key) => key !== undefined && key !== event.id)
  return keys.map((key = '') => Object.assign(toRecordEvent(key, EPOCH), { kept: true }))
}

/** Records with one key are conflicting copies. Their events share one time, so that none outdates another. */
export function toRecordEvents(records: readonly ForeignRecord[]): MemoryEvent[] {
  const newest = new Map<string, string>()
  for (const { key, updatedAt } of records)
    if (updatedAt >= (newest.get(key) ?? '')) newest.set(key, updatedAt)
  return records.map((record) => toRecordEvent(record.key, newest.get(record.key) ?? '', record))
}

/** Whether the event changed the record's version of the time `at`, or was made about a later version. */
export function outdates({ type, about }: MemoryEvent, at: string): boolean {
  return about !== undefined && (CHANGES_RECORD.includes(type) ? about.updatedAt >= at : about.updatedAt > at)
}

/**
 * Returns the copies of the record that an entry's `record` events hold: none if it was deleted, and undefined if
 * other events have outdated them. A record has no history, so only its time orders its versions.
 */
export function findRecordCopies(
  recordEvents: readonly MemoryEvent[],
  others: readonly MemoryEvent[],
  causality: Causality,
): ForeignRecord[] | undefined {
  const newest = recordEvents
    .map(({ at }) => at)
    .sort()
    .at(-1)
  const isOutdated = (held: MemoryEvent): boolean =>
    others.some(
      (event) =>
        (CHANGES_RECORD.includes(event.type) && causality.saw(event, held)) ||
        (held.about !== undefined && outdates(event, held.at)),
    )
  const live = recordEvents.filter((held) => held.at === newest && !('kept' in held) && !isOutdated(held))
  if (live.length === 0) return undefined
  return live.some(({ about }) => !about) ? [] : live.flatMap(({ about }) => about ?? [])
}

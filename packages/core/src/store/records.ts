import { CHANGES_RECORD, isCarrier } from '../fold/carried.js'
import { recordDigest, UNKNOWN_AUTHOR } from '../fold/history.js'
import { createdKey, type ForeignRecord, isKnown, keysOf, type MemoryEvent } from '../model/events.js'
import { compareText } from '../model/ids.js'
import type { Change } from './driver.js'
import { foldByKey, type Snapshot } from './reader.js'

/** The entry's foreign record as an event should remember it, if the entry is held in one. */
export function recordOf({ entries, events, records }: Snapshot, key: string): ForeignRecord | undefined {
  const entry = entries.get(key)
  const creation = events.find((event) => createdKey(event) === key)
  const carried = events.filter((event) => isCarrier(event) && keysOf(event).includes(key))
  const stored = records?.filter((record) => record.key === key) ?? []
  const isHeld = stored.length + carried.length > 0 || (records ? creation?.id !== key : !creation)
  if (!entry || !isHeld) return undefined
  const { topics, text, related, author, createdAt, updatedAt } = entry
  const isCurrent = (copy: ForeignRecord): boolean =>
    recordDigest(copy) === recordDigest({ ...copy, topics, text, related })
  const held =
    stored.find((copy) => copy.text === text) ??
    stored[0] ??
    carried
      .toSorted((a, b) => compareText(b.at, a.at))
      .flatMap(({ about }) => about ?? [])
      .find(isCurrent)
  return (
    held ?? { key, topics, text, related, ...(author !== UNKNOWN_AUTHOR && { author }), createdAt, updatedAt }
  )
}

/** What the foreign records must become, so that the other program sees what the new events say. */
export function recordChanges(before: Snapshot, added: readonly MemoryEvent[]): Change['records'] {
  const { records } = before
  if (!records) return []
  const byEventsAlone = foldByKey({ ...before, events: [...before.events, ...added], records: undefined })

  return added.flatMap((event): Change['records'] => {
    const created = createdKey(event)
    const key = created ?? keysOf(event)[0]
    const entry = byEventsAlone.get(key ?? '')
    if (!key || !entry || !isKnown(event)) return []
    const held = created === undefined ? recordOf(before, key) : undefined
    if (created === undefined ? !held || !CHANGES_RECORD.includes(event.type) : created === event.id)
      return []

    const copies = records.filter((record) => record.key === key)
    if (entry.status === 'removed') return copies.length > 0 ? [{ key, record: null }] : []
    if (copies.length === 0 && (entry.status === 'retracted' || entry.status === 'superseded')) return []
    const { topics, text, related, author, createdAt } = entry
    const record: ForeignRecord = {
      ...(held ?? { key, author, createdAt }),
      topics,
      text,
      related,
      updatedAt: event.at,
    }
    const unchanged = copies.length > 0 && copies.every((copy) => recordDigest(copy) === recordDigest(record))
    return unchanged ? [] : [{ key, record }]
  })
}

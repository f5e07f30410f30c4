import { distinctEvents } from '../fold/fold.js'
import { type ForeignRecord, keysOf, type MemoryEvent } from '../model/events.js'
import type { Driver, Stored } from './driver.js'

/** What `fold` needs for these keys: it follows `read` to all that they replace or are replaced by. Each event comes once. */
export async function readWholeLines(keys: readonly string[], read: Driver['read']): Promise<Stored> {
  const asked = new Set(keys)
  let events: MemoryEvent[] = []
  let records: ForeignRecord[] | undefined
  for (let next = [...asked]; next.length > 0; ) {
    const stored = await read(next)
    events = events.concat(stored.events)
    if (stored.records) records = stored.records.concat(records ?? [])
    next = [...new Set(stored.events.flatMap(keysOf))].filter((key) => !asked.has(key))
    for (const key of next) asked.add(key)
  }
  return { events: distinctEvents(events), records }
}

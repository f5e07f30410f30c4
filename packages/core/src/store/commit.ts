// The one path by which a change is stored: read the entries, decide, seal the events, fold, append.

import { hasCode, MootError } from '../errors.js'
import { linksTo } from '../fold/causality.js'
import { type CountingRule, recordDigest } from '../fold/history.js'
import { CHANGES_RECORD, isRecordEvent } from '../fold/record-events.js'
import { type Entry, UNKNOWN_AUTHOR, type Voice } from '../model/entry.js'
import {
  createdKey,
  FORMAT_VERSION,
  type ForeignRecord,
  isKnown,
  isType,
  type KnownEvent,
  keysOf,
  type MemoryEvent,
} from '../model/events.js'
import { randomId, shortestAlias } from '../model/ids.js'
import { compareText, createQueue } from '../util.js'
import type { Change, Driver } from './driver.js'
import { type FoldInput, foldByKey, type Reader, type Snapshot } from './reader.js'

/** Each round of a race has a winner, so this many writers can change one entry at once. */
const MAX_ATTEMPTS = 200
/** How far ahead of the clock an event's time may be set, to keep one store's writes in order. */
const MAX_NUDGE_MS = 60_000

/** An event as a verb makes it, before it has an id, a time, an author and links to earlier events. */
export type Draft = KnownEvent extends infer Event
  ? Event extends KnownEvent
    ? Omit<Event, 'v' | 'id' | 'at' | 'author' | 'agent' | 'seen' | 'past'>
    : never
  : never

interface Committed {
  events: MemoryEvent[]
  /** The entries as they are afterwards. */
  entries: Map<string, Entry>
}

export class Committer {
  private readonly enqueue = createQueue()
  private lastTime = 0

  constructor(private readonly reader: Reader) {}

  /**
   * Stores what `decide` returns for the entries `keys` as they are now. It runs again if another writer gets
   * there first. Changes through one store run one at a time, so they never race each other.
   */
  commit(
    keys: readonly string[],
    voice: Voice,
    decide: (before: Snapshot) => Promise<Draft[]>,
  ): Promise<Committed> {
    const busy = 'Other writers kept changing this entry, and nothing was stored. Try again.'
    return this.enqueue(() =>
      retryAppend(this.reader.driver, busy, async (append) => {
        const before = await this.reader.load(keys)
        const events: MemoryEvent[] = []
        for (const draft of await decide(before)) events.push(await this.toEvent(draft, voice, before))
        if (events.length === 0) return { events, entries: before.entries }
        checkCounted(events, before.rule)
        // A write reads nothing first, so only the key from its seal shows that the store holds records.
        const isInRecord = events.some((event) => ![undefined, event.id].includes(createdKey(event)))
        const base = isInRecord ? { ...before, records: before.records ?? [] } : before
        const erase = events.flatMap((event) => (isType(event, 'redact') ? event.entry : []))
        return { events, entries: await append(base, { events, records: planRecords(base, events), erase }) }
      }),
    )
  }

  private now(): string {
    const now = Date.now()
    this.lastTime = now <= this.lastTime && this.lastTime - now < MAX_NUDGE_MS ? this.lastTime + 1 : now
    return new Date(this.lastTime).toISOString()
  }

  private async toEvent(draft: Draft, voice: Voice, before: Snapshot): Promise<MemoryEvent> {
    const key = draft.type === 'write' ? undefined : draft.entry
    const links = key === undefined ? { seen: [] } : linksTo(key, before.events)
    const about =
      key === undefined || draft.type === 'redact' ? undefined : (draft.about ?? findRecord(before, key))
    const { type, ...body } = draft
    const at = this.now()
    for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      // Through JSON, so that the event is exactly what a store will give back.
      const unsealed: MemoryEvent = JSON.parse(
        JSON.stringify({ v: FORMAT_VERSION, type, id: randomId(), at, ...voice, ...body, ...links, about }),
      )
      const event = (await this.reader.driver.seal?.(unsealed)) ?? unsealed
      const created = createdKey(event)
      // Try another id rather than make an existing entry's alias longer.
      const clashes =
        created === undefined ? [] : await this.reader.keysStartingWith([shortestAlias(created)])
      if (clashes.length === 0) return event
    }
    const message = "No free id was found for the new entry. The store's seal or key look-up is at fault."
    throw new MootError('STORAGE', message)
  }
}

function checkCounted(events: readonly MemoryEvent[], rule: CountingRule | undefined): void {
  for (const event of events) {
    const judged = rule?.(event)
    if (judged && !judged.counts)
      throw new MootError('DENIED', `This store would not count the ${event.type}: ${judged.why}.`)
  }
}

type Addition = Pick<Change, 'events' | 'records' | 'erase'>

/** Folds what is stored together with a change that is not stored yet. */
export function foldAfter(before: FoldInput, change: Omit<Addition, 'erase'>): Map<string, Entry> {
  const changed = new Set(change.records.map(({ key }) => key))
  const records = before.records
    ?.filter(({ key }) => !changed.has(key))
    .concat(change.records.flatMap(({ record }) => record ?? []))
  return foldByKey({ events: before.events.concat(change.events), records, rule: before.rule })
}

/**
 * Runs `attempt` again each time that its `append` loses a race with another writer. `append` stores a change on
 * condition that the entries are still as in `before`, and returns them as they are afterwards.
 */
export async function retryAppend<Result>(
  driver: Driver,
  busyMessage: string,
  attempt: (append: (before: Snapshot, change: Addition) => Promise<Map<string, Entry>>) => Promise<Result>,
): Promise<Result> {
  let hasLostRace = false
  async function append(before: Snapshot, change: Addition): Promise<Map<string, Entry>> {
    const entries = foldAfter(before, change)
    const expected = [...entries.keys()].map((key) => ({
      key,
      revision: before.entries.get(key)?.revision ?? null,
    }))
    try {
      await driver.append({ ...change, entries: [...entries.values()], expected })
    } catch (error) {
      hasLostRace = hasCode(error, 'CONFLICT')
      throw error
    }
    return entries
  }
  for (let attempts = 0; attempts < MAX_ATTEMPTS; attempts++) {
    try {
      return await attempt(append)
    } catch (error) {
      // A `CONFLICT` that `attempt` throws itself, as for a stale revision, is for the caller.
      if (!hasLostRace) throw error
      hasLostRace = false
    }
    await driver.refresh?.()
  }
  throw new MootError('BUSY', busyMessage)
}

export function toRecord(
  { key, topics, text, related, author, createdAt }: Entry,
  updatedAt: string,
): ForeignRecord {
  return { key, topics, text, related, ...(author !== UNKNOWN_AUTHOR && { author }), createdAt, updatedAt }
}

/** Returns the foreign record for a new event's `about`, or undefined if the entry is not held in one. */
export function findRecord({ entries, events, records }: Snapshot, key: string): ForeignRecord | undefined {
  const entry = entries.get(key)
  const creation = events.find((event) => createdKey(event) === key)
  const recordEvents = events.filter((event) => isRecordEvent(event) && keysOf(event).includes(key))
  const stored = records?.filter((record) => record.key === key) ?? []
  const isHeld = stored.length + recordEvents.length > 0 || (records ? creation?.id !== key : !creation)
  if (!entry || !isHeld) return undefined
  const { topics, text, related } = entry
  return (
    stored.find((copy) => copy.text === text) ??
    stored[0] ??
    recordEvents
      .toSorted((a, b) => compareText(b.at, a.at))
      .flatMap(({ about }) => about ?? [])
      .find((copy) => recordDigest(copy) === recordDigest({ ...copy, topics, text, related })) ??
    toRecord(entry, entry.updatedAt)
  )
}

/** Works out how the foreign records must change, so that the other program sees what the new events say. */
function planRecords(before: Snapshot, added: readonly MemoryEvent[]): Change['records'] {
  const { records, events, rule } = before
  if (!records) return []
  const byEventsAlone = foldByKey({ events: [...events, ...added], rule })

  return added.flatMap((event): Change['records'] => {
    const created = createdKey(event)
    const key = created ?? keysOf(event)[0]
    const entry = byEventsAlone.get(key ?? '')
    if (!key || !entry || !isKnown(event)) return []
    const held = created === undefined ? findRecord(before, key) : undefined
    const changesRecord =
      created === undefined ? held && CHANGES_RECORD.includes(event.type) : created !== event.id
    if (!changesRecord) return []

    const copies = records.filter((record) => record.key === key)
    if (entry.status === 'removed') return copies.length > 0 ? [{ key, record: null }] : []
    if (copies.length === 0 && (entry.status === 'retracted' || entry.status === 'superseded')) return []
    const { topics, text, related, author, createdAt } = entry
    const record = { ...(held ?? { key, author, createdAt }), topics, text, related, updatedAt: event.at }
    const isUnchanged =
      copies.length > 0 && copies.every((copy) => recordDigest(copy) === recordDigest(record))
    return isUnchanged ? [] : [{ key, record }]
  })
}

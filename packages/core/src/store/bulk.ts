// Moves whole histories out of a store (`dump`) and into one (`load`), with their own ids, authors and dates.

import { MootError, quoted } from '../errors.js'
import { isGap } from '../fold/causality.js'
import { buildHistory, recordDigest, redactedKeys, withoutRedacted } from '../fold/history.js'
import {
  CHANGES_RECORD,
  isRecordEvent,
  outdates,
  toRecordEvent,
  toRecordEvents,
} from '../fold/record-events.js'
import { checkRequest, invalid } from '../input.js'
import { type Entry, STATUSES, type Voice } from '../model/entry.js'
import { eventFault, recordFault } from '../model/event-shape.js'
import { checkSameEvent, createdKey, type ForeignRecord, keysOf, type MemoryEvent } from '../model/events.js'
import { shortestAlias } from '../model/ids.js'
import { isOverruled, personOnlyError } from '../model/lifecycle.js'
import { groupBy, isIterable, isObject, sortedJson } from '../util.js'
import type { LoadRequest, LoadResult } from './api.js'
import type { Changes } from './changes.js'
import { foldAfter, retryAppend, toRecord } from './commit.js'
import type { Change, Driver, Stored } from './driver.js'
import { type FoldInput, foldByKey, Reader } from './reader.js'

const PAGE_SIZE = 500

/** Dumps what `list` leads to. Only a driver's own `dump` can find an event that belongs to no entry. */
async function* dumpByListing(reader: Reader): AsyncGenerator<Stored> {
  for await (const { page, events, records, entries } of reader.scan(
    { statuses: STATUSES, labels: [] },
    PAGE_SIZE,
  )) {
    const keys = new Set(page.map(({ key }) => key))
    // A supersede has two keys, and goes with the last one that names an entry.
    const isOnPage = (event: MemoryEvent): boolean =>
      keys.has(keysOf(event).findLast((key) => entries.has(key)) ?? '')
    yield {
      events: events.filter(isOnPage),
      ...(records && { records: records.filter(({ key }) => keys.has(key)) }),
    }
  }
}

/** Returns the records, and the deletions, that say something about these entries which their events do not. */
async function dumpRecords(reader: Reader, keys: readonly string[]): Promise<Required<Stored>> {
  const found: Required<Stored> = { events: [], records: [] }
  if (keys.length === 0) return found
  const { events, records, rule, entries } = await reader.load(keys)
  const byEventsAlone = foldByKey({ events: events.filter((event) => !isRecordEvent(event)), rule })
  const eventsByKey = groupBy(events, keysOf)
  const recordsByKey = groupBy(records ?? [], ({ key }) => [key])
  const redacted = redactedKeys(events, rule)
  const withoutRevision = (entry: Entry): string => sortedJson({ ...entry, revision: undefined })
  for (const key of keys) {
    const [entry, alone] = [entries.get(key), byEventsAlone.get(key)]
    if (!entry || (alone && withoutRevision(entry) === withoutRevision(alone))) continue
    const ownRecords = records && (recordsByKey.get(key) ?? [])
    const { record, copies, counted } = buildHistory(
      key,
      eventsByKey.get(key) ?? [],
      ownRecords,
      rule,
      redacted,
    )
    if (record === null) found.events.push(toRecordEvent(key, entry.updatedAt))
    for (const copy of copies) {
      // A record that was reverted to an earlier wording must not look older than its events.
      const looksOutdated = counted.some((event) => outdates(event, copy.updatedAt))
      found.records.push(looksOutdated ? { ...copy, updatedAt: entry.updatedAt } : copy)
    }
  }
  return found
}

/** Unless `asStored`, a history comes out of every store in the same form, whether or not it holds records. */
export async function* dumpStore(reader: Reader, asStored: boolean = false): AsyncGenerator<Stored> {
  const readBatches = (): AsyncIterable<Stored> => reader.driver.dump?.() ?? dumpByListing(reader)
  if (asStored) {
    for await (const batch of readBatches()) yield structuredClone(batch)
    return
  }
  // A merge can bring back a copy of purged text, which must go no further.
  const redacted = new Set<string>()
  for await (const { events, rule } of reader.scan({ statuses: ['removed'], labels: [] }, PAGE_SIZE))
    for (const key of redactedKeys(events, rule)) redacted.add(key)

  const done = new Set<string>()
  for await (const { events, records } of readBatches()) {
    const inRecords = LoadPlanner.keysIn({ events: records ? events : events.filter(isRecordEvent), records })
    const keys = inRecords.filter((key) => !done.has(key))
    for (const key of keys) done.add(key)
    const extra = await dumpRecords(reader, keys)
    const dumped = events
      .filter((event) => !isRecordEvent(event) && !isGap(event))
      .map((event) => withoutRedacted(event, redacted))
      .concat(extra.events)
    if (dumped.length + extra.records.length > 0)
      yield structuredClone({ events: dumped, ...(extra.records.length > 0 && { records: extra.records }) })
  }
}

export async function loadStore(reader: Reader, changes: Changes, request: LoadRequest): Promise<LoadResult> {
  checkRequest(request, ['batches', 'author', 'agent'])
  const { driver } = reader
  const { batches } = request
  const loader = await changes.voiceFor(request)
  if (!isIterable(batches))
    throw invalid('batches must be a list or a stream of batches, such as dump() gives.')
  if (driver.ledger && !driver.load)
    throw new MootError('UNSUPPORTED', 'This store signs its events, and cannot take history made elsewhere.')
  const holdsRecords = (await driver.read([])).records !== undefined
  const wellFormed = checkBatches(batches, holdsRecords)
  const stream = changes.isAgent(loader) ? checkAgentBatches(wellFormed, reader, loader) : wellFormed
  return driver.load ? driver.load(stream, loader) : loadByAppending(driver, stream)
}

/** Refuses a malformed batch. For a store that holds no foreign records, turns them into `record` events. */
async function* checkBatches(batches: LoadRequest['batches'], holdsRecords: boolean): AsyncGenerator<Stored> {
  const check = (what: string, name: unknown, fault: string | undefined): void => {
    const which = typeof name === 'string' ? `The ${what} ${quoted(name)}` : `One ${what}`
    if (fault) throw invalid(`${which} cannot be loaded: ${fault}. The batches before it were kept.`)
  }
  for await (const batch of batches) {
    const { events, records = [] }: Partial<Stored> = isObject(batch) ? batch : {}
    if (!Array.isArray(events) || !Array.isArray(records))
      throw invalid('Each batch must be { events } or { events, records }, with a list in each.')
    for (const event of events) check('event', event?.id, eventFault(event))
    for (const record of records) check('record', record?.key, recordFault(record))
    if (events.length + records.length === 0) continue
    yield holdsRecords ? { events, records } : { events: events.concat(toRecordEvents(records)) }
  }
}

/** An agent may load new entries with all their history, but may not overrule a person on those already here. */
async function* checkAgentBatches(
  batches: AsyncIterable<Stored>,
  reader: Reader,
  agent: Voice,
): AsyncGenerator<Stored> {
  const newKeys = new Set<string>()
  for await (const batch of batches) {
    const keys = LoadPlanner.keysIn(batch).filter((key) => !newKeys.has(key))
    const before = await reader.load(keys)
    for (const key of keys) if (!before.entries.has(key)) newKeys.add(key)
    const plan = new LoadPlanner().plan(before, batch)
    for (const [key, after] of foldAfter(before, plan)) {
      const entry = before.entries.get(key)
      if (entry && !newKeys.has(key) && (plan.erase.includes(key) || isOverruled(entry, after)))
        throw personOnlyError(
          `load history that changes or settles the entry ${quoted(shortestAlias(key))}`,
          agent,
        )
    }
    yield batch
  }
}

/** Returns the stored events that belong to no entry, by id. `read` cannot find those. */
async function findKeylessEvents(driver: Driver): Promise<Map<string, MemoryEvent>> {
  const found = new Map<string, MemoryEvent>()
  for await (const { events } of driver.dump?.() ?? [])
    for (const event of events) if (keysOf(event).length === 0) found.set(event.id, event)
  return found
}

/** The `load` of a driver that has none of its own: one `append` for each batch that holds something new. */
export async function loadByAppending(driver: Driver, batches: AsyncIterable<Stored>): Promise<LoadResult> {
  const busy = 'Other writers kept changing the entries that were being loaded. Load them again.'
  const reader = new Reader(driver)
  const planner = new LoadPlanner()
  const total: LoadResult = { added: 0, known: 0 }
  let keyless: Map<string, MemoryEvent> | undefined

  for await (const given of batches) {
    // Through JSON, so that the driver shares nothing with the caller.
    const batch: Stored = JSON.parse(JSON.stringify(given))
    const size = batch.events.length + (batch.records?.length ?? 0)
    if (batch.events.some((event) => keysOf(event).length === 0)) keyless ??= await findKeylessEvents(driver)
    batch.events = batch.events.filter((event) => {
      const stored = keyless?.get(event.id)
      if (stored) checkSameEvent(stored, event)
      else if (keysOf(event).length === 0) keyless?.set(event.id, event)
      return !stored
    })
    const added = await retryAppend(driver, busy, async (append) => {
      const before = await reader.load(LoadPlanner.keysIn(batch))
      const { events, records, erase, added, done } = planner.plan(before, batch)
      if (events.length + records.length === 0) return added
      await append(before, { events, records, erase: driver.capabilities.erase ? erase : [] })
      done()
      return added
    })
    total.added += added
    total.known += size - added
  }
  return total
}

/** What one batch adds to a store. Several `records` with one key are copies, which together replace those stored. */
export interface LoadPlan extends Pick<Change, 'events' | 'records' | 'erase'> {
  /** How many of the batch's events and records are new. */
  added: number
  /** Call this once the plan is stored. */
  done(): void
}

/** Whether a load was given a record, or made it from events. A given one wins, whichever comes first. */
type Origin = 'given' | 'derived'

/** The rules of one load: what is new, what is erased, and how the store's foreign records must change. */
export class LoadPlanner {
  private readonly origins = new Map<string, Origin>()

  static keysIn({ events, records = [] }: Stored): string[] {
    return [...new Set(events.flatMap(keysOf).concat(records.map(({ key }) => key)))]
  }

  static entriesAfter(before: FoldInput, plan: Pick<LoadPlan, 'events' | 'records'>): Entry[] {
    return [...foldAfter(before, plan).values()]
  }

  /** `before` is all that is stored under `keysIn(batch)`, with whole lines of replacement. */
  plan(before: FoldInput, batch: Stored): LoadPlan {
    const byId = new Map(before.events.filter((event) => !isGap(event)).map((event) => [event.id, event]))
    const fresh = batch.events.filter((event) => {
      const stored = byId.get(event.id)
      if (stored) checkSameEvent(stored, event)
      else byId.set(event.id, event)
      return !stored
    })
    const redacted = redactedKeys([...byId.values()], before.rule)
    const events = redacted.size > 0 ? fresh.map((event) => withoutRedacted(event, redacted)) : fresh
    const origins = new Map<string, Origin>()
    const plan: LoadPlan = {
      events,
      records: [],
      erase: [...redactedKeys(events, before.rule)],
      added: events.length,
      done: () => {
        for (const [key, origin] of origins) this.origins.set(key, origin)
      },
    }
    if (!before.records) return plan

    const held = groupBy(before.records, ({ key }) => [key])
    const earlier = groupBy(before.events, keysOf)
    // First the records that the batch gives.
    for (const [key, copies] of groupBy(batch.records ?? [], (record) => [record.key])) {
      const stored = held.get(key) ?? []
      const isStale =
        this.origins.get(key) !== 'derived' && hasChangedSince(copies, stored, earlier.get(key) ?? [])
      if (redacted.has(key) || isStale) continue
      origins.set(key, 'given')
      const added = copies.filter((copy) => !stored.some((each) => isSameRecord(each, copy))).length
      plan.added += added
      if (added > 0) plan.records.push(...copies.map((record) => ({ key, record })))
    }

    // Then those that follow from its events.
    const byEventsAlone = foldByKey({ events: before.events.concat(events), rule: before.rule })
    for (const [key, added] of groupBy(events, keysOf)) {
      const [entry, stored, old] = [byEventsAlone.get(key), held.get(key) ?? [], earlier.get(key) ?? []]
      const all = old.concat(added)
      const origin = origins.get(key) ?? this.origins.get(key)
      if (!entry || (origin === undefined && !shouldRewrite(key, stored, old, added))) continue
      const isSafe = origin !== 'given' && stored.every((record) => isKeptInEvents(record, all))
      if (!isSafe && !redacted.has(key)) continue
      origins.set(key, 'derived')
      const record = isGone(entry) ? null : deriveRecord(entry, all)
      const [only] = stored.length === 1 ? stored : []
      if (record ? !only || !isSameRecord(only, record) : stored.length > 0)
        plan.records.push({ key, record })
    }
    return plan
  }
}

function latest(times: readonly string[]): string | undefined {
  return times.toSorted().at(-1)
}

function isSameRecord(a: ForeignRecord, b: ForeignRecord): boolean {
  return a.updatedAt === b.updatedAt && recordDigest(a) === recordDigest(b)
}

function setsRecord(event: MemoryEvent, key: string): boolean {
  return createdKey(event) === key || CHANGES_RECORD.includes(event.type)
}

/** Whether the record was changed or removed here after `copies` were made, so that they must not replace it. */
function hasChangedSince(copies: ForeignRecord[], stored: ForeignRecord[], events: MemoryEvent[]): boolean {
  const copiedAt = latest(copies.map(({ updatedAt }) => updatedAt)) ?? ''
  if (stored.length > 0) return stored.some(({ updatedAt }) => updatedAt > copiedAt)
  return events.some(({ type, at }) => type === 'remove' && at > copiedAt)
}

/** Whether the `added` events call for a new version of a record that this load has not touched yet. */
function shouldRewrite(
  key: string,
  stored: ForeignRecord[],
  old: MemoryEvent[],
  added: MemoryEvent[],
): boolean {
  if (added.some((event) => setsRecord(event, key))) return true
  // An entry that has events here and no record was deleted by the other program, and stays deleted.
  return stored.length > 0 ? added.some(isRecordEvent) : old.length === 0
}

/** Whether some event keeps the record's text, so that replacing the record loses nothing. */
function isKeptInEvents({ text }: ForeignRecord, events: readonly MemoryEvent[]): boolean {
  return events.some((event) => event.about?.text === text || ('text' in event && event.text === text))
}

/** True also for a removed entry that only a contest keeps in view, since a record would undo the removal. */
function isGone({ key, status, deletedOutside, conflict }: Entry): boolean {
  const isContestedRemoval = conflict?.entry === key && conflict.sides.some(({ type }) => type === 'contest')
  return status === 'removed' || deletedOutside === true || isContestedRemoval
}

function deriveRecord(entry: Entry, events: readonly MemoryEvent[]): ForeignRecord {
  const times = [
    ...events.filter((event) => setsRecord(event, entry.key)).map(({ at }) => at),
    ...events.flatMap(({ about }) => (about?.key === entry.key ? about.updatedAt : [])),
  ]
  // A wrong clock must not make the record look newer than its entry.
  return toRecord(entry, latest(times.filter((time) => time <= entry.updatedAt)) ?? entry.updatedAt)
}

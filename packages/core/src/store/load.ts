import { MootError, quoted } from '../errors.js'
import { carriersOf } from '../fold/carried.js'
import { isOverruled, onlyPeople } from '../model/authority.js'
import type { Voice } from '../model/entry.js'
import { eventFault, isObject, recordFault } from '../model/event-shape.js'
import { keysOf, type MemoryEvent } from '../model/events.js'
import { shortestAlias } from '../model/ids.js'
import { checkSameEvent } from '../model/same-event.js'
import type { Driver, Stored } from './driver.js'
import { invalid } from './input.js'
import { LoadPlanner } from './load-planner.js'
import type { LoadRequest, LoadResult } from './memory-store.js'
import { Reader } from './reader.js'

const MAX_ATTEMPTS = 200

function isIterable(value: unknown): value is LoadRequest['batches'] {
  return (
    typeof value === 'object' && value !== null && (Symbol.iterator in value || Symbol.asyncIterator in value)
  )
}

/** The batches, each as `change` gives it. What is not a run of batches is left for `load` to refuse. */
export function mapBatches(batches: unknown, change: (batch: Stored) => Stored): unknown {
  if (!isIterable(batches)) return batches
  return (async function* () {
    for await (const batch of batches) yield change(batch)
  })()
}

function checkBatch(batch: unknown): Required<Stored> {
  const { events, records = [] } = isObject(batch) ? batch : { events: undefined }
  if (!Array.isArray(events) || !Array.isArray(records))
    throw invalid('Each batch must be { events } or { events, records }, with a list in each.')
  const check = (what: string, name: unknown, fault: string | undefined): void => {
    const which = typeof name === 'string' ? `The ${what} ${quoted(name)}` : `One ${what}`
    if (fault) throw invalid(`${which} cannot be loaded: ${fault}. The batches before it were kept.`)
  }
  for (const event of events) check('event', event?.id, eventFault(event))
  for (const record of records) check('record', record?.key, recordFault(record))
  return { events, records }
}

async function* checked(batches: LoadRequest['batches'], holdsRecords: boolean): AsyncGenerator<Stored> {
  for await (const batch of batches) {
    const { events, records } = checkBatch(batch)
    if (events.length + records.length === 0) continue
    yield holdsRecords ? { events, records } : { events: events.concat(carriersOf(records)) }
  }
}

/** An agent may load new entries with all their history. It may not settle or reword what is here in a person's place. */
async function* overrulingNobody(
  batches: AsyncIterable<Stored>,
  reader: Reader,
  loader: Voice,
): AsyncGenerator<Stored> {
  const brought = new Set<string>()
  for await (const batch of batches) {
    const keys = LoadPlanner.keysIn(batch).filter((key) => !brought.has(key))
    const before = await reader.load(keys)
    for (const key of keys) if (!before.entries.has(key)) brought.add(key)
    const plan = new LoadPlanner().plan(before, batch)
    for (const after of LoadPlanner.entriesAfter(before, plan)) {
      const entry = before.entries.get(after.key)
      if (entry && !brought.has(entry.key) && (plan.erase.includes(entry.key) || isOverruled(entry, after)))
        throw onlyPeople(
          `load history that changes or settles the entry ${quoted(shortestAlias(entry.key))}`,
          loader,
        )
    }
    yield batch
  }
}

async function keylessEvents(driver: Driver): Promise<Map<string, MemoryEvent>> {
  const found = new Map<string, MemoryEvent>()
  for await (const { events } of driver.dump?.() ?? [])
    for (const event of events) if (keysOf(event).length === 0) found.set(event.id, event)
  return found
}

/** What `load` does for a driver that has none of its own: one `append` for each batch that holds something new. */
export async function loadByAppending(driver: Driver, batches: AsyncIterable<Stored>): Promise<LoadResult> {
  const reader = new Reader(driver)
  const planner = new LoadPlanner()
  const total: LoadResult = { added: 0, known: 0 }
  let keyless: Map<string, MemoryEvent> | undefined

  async function add(batch: Stored): Promise<number> {
    for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      const before = await reader.load(LoadPlanner.keysIn(batch))
      const { added, done, ...change } = planner.plan(before, batch)
      if (change.events.length + change.records.length === 0) return added
      const entries = LoadPlanner.entriesAfter(before, change)
      try {
        await driver.append({
          ...change,
          erase: driver.capabilities.erase ? change.erase : [],
          entries,
          expected: entries.map(({ key }) => ({ key, revision: before.entries.get(key)?.revision ?? null })),
        })
        done()
        return added
      } catch (error) {
        if (!(error instanceof MootError) || error.code !== 'CONFLICT') throw error
      }
      await driver.refresh?.()
    }
    throw new MootError(
      'BUSY',
      'Other writers kept changing the entries that were being loaded. Load them again.',
    )
  }

  for await (const given of batches) {
    // Through JSON, so that the driver shares nothing with the caller.
    const batch: Stored = JSON.parse(JSON.stringify(given))
    const size = batch.events.length + (batch.records?.length ?? 0)
    if (batch.events.some((event) => keysOf(event).length === 0)) keyless ??= await keylessEvents(driver)
    const events = batch.events.filter((event) => {
      const stored = keyless?.get(event.id)
      if (stored) checkSameEvent(stored, event)
      else if (keysOf(event).length === 0) keyless?.set(event.id, event)
      return !stored
    })
    const added = await add({ ...batch, events })
    total.added += added
    total.known += size - added
  }
  return total
}

export async function load(
  driver: Driver,
  batches: unknown,
  loader: Voice,
  isAgent: boolean,
): Promise<LoadResult> {
  if (!isIterable(batches))
    throw invalid('batches must be a list or a stream of batches, such as dump() gives.')
  if (driver.ledger && !driver.load)
    throw new MootError('UNSUPPORTED', 'This store signs its events, and cannot take history made elsewhere.')
  const holdsRecords = (await driver.read([])).records !== undefined
  const wellFormed = checked(batches, holdsRecords)
  const stream = isAgent ? overrulingNobody(wellFormed, new Reader(driver), loader) : wellFormed
  return driver.load ? driver.load(stream, loader) : loadByAppending(driver, stream)
}

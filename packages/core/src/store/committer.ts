import { MootError } from '../errors.js'
import { linksTo } from '../fold/gaps.js'
import type { Entry, Voice } from '../model/entry.js'
import { createdKey, FORMAT_VERSION, type KnownEvent, type MemoryEvent } from '../model/events.js'
import { randomId, shortestAlias } from '../model/ids.js'
import { createQueue, type Queue } from '../util.js'
import { causalityOf } from './queries.js'
import { foldByKey, type Reader, type Snapshot } from './reader.js'
import { recordChanges, recordOf } from './records.js'

/** Each round of a race has a winner, so this many writers can meet on one entry. */
const MAX_ATTEMPTS = 200
/** How far the clock may be nudged to keep one handle's writes in order. */
const MAX_NUDGE_MS = 60_000

/** An event as a verb makes it, before it has an id, a time and a place in history. */
export type Draft = KnownEvent extends infer Event
  ? Event extends KnownEvent
    ? Omit<Event, 'v' | 'id' | 'at' | 'author' | 'agent' | 'seen' | 'past'>
    : never
  : never

/** Checks the entries as they are now and says what to store. It runs again after a lost race. */
export type Decide = (snapshot: Snapshot) => Promise<Draft[]>

export interface Committed {
  events: MemoryEvent[]
  entries: Map<string, Entry>
}

/** Reads, decides, folds and appends: the one path by which anything is stored. */
export class Committer {
  private readonly reader: Reader
  private readonly enqueue: Queue = createQueue()
  private lastTime: number = 0

  constructor(reader: Reader) {
    this.reader = reader
  }

  /** One handle's changes take turns, so they never race each other. */
  commit(keys: readonly string[], voice: Voice, decide: Decide): Promise<Committed> {
    return this.enqueue(() => this.untilStored(keys, voice, decide))
  }

  private async untilStored(keys: readonly string[], voice: Voice, decide: Decide): Promise<Committed> {
    for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      const before = await this.reader.load(keys)
      const events: MemoryEvent[] = []
      for (const draft of await decide(before)) events.push(await this.finish(draft, voice, before))
      if (events.length === 0) return { events, entries: before.entries }
      try {
        return await this.store(before, events)
      } catch (error) {
        if (!(error instanceof MootError) || error.code !== 'CONFLICT') throw error
      }
      await this.reader.driver.refresh?.()
    }
    throw new MootError('BUSY', 'Other writers kept changing this entry, and nothing was stored. Try again.')
  }

  private now(): string {
    const now = Date.now()
    this.lastTime = now <= this.lastTime && this.lastTime - now < MAX_NUDGE_MS ? this.lastTime + 1 : now
    return new Date(this.lastTime).toISOString()
  }

  private async finish(draft: Draft, voice: Voice, before: Snapshot): Promise<MemoryEvent> {
    const key = draft.type === 'write' ? undefined : draft.entry
    const links = key === undefined ? { seen: [] } : linksTo(key, causalityOf(before.events, key))
    const about =
      key === undefined || draft.type === 'redact' ? undefined : (draft.about ?? recordOf(before, key))
    const { type, ...body } = draft
    const at = this.now()
    for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      // Through JSON, so that the event is exactly what a store will give back.
      const unsealed: MemoryEvent = JSON.parse(
        JSON.stringify({ v: FORMAT_VERSION, type, id: randomId(), at, ...voice, ...body, ...links, about }),
      )
      const event = (await this.reader.driver.seal?.(unsealed)) ?? unsealed
      const created = createdKey(event)
      // Draw again rather than make an existing entry's alias grow.
      if (
        created === undefined ||
        (await this.reader.keysStartingWith([shortestAlias(created)])).length === 0
      )
        return event
    }
    throw new MootError(
      'STORAGE',
      "No free id was found for the new entry. The store's seal or key look-up is at fault.",
    )
  }

  private async store(before: Snapshot, events: MemoryEvent[]): Promise<Committed> {
    for (const event of events) {
      const judged = before.rule?.(event)
      if (judged && !judged.counts)
        throw new MootError('DENIED', `This store would not count the ${event.type}: ${judged.why}.`)
    }
    const created = events.flatMap((event) =>
      createdKey(event) === event.id ? [] : (createdKey(event) ?? []),
    )
    // A write reads nothing first, so only its seal shows that the store holds records.
    const base = created.length > 0 ? { ...before, records: before.records ?? [] } : before
    const records = recordChanges(base, events)
    const entries = foldByKey({
      rule: base.rule,
      events: [...base.events, ...events],
      records: base.records
        ?.filter(({ key }) => !records.some((change) => change.key === key))
        .concat(records.flatMap(({ record }) => record ?? [])),
    })
    await this.reader.driver.append({
      events,
      entries: [...entries.values()],
      expected: [...entries.keys()].map((key) => ({
        key,
        revision: before.entries.get(key)?.revision ?? null,
      })),
      records,
      erase: events.flatMap((event) => (event.type === 'redact' && event.entry ? [event.entry] : [])),
    })
    return { events, entries }
  }
}

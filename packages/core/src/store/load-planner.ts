import { CHANGES_RECORD, isCarrier } from '../fold/carried.js'
import { isGap } from '../fold/gaps.js'
import type { CountingRule } from '../fold/history.js'
import { recordDigest, UNKNOWN_AUTHOR } from '../fold/history.js'
import { redactedKeys, withoutRedacted } from '../fold/redaction.js'
import type { Entry } from '../model/entry.js'
import { createdKey, type ForeignRecord, keysOf, type MemoryEvent } from '../model/events.js'
import { checkSameEvent } from '../model/same-event.js'
import type { Change, Stored } from './driver.js'
import { groupBy } from './dump.js'
import { foldByKey } from './reader.js'

/** What is stored under a batch's keys, and the store's rule if it has one. */
export type LoadBase = Stored & { rule?: CountingRule }

/** What one batch adds to a store. Several `records` with one key are copies, which together replace those stored. */
export interface LoadPlan extends Pick<Change, 'events' | 'records' | 'erase'> {
  /** How many of the batch's events and records are new. */
  added: number
  /** To be called once the plan is stored. */
  done(): void
}

function timeOf(records: readonly ForeignRecord[]): string {
  return (
    records
      .map(({ updatedAt }) => updatedAt)
      .sort()
      .at(-1) ?? ''
  )
}

function recordFor(entry: Entry, events: readonly MemoryEvent[]): ForeignRecord {
  const { key, topics, text, related, author, createdAt } = entry
  const rewordings = events.filter(
    (event) => createdKey(event) === key || CHANGES_RECORD.includes(event.type),
  )
  const times = [
    ...rewordings.map(({ at }) => at),
    ...events.flatMap(({ about }) => (about?.key === key ? about.updatedAt : [])),
  ]
  // A wrong clock must not make the record look newer than its entry.
  const updatedAt =
    times
      .filter((time) => time <= entry.updatedAt)
      .sort()
      .at(-1) ?? entry.updatedAt
  return { key, topics, text, related, ...(author !== UNKNOWN_AUTHOR && { author }), createdAt, updatedAt }
}

/** Also when only a contest keeps a removed entry in view, since its record would undo the removal. */
function isGone({ key, status, deletedOutside, conflict }: Entry): boolean {
  const isHeldBack = conflict?.entry === key && conflict.sides.some(({ type }) => type === 'contest')
  return status === 'removed' || deletedOutside === true || isHeldBack
}

/** Whether some event keeps the record's wording, so that replacing the record loses nothing. */
function isRemembered({ text }: ForeignRecord, events: readonly MemoryEvent[]): boolean {
  return events.some((event) => event.about?.text === text || (event as { text?: unknown }).text === text)
}

/** The rules of one load: what is new, what is erased, and what the store's foreign records must become. */
export class LoadPlanner {
  /** How this load came by a record. One that is given beats one made from events, whichever comes first. */
  private readonly origins: Map<string, 'given' | 'derived'> = new Map()

  static keysIn({ events, records = [] }: Stored): string[] {
    return [...new Set(events.flatMap(keysOf).concat(records.map(({ key }) => key)))]
  }

  static entriesAfter(before: LoadBase, plan: Pick<LoadPlan, 'events' | 'records'>): Entry[] {
    const changed = new Set(plan.records.map(({ key }) => key))
    const records = before.records
      ?.filter(({ key }) => !changed.has(key))
      .concat(plan.records.flatMap(({ record }) => record ?? []))
    return [...foldByKey({ events: before.events.concat(plan.events), records, rule: before.rule }).values()]
  }

  /** `before` is all that is stored under `keysIn(batch)`, with whole lines of replacement. */
  plan(before: LoadBase, batch: Stored): LoadPlan {
    const byId = new Map(before.events.filter((event) => !isGap(event)).map((event) => [event.id, event]))
    const fresh = batch.events.filter((event) => {
      const stored = byId.get(event.id)
      if (stored) checkSameEvent(stored, event)
      else byId.set(event.id, event)
      return !stored
    })
    const redacted = redactedKeys([...byId.values()], before.rule)
    const events = redacted.size > 0 ? fresh.map((event) => withoutRedacted(event, redacted)) : fresh
    const plan: LoadPlan = {
      events,
      records: [],
      erase: [...redactedKeys(events, before.rule)],
      added: events.length,
      done: () => {},
    }
    if (before.records) this.planRecords(plan, before, batch.records ?? [], redacted)
    return plan
  }

  private planRecords(plan: LoadPlan, before: LoadBase, given: ForeignRecord[], redacted: Set<string>): void {
    const origins = new Map<string, 'given' | 'derived'>()
    const held = groupBy(before.records ?? [], ({ key }) => [key])
    const all = before.events.concat(plan.events)
    const eventsOf = groupBy(all, keysOf)
    const earlier = groupBy(before.events, keysOf)

    for (const [key, copies] of groupBy(given, (record) => [record.key])) {
      if (redacted.has(key)) continue
      const stored = held.get(key) ?? []
      const origin = this.origins.get(key)
      const news = copies.filter(
        (copy) =>
          !stored.some(
            (each) => recordDigest(each) === recordDigest(copy) && each.updatedAt === copy.updatedAt,
          ),
      )
      // A record that was removed here, or has changed since, is not brought back by an older copy.
      const removedAt = (earlier.get(key) ?? []).filter(({ type }) => type === 'remove').map(({ at }) => at)
      const isOld = (stored.length > 0 ? [timeOf(stored)] : removedAt).some((time) => time > timeOf(copies))
      if (isOld && origin !== 'derived') continue
      origins.set(key, 'given')
      if (news.length === 0) continue
      plan.added += news.length
      for (const record of copies) plan.records.push({ key, record })
    }

    const byEventsAlone = foldByKey({ events: all, records: undefined, rule: before.rule })
    for (const [key, added] of groupBy(plan.events, keysOf)) {
      const [entry, stored, own] = [byEventsAlone.get(key), held.get(key) ?? [], eventsOf.get(key) ?? []]
      const origin = origins.get(key) ?? this.origins.get(key)
      if (!entry || (origin === 'given' && !redacted.has(key))) continue
      const isNew = stored.length === 0 && !earlier.has(key)
      const changes = (event: MemoryEvent): boolean =>
        createdKey(event) === key ||
        CHANGES_RECORD.includes(event.type) ||
        isCarrier(event) ||
        stored.length === 0
      if (!isNew && origin === undefined && !added.some(changes)) continue
      if (!redacted.has(key) && !stored.every((record) => isRemembered(record, own))) continue
      // Deleted by the other program, and nothing new says otherwise.
      const wasDeleted = stored.length === 0 && origin === undefined && own.length > added.length
      if (
        wasDeleted &&
        !added.some((event) => createdKey(event) === key || CHANGES_RECORD.includes(event.type))
      )
        continue
      origins.set(key, 'derived')
      const record = isGone(entry) ? null : recordFor(entry, own)
      const isSame = record
        ? stored.length === 1 &&
          stored.every(
            (each) => recordDigest(each) === recordDigest(record) && each.updatedAt === record.updatedAt,
          )
        : stored.length === 0
      if (!isSame) plan.records.push({ key, record })
    }
    plan.done = () => {
      for (const [key, origin] of origins) this.origins.set(key, origin)
    }
  }
}

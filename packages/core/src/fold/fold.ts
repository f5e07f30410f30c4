import type { Entry } from '../model/entry.js'
import { type ForeignRecord, keysOf, type MemoryEvent } from '../model/events.js'
import { compareText, digest } from '../model/ids.js'
import { answersIn } from './arguments.js'
import { type Folded, foldEntry, type Lineage } from './entry.js'
import { isGap } from './gaps.js'
import { type CountingRule, historyOf, recordDigest } from './history.js'
import { linesOf } from './lines.js'
import { loopingIn } from './loops.js'
import { asProposal, isDemoted } from './proposal.js'
import { redactedKeys } from './redaction.js'
import { type Thread, threadOf } from './thread.js'

export interface FoldOptions {
  /** The foreign records as they are now. Leave it out for a store that holds none. */
  records?: readonly ForeignRecord[]
  rule?: CountingRule
}

function addTo<Value>(groups: Map<string, Value[]>, key: string, value: Value): void {
  const group = groups.get(key)
  if (group) group.push(value)
  else groups.set(key, [value])
}

function isPreferred(event: MemoryEvent, other: MemoryEvent): boolean {
  return isGap(event) === isGap(other) ? JSON.stringify(event) < JSON.stringify(other) : isGap(other)
}

/** One copy of each event. Where copies differ, the choice does not depend on their order. */
export function distinctEvents(events: Iterable<MemoryEvent>): MemoryEvent[] {
  const byId = new Map<string, MemoryEvent>()
  for (const event of events) {
    const other = byId.get(event.id)
    if (!other || (other !== event && isPreferred(event, other))) byId.set(event.id, event)
  }
  return [...byId.values()]
}

/** For each entry, those that a supersede with `by` has put it in the place of. */
function adoptionsIn(threads: ReadonlyMap<string, Thread>): Map<string, Thread[]> {
  const adoptions = new Map<string, Thread[]>()
  for (const thread of threads.values()) {
    const by = thread.outcome.stance.replacedBy?.by
    if (by !== undefined && threads.get(by)?.replaces !== thread.history.key) addTo(adoptions, by, thread)
  }
  return adoptions
}

function revisionOf(line: readonly Thread[]): string {
  const parts = line.flatMap(({ history: { causality, rejected, copies } }) => [
    ...causality.ordered.filter((event) => !isGap(event)).map(({ id }) => id),
    ...rejected.map(({ event }) => `!${event.id}`),
    ...copies.map(recordDigest),
  ])
  return digest(parts.join())
}

/**
 * Derives entries from events. Pure: the order of the events, repeats among them and their clocks
 * change nothing. Give it whole lines of replacement, since a replacement inherits contests.
 * Entries come in key order, removed ones included, and name each other by key.
 */
export function fold(events: Iterable<MemoryEvent>, { records, rule }: FoldOptions = {}): Entry[] {
  const stored = distinctEvents(events)
  const proposals = stored.filter((event) => isDemoted(event, rule)).concat(loopingIn(stored, rule))
  const demoted = new Map(proposals.map((event) => [event.id, event]))
  const distinct = stored.flatMap((event) => (demoted.has(event.id) ? asProposal(event) : event))
  // The rule judges a demoted supersede itself, and never sees the two events that stand for it.
  const judged: CountingRule | undefined = rule && ((event) => rule(demoted.get(event.id) ?? event))
  const redacted = redactedKeys(distinct, rule)
  const eventsByKey = new Map<string, MemoryEvent[]>()
  for (const event of distinct) for (const key of keysOf(event)) addTo(eventsByKey, key, event)
  const recordsByKey = new Map<string, ForeignRecord[]>()
  for (const record of records ?? []) addTo(recordsByKey, record.key, record)

  const threads = new Map<string, Thread>()
  for (const key of [...new Set([...eventsByKey.keys(), ...recordsByKey.keys()])].sort()) {
    const ownRecords = records && (recordsByKey.get(key) ?? [])
    const thread = threadOf(historyOf(key, eventsByKey.get(key) ?? [], ownRecords, judged, redacted))
    if (thread) threads.set(key, thread)
  }

  const entries: Entry[] = []
  const adoptions = adoptionsIn(threads)
  for (const line of linesOf(threads, adoptions)) {
    const lineage: Lineage = {
      revision: revisionOf(line),
      answers: answersIn(line),
      contentOf: (key) => threads.get(key)?.content,
    }
    const folded = new Map<string | undefined, Folded>()
    for (const thread of line) {
      const adopted = (adoptions.get(thread.history.key) ?? []).flatMap(
        ({ history }) => folded.get(history.key)?.entry ?? [],
      )
      const result = foldEntry(thread, folded.get(thread.replaces), adopted, lineage)
      folded.set(thread.history.key, result)
      entries.push(result.entry)
    }
  }
  return entries.sort((a, b) => compareText(a.key, b.key))
}

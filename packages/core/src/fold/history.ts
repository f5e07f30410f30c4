// The first step of the fold: sorts one entry's events into those that count and those that do not.

import { type MissingEvent, UNKNOWN_AUTHOR } from '../model/entry.js'
import {
  createdKey,
  eraseFrom,
  type ForeignRecord,
  isKnown,
  isType,
  type KnownEvent,
  keysOf,
  type MemoryEvent,
  type SupersedeEvent,
  type WriteEvent,
} from '../model/events.js'
import { digest } from '../model/ids.js'
import { compareText } from '../util.js'
import { Causality, findGaps, isGap } from './causality.js'
import { findRecordCopies, isRecordEvent } from './record-events.js'

/**
 * Says whether an event counts. It must be pure, and a store builds it from its whole KB. With `asContest`, a
 * supersede only contests the entry, and writes its replacement as a new one. `attribute` says how to show the
 * author of a foreign record that the event holds.
 */
export type CountingRule = (
  event: MemoryEvent,
) =>
  | { counts: true; asContest?: boolean; attribute?(author: string): string }
  | { counts: false; why: string }

export interface History {
  key: string
  causality: Causality
  creation?: WriteEvent | SupersedeEvent
  /** The events after the creation that count, in causal order. */
  counted: KnownEvent[]
  rejected: { event: MemoryEvent; why: string }[]
  missing: MissingEvent[]
  redacted: boolean
  /** The foreign record as it is now: null if it is gone, undefined if the entry is not held in one. */
  record: ForeignRecord | null | undefined
  /** Each distinctRecords copy of that record; `record` is the first. */
  copies: readonly ForeignRecord[]
  /** The author of a record, as the entry shows it. */
  displayAuthor(record: ForeignRecord): string
}

function whyNotCounted(event: MemoryEvent, rule: CountingRule | undefined): string | undefined {
  if (isGap(event)) return 'it is missing'
  const judged = rule?.(event)
  if (judged && !judged.counts) return judged.why
  if (isRecordEvent(event)) return undefined
  if (!isKnown(event)) return 'this version does not know its type'
  if (event.type !== 'resolve') return undefined
  const known =
    event.verdict === undefined
      ? event.pick !== undefined
      : ['accept', 'retract', 'decline'].includes(event.verdict)
  return known ? undefined : 'this version does not know its verdict'
}

export function recordDigest({ key, topics, text, related, author }: ForeignRecord): string {
  return digest(JSON.stringify([key, topics, text, related, author]))
}

function distinctRecords(records: readonly ForeignRecord[]): readonly ForeignRecord[] {
  if (records.length < 2) return records
  const sorted = [...records].sort((a, b) => compareText(JSON.stringify(a), JSON.stringify(b)))
  return [...new Map(sorted.map((record) => [recordDigest(record), record])).values()]
}

/** `records` is undefined for a store that holds no foreign records. */
export function buildHistory(
  key: string,
  stored: readonly MemoryEvent[],
  records: readonly ForeignRecord[] | undefined,
  rule: CountingRule | undefined,
  purged: ReadonlySet<string>,
): History {
  const verdicts = new Map(stored.map((event) => [event.id, whyNotCounted(event, rule)]))
  const counts = (event: MemoryEvent): event is KnownEvent => verdicts.get(event.id) === undefined
  const redacted = purged.has(key)
  const events = stored.map((event) => withoutRedacted(event, purged))

  const creation = events
    .filter((event): event is WriteEvent | SupersedeEvent => createdKey(event) === key && counts(event))
    .sort((a, b) => compareText(a.id, b.id))[0]
  const causality = new Causality(events, creation)
  // A supersede that only names this entry as the replacement decides nothing about it.
  const later = causality.ordered.filter(
    (event) => event !== creation && !(isType(event, 'supersede') && event.by === key),
  )
  const { missing, unfounded } = findGaps(key, later, later.filter(counts), causality)
  for (const id of unfounded) verdicts.set(id, 'it follows a missing event, and may be about another wording')
  const recordEvents = later.filter((event) => isRecordEvent(event) && counts(event))
  const counted = later.filter(counts).filter((event) => createdKey(event) !== key && !isRecordEvent(event))
  let held = records
  if (!records?.length) {
    if (recordEvents.length > 0) held = findRecordCopies(recordEvents, counted, causality)
    else if (creation && creation.key === undefined) held = undefined
  }
  const inRecord = held !== undefined && !redacted
  const copies = inRecord ? distinctRecords(held ?? []) : []
  return {
    key,
    causality,
    creation,
    counted,
    rejected: later.flatMap((event) => {
      const why = verdicts.get(event.id) ?? (createdKey(event) === key ? 'its id was taken' : undefined)
      return why === undefined || isGap(event) ? [] : [{ event, why }]
    }),
    missing,
    redacted,
    record: inRecord ? (copies[0] ?? null) : undefined,
    copies,
    displayAuthor({ author = UNKNOWN_AUTHOR }) {
      for (const event of later) {
        const judged = event.about && rule?.(event)
        if (judged?.counts && judged.attribute) return judged.attribute(author)
      }
      return author
    },
  }
}

/** The keys of the entries that have been purged. */
export function redactedKeys(events: readonly MemoryEvent[], rule: CountingRule | undefined): Set<string> {
  return new Set(
    events.flatMap((event) => (isType(event, 'redact') && (rule?.(event).counts ?? true) ? event.entry : [])),
  )
}

/** Erases from an event whatever belongs to a purged entry. A supersede belongs to two entries. */
export function withoutRedacted(event: MemoryEvent, redacted: ReadonlySet<string>): MemoryEvent {
  return keysOf(event)
    .filter((key) => redacted.has(key))
    .reduce((rest, key) => eraseFrom(rest, key), event)
}

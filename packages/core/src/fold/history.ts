import { type MissingEvent, UNKNOWN_AUTHOR } from '../model/entry.js'
import {
  createdKey,
  type ForeignRecord,
  isKnown,
  isType,
  type KnownEvent,
  type MemoryEvent,
  type SupersedeEvent,
  type WriteEvent,
} from '../model/events.js'
import { compareText, digest } from '../model/ids.js'
import { carriedCopies, isCarrier } from './carried.js'
import { Causality } from './causality.js'
import { findGaps, isGap } from './gaps.js'
import { withoutRedacted } from './redaction.js'

export { UNKNOWN_AUTHOR } from '../model/entry.js'

/**
 * Whether an event counts. It must be pure; a store builds it from its whole KB. With `asContest`,
 * a supersede retires nothing: it contests the entry, and proposes its replacement as a new one.
 * `attribute` says how to show the author of a foreign record that the event holds.
 */
export type CountingRule = (
  event: MemoryEvent,
) =>
  | { counts: true; asContest?: boolean; attribute?(author: string): string }
  | { counts: false; why: string }

/** One entry's events, sorted out for folding. */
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
  /** Each distinct copy of that record; `record` is the first. */
  copies: readonly ForeignRecord[]
  /** The author of a record, as the entry shows it. */
  authorOf(record: ForeignRecord): string
}

function whyNotCounted(event: MemoryEvent, rule: CountingRule | undefined): string | undefined {
  if (isGap(event)) return 'it is missing'
  const judged = rule?.(event)
  if (judged && !judged.counts) return judged.why
  if (isCarrier(event)) return undefined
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

function distinct(records: readonly ForeignRecord[]): readonly ForeignRecord[] {
  if (records.length < 2) return records
  const sorted = [...records].sort((a, b) => compareText(JSON.stringify(a), JSON.stringify(b)))
  return [...new Map(sorted.map((record) => [recordDigest(record), record])).values()]
}

/** `records` is undefined for a store that holds no foreign records. */
export function historyOf(
  key: string,
  stored: readonly MemoryEvent[],
  records: readonly ForeignRecord[] | undefined,
  rule: CountingRule | undefined,
  redactedKeys: ReadonlySet<string>,
): History {
  const verdicts = new Map(stored.map((event) => [event.id, whyNotCounted(event, rule)]))
  const counts = (event: MemoryEvent): event is KnownEvent => verdicts.get(event.id) === undefined
  const redacted = redactedKeys.has(key)
  const events = stored.map((event) => withoutRedacted(event, redactedKeys))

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
  const carriers = later.filter((event) => isCarrier(event) && counts(event))
  const counted = later.filter(counts).filter((event) => createdKey(event) !== key && !isCarrier(event))
  let held = records
  if (!records?.length) {
    if (carriers.length > 0) held = carriedCopies(carriers, counted, causality)
    else if (creation && creation.key === undefined) held = undefined
  }
  const inRecord = held !== undefined && !redacted
  const copies = inRecord ? distinct(held ?? []) : []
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
    authorOf({ author = UNKNOWN_AUTHOR }) {
      for (const event of later) {
        const judged = event.about && rule?.(event)
        if (judged?.counts && judged.attribute) return judged.attribute(author)
      }
      return author
    },
  }
}

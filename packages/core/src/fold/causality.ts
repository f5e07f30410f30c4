// The order of an entry's events comes from what each author had seen, never from clocks. A revert or a cherry-pick
// can remove an event that a later one had seen. That is called a gap.

import type { MissingEvent } from '../model/entry.js'
import { createdKey, DECISION_TYPES, isDecision, isType, keysOf, type MemoryEvent } from '../model/events.js'
import { digest } from '../model/ids.js'
import { compareText } from '../util.js'

/** How many earlier decisions an event lists. Order is lost only if all of them go missing at once. */
const DECISIONS_LISTED = 16

interface Node {
  bit: bigint
  /** The bits of every event that its links lead to. */
  ancestors: bigint
  /** The bits of every event that its author had seen. */
  past: bigint
  depth: number
  parents: string[]
}

/** Knows which of one entry's events the author of each had seen. */
export class Causality {
  /** Each event comes after those that it had seen. Ties go by id. */
  readonly ordered: MemoryEvent[]
  private readonly nodes: Map<string, Node> = new Map()
  private readonly listingPast: Set<string> = new Set()
  /** The bits of the decisions since the creation. */
  private decisions: bigint = 0n

  /** `creation` comes before everything, even when the links to it were lost. */
  constructor(events: readonly MemoryEvent[], creation?: MemoryEvent) {
    const byId = new Map(events.map((event) => [event.id, event]))
    const seenIds = (event: MemoryEvent): string[] => {
      if (event === creation) return []
      return creation ? [creation.id, ...event.seen] : event.seen
    }
    const earlierIds = (event: MemoryEvent): string[] =>
      event.past && event !== creation ? Object.keys(event.past) : []
    const entered = new Set<string>()
    // A stack, not recursion, because a history can be thousands deep. A link that closes a loop is dropped.
    const stack = [...events].sort((a, b) => compareText(a.id, b.id))
    for (let event = stack.at(-1); event; event = stack.at(-1)) {
      if (entered.has(event.id)) {
        stack.pop()
        if (!this.nodes.has(event.id))
          this.place(event, seenIds(event), earlierIds(event), event === creation)
        continue
      }
      entered.add(event.id)
      if (event.past) this.listingPast.add(event.id)
      for (const id of [...seenIds(event), ...earlierIds(event)]) {
        const parent = byId.get(id)
        if (parent && !entered.has(id)) stack.push(parent)
      }
    }
    const depth = (event: MemoryEvent): number => this.nodes.get(event.id)?.depth ?? 0
    this.ordered = [...events].sort((a, b) => depth(a) - depth(b) || compareText(a.id, b.id))
  }

  /** Orders the events of the entry `key`, out of events that may belong to several. */
  static forEntry(key: string, events: readonly MemoryEvent[]): Causality {
    const own = events.filter((event) => keysOf(event).includes(key))
    const creation = own.find((event) => createdKey(event) === key)
    return new Causality(own, creation)
  }

  saw(later: { id: string }, earlier: { id: string }): boolean {
    return ((this.nodes.get(later.id)?.past ?? 0n) & (this.nodes.get(earlier.id)?.bit ?? 0n)) !== 0n
  }

  /** The events that this one names as seen, without those that are missing or close a loop. */
  parents(id: string): readonly string[] {
    return this.nodes.get(id)?.parents ?? []
  }

  /**
   * Returns those of `events` that none of the others had seen. Events that have a `past` come last, ordered by
   * id, because their depth would change with a gap.
   */
  latest<Event extends { id: string }>(events: readonly Event[]): Event[] {
    const seen = events.reduce((all, { id }) => all | (this.nodes.get(id)?.past ?? 0n), 0n)
    const rank = ({ id }: Event): string => (this.listingPast.has(id) ? id : '')
    return events
      .filter(({ id }) => (seen & (this.nodes.get(id)?.bit ?? 0n)) === 0n)
      .sort((a, b) => compareText(rank(a), rank(b)))
  }

  private place(
    event: MemoryEvent,
    seen: readonly string[],
    earlier: readonly string[],
    isCreation: boolean,
  ): void {
    const parents: string[] = []
    let ancestors = 0n
    let past = 0n
    let depth = 0
    for (const [at, parentId] of [...seen, ...earlier].entries()) {
      const parent = this.nodes.get(parentId)
      // An earlier event becomes a parent only when a gap has cut the path to it.
      if (!parent || (at >= seen.length && (past & parent.bit) !== 0n)) continue
      parents.push(parentId)
      ancestors |= parent.ancestors | parent.bit
      past |= parent.past | parent.bit
      depth = Math.max(depth, parent.depth + 1)
    }
    const bit = 1n << BigInt(this.nodes.size)
    this.nodes.set(event.id, {
      bit,
      ancestors,
      past: ancestors & ~this.unseenDecisions(event),
      depth,
      parents,
    })
    if (!isCreation && isDecision(event)) this.decisions |= bit
  }

  /**
   * Returns the decisions that an event had room to list in `past` and did not. They were missing when it was
   * made, even if its links now lead to them.
   */
  private unseenDecisions({ past }: MemoryEvent): bigint {
    if (
      !past ||
      Object.values(past).filter((type) => DECISION_TYPES.includes(type)).length >= DECISIONS_LISTED
    )
      return 0n
    return Object.keys(past).reduce((rest, id) => rest & ~(this.nodes.get(id)?.bit ?? 0n), this.decisions)
  }
}

/** A missing event of these types changes neither an entry's content nor its status. */
const HARMLESS: readonly (string | undefined)[] = ['write', 'record', 'support', 'evidence']

/** Makes a placeholder for a missing event that a store found elsewhere. It has the event's links and no content. */
export function createGap({ v, id, at, author, seen, type, ...rest }: MemoryEvent): MemoryEvent {
  const entry = 'entry' in rest ? rest.entry : undefined
  return Object.assign({ v, type: 'gap', id, at, author, entry, seen }, { was: type })
}

export function isGap(event: MemoryEvent): boolean {
  return event.type === 'gap'
}

/** Whether an id is derived from the entry's key, as that of its write or of a `record` event usually is. */
function isOrigin(id: string, key: string | undefined): boolean {
  return key !== undefined && (id.startsWith(key) || id.startsWith(digest(key)))
}

/** Returns the ids of missing events that a store should look for, because no `past` gives their type and place. */
export function absentIds(events: readonly MemoryEvent[]): string[] {
  const present = new Set(events.map(({ id }) => id))
  const absent = events.flatMap((event) =>
    event.past || isType(event, 'write')
      ? []
      : event.seen.filter((id) => !present.has(id) && !isOrigin(id, event.entry)),
  )
  return [...new Set(absent)]
}

/** Returns the `seen` and `past` fields for a new event about the entry `key`. */
export function linksTo(key: string, stored: readonly MemoryEvent[]): Pick<MemoryEvent, 'seen' | 'past'> {
  const causality = Causality.forEntry(key, stored)
  const events = causality.ordered.filter((event) => !isGap(event))
  const latest = causality.latest(events)
  const listed = [...events.filter(isDecision).slice(-DECISIONS_LISTED), ...latest].filter(
    (event) => createdKey(event) !== key,
  )
  return {
    seen: latest.map(({ id }) => id),
    ...(listed.length > 0 && { past: Object.fromEntries(listed.map(({ id, type }) => [id, type])) }),
  }
}

interface Gaps {
  /** The missing events that leave the entry in doubt. */
  missing: MissingEvent[]
  /** The ids of supports and acceptances that may have been given to a wording which is missing. */
  unfounded: Set<string>
}

/** The missing events that could matter, each with the events that name it. */
function findMissing(
  key: string,
  later: readonly MemoryEvent[],
  { ordered }: Causality,
): (MissingEvent & { namedBy: MemoryEvent[] })[] {
  const byId = new Map(ordered.map((event) => [event.id, event]))
  const found = new Map<string, MissingEvent & { namedBy: MemoryEvent[] }>()
  for (const event of later) {
    // The links of a second creation are to the history of another entry.
    if (createdKey(event) === key) continue
    for (const id of new Set([...event.seen, ...Object.keys(event.past ?? {})])) {
      const stored = byId.get(id)
      if ((stored && !isGap(stored)) || isOrigin(id, key)) continue
      const gap = found.get(id) ?? { id, namedBy: [] }
      gap.type ??= event.past?.[id] ?? (stored && 'was' in stored ? String(stored.was) : undefined)
      gap.namedBy.push(event)
      found.set(id, gap)
    }
  }
  return [...found.values()].filter(({ type }) => !HARMLESS.includes(type))
}

/** `later` is the entry's events after its creation, placeholders included, and `counted` those that count. */
export function findGaps(
  key: string,
  later: readonly MemoryEvent[],
  counted: readonly MemoryEvent[],
  causality: Causality,
): Gaps {
  const gaps: Gaps = { missing: [], unfounded: new Set() }
  if (later.length === 0) return gaps
  for (const { id, type, namedBy } of findMissing(key, later, causality)) {
    const after = counted.filter((event) =>
      namedBy.some((each) => each === event || causality.saw(event, each)),
    )
    // An event whose `past` leaves out the missing one was made after it had gone.
    const relies = (event: MemoryEvent): boolean => !event.past || namedBy.includes(event)
    // An edit holds the whole content, so nothing before it is needed.
    const edits = after.filter((event) => isType(event, 'edit'))
    if (edits.length === 0 && after.filter(isDecision).every(relies))
      gaps.missing.push({ id, ...(type && { type }) })
    if (type !== undefined && type !== 'edit') continue
    for (const event of after) {
      const approves = isType(event, 'support') || (isType(event, 'resolve') && event.verdict === 'accept')
      if (approves && relies(event) && !edits.some((edit) => causality.saw(event, edit)))
        gaps.unfounded.add(event.id)
    }
  }
  return gaps
}

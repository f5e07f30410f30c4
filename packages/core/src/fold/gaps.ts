import type { MissingEvent } from '../model/entry.js'
import { createdKey, isDecision, isType, type MemoryEvent } from '../model/events.js'
import { digest } from '../model/ids.js'
import { type Causality, DECISIONS_LISTED } from './causality.js'

// A revert or a cherry-pick can leave an event without one that its author had seen. That is a gap.

/** An entry says the same, and stands the same, without an event of these types. */
const HARMLESS: readonly (string | undefined)[] = ['write', 'record', 'support', 'evidence']

/** Stands in for a missing event that a store found elsewhere. It gives the event's place, and none of its content. */
export function gapOf({ v, id, at, author, seen, type, ...rest }: MemoryEvent): MemoryEvent {
  const entry = 'entry' in rest ? rest.entry : undefined
  return Object.assign({ v, type: 'gap', id, at, author, entry, seen }, { was: type })
}

export function isGap(event: MemoryEvent): boolean {
  return event.type === 'gap'
}

/** Whether an id is made from the entry's key, as that of its write or of a `record` event usually is. */
function isOrigin(id: string, key: string | undefined): boolean {
  return key !== undefined && (id.startsWith(key) || id.startsWith(digest(key)))
}

/** The missing events that a store should look for, because nothing here records their type and place. */
export function absentIds(events: readonly MemoryEvent[]): string[] {
  const present = new Set(events.map(({ id }) => id))
  const absent = events.flatMap((event) =>
    event.past || isType(event, 'write')
      ? []
      : event.seen.filter((id) => !present.has(id) && !isOrigin(id, event.entry)),
  )
  return [...new Set(absent)]
}

/** The links of a new event to the history of the entry `key`. */
export function linksTo(key: string, causality: Causality): Pick<MemoryEvent, 'seen' | 'past'> {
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

export interface Gaps {
  /** The missing events that leave the entry in doubt. */
  missing: MissingEvent[]
  /** The supports and acceptances that may have been given to a wording which is missing. */
  unfounded: Set<string>
}

/** The missing events that could matter, each with the events that name it. */
function namedButMissing(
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
  for (const { id, type, namedBy } of namedButMissing(key, later, causality)) {
    const after = counted.filter((event) =>
      namedBy.some((each) => each === event || causality.saw(event, each)),
    )
    // An event that lists its past without the missing one was made with the gap in view.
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

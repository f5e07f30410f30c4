import {
  type Content,
  type Entry,
  type KnownEvent,
  keysOf,
  type MemoryEvent,
  type Voice,
} from '@mootbook/core'
import {
  belongsToPeople,
  contentOf,
  distinctEvents,
  groupBy,
  historyOf,
  isKnown,
  outcomeOf,
  replacementKey,
  UNKNOWN_AUTHOR,
  withDefaults,
  withoutRedacted,
} from '@mootbook/core/driver'
import type { ChangeKind, MemoryChange } from './api.js'
import type { Foldable } from './versions.js'

/** A change to an entry that is named by its key, as its replacement is. The key is empty if there is no entry. */
export type Draft = Omit<MemoryChange, 'entry' | 'affects'> & { key: string }

type Substance = Omit<Draft, 'key' | 'by'>

export const NOBODY: Voice = { author: UNKNOWN_AUTHOR }

/** Events that only carry other data or hold a place, and say nothing themselves. */
const BOOKKEEPING: readonly string[] = ['record', 'gap']

function pickVoice({ author, agent }: Voice): Voice {
  return agent === undefined ? { author } : { author, agent }
}

function rewording(old: Content, next: Content): Pick<Draft, 'old' | 'new'> {
  return { old: { ...old }, new: { ...next } }
}

/** `seen` is what the entry said to the event's author. */
function describeKnown(event: KnownEvent, seen: Content): Substance {
  switch (event.type) {
    case 'write':
      return { change: 'added', new: { ...withDefaults(event) } }
    case 'edit':
      return { change: 'edited', ...rewording(seen, withDefaults(event)) }
    case 'supersede':
      return {
        change: 'superseded',
        ...(event.by === undefined && rewording(seen, withDefaults(event))),
        replacement: replacementKey(event),
      }
    case 'contest': {
      const { proposal, reason } = event
      if (!proposal) return { change: 'contested', note: reason }
      const { action, content } = proposal
      const asked = content ? rewording(seen, withDefaults({ ...content, text: reason })) : { note: reason }
      return { change: 'proposed', action, ...asked }
    }
    case 'resolve':
      return event.verdict === 'decline'
        ? { change: 'declined' }
        : { change: 'resolved', action: event.verdict ?? 'pick' }
    case 'evidence':
      return { change: event.upkeep && event.replaces !== undefined ? 'confirmed' : 'evidence added' }
    case 'support':
      return { change: 'supported' }
    case 'remove':
      return { change: 'removed' }
    case 'redact':
      return { change: 'purged' }
  }
}

function describeEvent(event: MemoryEvent, seen: (event: KnownEvent) => Content): Omit<Draft, 'key'> {
  const act = { by: pickVoice(event), event: event.id, at: event.at }
  if (!isKnown(event)) {
    const change: ChangeKind = event.type === 'policy' ? 'policy changed' : 'unknown'
    return { change, ...act, ...(change === 'unknown' && { action: event.type }) }
  }
  const substance = describeKnown(event, seen(event))
  // Only the fields that an event's type has were checked when it was read.
  const { note, evidence, takes } = event as { note?: unknown; evidence?: unknown; takes?: string }
  const refs = Array.isArray(evidence)
    ? evidence.flatMap((item) => (typeof item?.ref === 'string' ? item.ref : []))
    : []
  return {
    ...(typeof note === 'string' && { note }),
    ...substance,
    ...(takes !== undefined && { change: 'taken', action: substance.action ?? event.type }),
    ...(refs.length > 0 && { evidence: refs }),
    ...act,
  }
}

/** Each event in words, by its id. An entry's events come in the order in which they happened. */
export function describeEvents(
  { events, records, rule }: Foldable,
  purged: ReadonlySet<string>,
): Map<string, Draft> {
  const drafts = new Map<string, Draft>()
  const recordsByKey = groupBy(records ?? [], ({ key }) => [key])
  const byKey = groupBy(distinctEvents(events), (event) => (keysOf(event).length > 0 ? keysOf(event) : ['']))
  for (const [key, own] of byKey) {
    const history = historyOf(key, own, records && (recordsByKey.get(key) ?? []), rule, purged)
    const { contentSeenBy } = outcomeOf(history)
    const rejected = new Map(history.rejected.map(({ event, why }) => [event.id, why]))
    for (const event of history.causality.ordered) {
      // A supersede is in two histories, and is told in that of the entry it retires.
      if (BOOKKEEPING.includes(event.type) || (keysOf(event)[0] ?? '') !== key) continue
      const uncounted = key === '' ? undefined : rejected.get(event.id)
      const draft = describeEvent(withoutRedacted(event, purged), contentSeenBy)
      drafts.set(event.id, { key, ...draft, ...(uncounted && { uncounted }) })
    }
  }
  return drafts
}

/**
 * What another program did to its own record, which no event tells: it wrote the entry, or gave it a wording that
 * neither `before` nor any of the `told` changes has.
 */
export function describeRecord(entry: Entry, before: Entry | undefined, told: readonly Draft[]): Draft[] {
  const { key, createdAt, updatedAt } = entry
  if (entry.status === 'removed' || entry.deletedOutside) return []
  const content = contentOf(entry)
  const wordings = told.flatMap((draft) => {
    const isOwn = draft.replacement === undefined ? draft.key === key : draft.replacement === key
    return isOwn && draft.new && draft.change !== 'proposed' ? [draft.new] : []
  })
  const known = [...(before ? [{ ...contentOf(before) }] : []), ...wordings]
  const last = known.at(-1)
  if (!last) return [{ key, change: 'added', by: pickVoice(entry), at: createdAt, new: { ...content } }]
  const spell = ({ text, topics }: Record<string, unknown>): string => JSON.stringify([text, topics])
  // A pick or an open conflict may show any earlier wording.
  const isPicked =
    entry.conflict !== null || told.some((draft) => draft.key === key && draft.change === 'resolved')
  const isTold = (isPicked ? known : [last]).some((wording) => spell(wording) === spell({ ...content }))
  return isTold ? [] : [{ key, change: 'edited', by: NOBODY, at: updatedAt, old: last, new: { ...content } }]
}

/** `versions` are the entry as it is and as it was. `alias` gives the id that people see for a key. */
export function finishDraft(
  { key: _, ...draft }: Draft,
  versions: readonly (Entry | undefined)[],
  alias: (key: string) => string,
): MemoryChange {
  const entries = versions.filter((entry) => entry !== undefined)
  const { change, by, replacement, was, ...rest } = draft
  const affectsPerson =
    entries.length === 0 || entries.some(belongsToPeople) || (was && was.by.agent === undefined)
  const linked = (content: Record<string, unknown>): Record<string, unknown> =>
    Array.isArray(content.related) && change !== 'altered'
      ? { ...content, related: content.related.map(alias) }
      : content
  // Under a policy, a replacement by a key that may not adjudicate only contests the entry.
  const isDemoted = change === 'superseded' && entries[0]?.contests.some(({ id }) => id === draft.event)
  return {
    change: isDemoted ? 'proposed' : change,
    entry: entries[0] ?? null,
    by,
    affects: affectsPerson ? 'person' : 'agent',
    ...rest,
    ...(isDemoted && { action: 'supersede' }),
    ...(draft.old && { old: linked(draft.old) }),
    ...(draft.new && { new: linked(draft.new) }),
    ...(replacement !== undefined && { replacement: alias(replacement) }),
    ...(was && { was }),
  }
}

// Describes stored events as the changes that `moot diff` and `moot log` list.
import {
  type Content,
  type Entry,
  type InKb,
  type KnownEvent,
  keysOf,
  type Memory,
  type MemoryEvent,
  MootError,
  type Voice,
} from '@mootbook/core'
import {
  absentIds,
  buildHistory,
  checkRequest,
  computeOutcome,
  distinctEvents,
  type Foldable,
  groupBy,
  isKnown,
  isOwnedByPerson,
  isUnknownId,
  listAll,
  pickContent,
  pickVoice,
  readPin,
  replacementKey,
  shortestAlias,
  UNKNOWN_AUTHOR,
  withoutRedacted,
} from '@mootbook/core/driver'
import type { MemoryChange } from './index.js'

/** A change that still names its entry and `replacement` by key. The key is empty if there is no entry. */
export type Draft = Omit<MemoryChange, 'entry' | 'affects'> & { key: string }

export const NOBODY: Voice = { author: UNKNOWN_AUTHOR }

/** Events that only store a foreign record or stand for a missing event. Nobody did anything by them. */
const BOOKKEEPING: readonly string[] = ['record', 'gap']

function rewording(old: Content, next: Content): Pick<Draft, 'old' | 'new'> {
  return { old: { ...old }, new: { ...next } }
}

/** `seen` is what the entry said to the event's author. */
function describeKnown(event: KnownEvent, seen: Content): Omit<Draft, 'key' | 'by'> {
  switch (event.type) {
    case 'write':
      return { change: 'added', new: { ...pickContent(event) } }
    case 'edit':
      return {
        change: 'edited',
        ...rewording(seen, pickContent({ ...event, pinned: readPin(event) ?? seen.pinned })),
      }
    case 'supersede':
      return {
        change: 'superseded',
        ...(event.by === undefined && rewording(seen, pickContent(event))),
        replacement: replacementKey(event),
      }
    case 'contest': {
      const { proposal, reason } = event
      if (!proposal) return { change: 'contested', note: reason }
      const { action, content } = proposal
      const asked = content ? rewording(seen, pickContent({ ...content, text: reason })) : { note: reason }
      return { change: 'proposed', action, ...asked }
    }
    case 'resolve':
      return event.verdict === 'decline'
        ? { change: 'declined' }
        : { change: 'resolved', action: event.verdict ?? 'pick' }
    case 'evidence':
      if (readPin(event) !== undefined) return { change: readPin(event) ? 'pinned' : 'unpinned' }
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
  if (event.type === 'policy') return { change: 'policy changed', ...act }
  if (!isKnown(event)) return { change: 'unknown', ...act, action: event.type }
  const details = describeKnown(event, seen(event))
  // Only the fields that an event's type has were checked when it was read.
  const { note, evidence, takes } = event as { note?: unknown; evidence?: unknown; takes?: string }
  const refs = Array.isArray(evidence)
    ? evidence.flatMap((item) => (typeof item?.ref === 'string' ? item.ref : []))
    : []
  return {
    ...(typeof note === 'string' && { note }),
    ...details,
    ...(takes !== undefined && { change: 'taken', action: details.action ?? event.type }),
    ...(refs.length > 0 && { evidence: refs }),
    ...act,
  }
}

/** Describes each event, by its id. An entry's events come in the order in which they happened. */
export function describeEvents(
  { events, records, rule }: Foldable,
  purged: ReadonlySet<string>,
): Map<string, Draft> {
  const drafts = new Map<string, Draft>()
  const recordsByKey = groupBy(records ?? [], ({ key }) => [key])
  const byKey = groupBy(distinctEvents(events), (event) => (keysOf(event).length > 0 ? keysOf(event) : ['']))
  for (const [key, own] of byKey) {
    const history = buildHistory(key, own, records && (recordsByKey.get(key) ?? []), rule, purged)
    const { contentSeenBy } = computeOutcome(history)
    const rejected = new Map(history.rejected.map(({ event, why }) => [event.id, why]))
    for (const event of history.causality.ordered) {
      // A supersede is in two histories, and is listed in that of the entry it retires.
      if (BOOKKEEPING.includes(event.type) || (keysOf(event)[0] ?? '') !== key) continue
      const uncounted = key === '' ? undefined : rejected.get(event.id)
      const draft = describeEvent(withoutRedacted(event, purged), contentSeenBy)
      drafts.set(event.id, { key, ...draft, ...(uncounted && { uncounted }) })
    }
  }
  return drafts
}

/**
 * Describes what another program did to its own record, for which there is no event: it wrote the entry, or gave it
 * a wording that neither `before` nor any of the `listed` changes has.
 */
export function describeRecord(entry: Entry, before: Entry | undefined, listed: readonly Draft[]): Draft[] {
  const { key, createdAt, updatedAt } = entry
  if (entry.status === 'removed' || entry.deletedOutside) return []
  const content = pickContent(entry)
  const wordings = listed.flatMap((draft) => {
    const isOwn = draft.replacement === undefined ? draft.key === key : draft.replacement === key
    return isOwn && draft.new && draft.change !== 'proposed' ? [draft.new] : []
  })
  const known = [...(before ? [{ ...pickContent(before) }] : []), ...wordings]
  const last = known.at(-1)
  if (!last) return [{ key, change: 'added', by: pickVoice(entry), at: createdAt, new: { ...content } }]
  const serialise = ({ text, topics }: Record<string, unknown>): string => JSON.stringify([text, topics])
  // A pick or an open conflict may show any earlier wording.
  const isPicked =
    entry.conflict !== null || listed.some((draft) => draft.key === key && draft.change === 'resolved')
  const isListed = (isPicked ? known : [last]).some(
    (wording) => serialise(wording) === serialise({ ...content }),
  )
  return isListed
    ? []
    : [{ key, change: 'edited', by: NOBODY, at: updatedAt, old: last, new: { ...content } }]
}

/** Completes a draft. `entries` are the entry as it is and as it was, and `alias` gives the id that people see for a key. */
export function finishDraft(
  { key: _, ...draft }: Draft,
  entries: readonly Entry[],
  alias: (key: string) => string,
): MemoryChange {
  const { change, by, replacement, was, ...rest } = draft
  const affectsPerson =
    entries.length === 0 || entries.some(isOwnedByPerson) || (was && was.by.agent === undefined)
  const linked = (content: Record<string, unknown>): Record<string, unknown> =>
    Array.isArray(content.related) && change !== 'altered'
      ? { ...content, related: content.related.map(alias) }
      : content
  // A store's rule can count a supersede as a mere contest.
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

/** As `memory.get`, but also finds removed entries, which only a listing shows. */
async function findEntry(memory: Memory, id: string, kb: string | undefined): Promise<Entry> {
  try {
    return (await memory.get({ id, kb })).entry
  } catch (error) {
    if (!(error instanceof MootError) || error.code !== 'NOT_FOUND') throw error
    const removed = await listAll({ list: (page) => memory.list({ ...page, kb }) }, { status: ['removed'] })
    const [entry, another] = removed.filter(({ key }) => key === id || key.startsWith(id.toLowerCase()))
    if (!entry) throw error
    if (!another) return entry
    throw new MootError(
      'AMBIGUOUS_ID',
      `The id ${JSON.stringify(id)} fits several removed entries. Give more letters.`,
    )
  }
}

/** Lists the entry with all that it replaces or is replaced by, oldest first. It stops at an entry that is missing. */
async function listReplacements(memory: Memory, entry: Entry): Promise<Entry[]> {
  const visited = new Set([entry.id])
  const follow = async (links: (from: Entry) => (string | null)[]): Promise<Entry[]> => {
    const chain: Entry[] = []
    const ids = links(entry)
    for (const id of ids) {
      if (id === null || visited.has(id)) continue
      visited.add(id)
      const next = await findEntry(memory, id, entry.kb).catch((error: unknown) => {
        if (!isUnknownId(error)) throw error
      })
      if (next) chain.push(next)
      if (next) ids.push(...links(next))
    }
    return chain
  }
  const earlier = await follow(({ supersedes, alsoSupersedes = [] }) => [supersedes, ...alsoSupersedes])
  return [...earlier.reverse(), entry, ...(await follow(({ supersededBy }) => [supersededBy]))]
}

/**
 * `history()` gives events in order, but without the placeholders that order them across a missing event.
 * This links each event after a gap to the one before it, so that they keep that order when they are described.
 */
function linkAcrossGaps(history: readonly MemoryEvent[]): MemoryEvent[] {
  const absent = new Set(absentIds(history))
  return history.map((event, at) => {
    const previous = history[at - 1]
    const followsGap = previous && event.seen.some((id) => absent.has(id))
    return followsGap ? { ...event, seen: [...event.seen, previous.id] } : event
  })
}

/** A foreign record has no event that wrote it, but the first event about it kept its wording. */
function describeOrigin(entry: Entry, history: readonly MemoryEvent[]): Draft[] {
  const first = history.find(({ about }) => about?.key === entry.key)?.about
  const wording = first && { text: first.text, topics: first.topics, related: first.related }
  return describeRecord(
    { ...entry, ...wording, status: 'proposed', deletedOutside: undefined },
    undefined,
    [],
  )
}

export async function describeHistory(
  memory: Memory,
  request: InKb<{ id: string }>,
): Promise<MemoryChange[]> {
  checkRequest(request, ['id', 'kb'])
  const entries = await listReplacements(memory, await findEntry(memory, request.id, request.kb))
  const histories: MemoryEvent[][] = []
  for (const { key, kb } of entries)
    histories.push((await memory.history({ id: key, kb, removed: true })).events)
  // A supersede is in two histories. The earlier copy is kept, since it may have been linked across a gap.
  const linked = histories.toReversed().flatMap(linkAcrossGaps)
  const events = [...new Map(linked.map((event) => [event.id, event])).values()]
  // The store has judged each event by its own rule, and has erased what was purged.
  const uncounted = new Map(
    entries.flatMap((entry) => entry.uncounted.map(({ id, why }) => [id, why] as const)),
  )
  const drafts = [...describeEvents({ events }, new Set())].map(([id, draft]) =>
    uncounted.has(id) ? { ...draft, uncounted: uncounted.get(id) } : draft,
  )
  const byKey = groupBy(drafts, ({ key }) => [key])
  const ids = new Map(entries.map(({ key, id }) => [key, id]))
  const alias = (key: string): string => ids.get(key) ?? shortestAlias(key)

  return entries.flatMap((entry, at) => {
    const history = histories[at] ?? []
    const own = byKey.get(entry.key) ?? []
    const creation = drafts.filter(({ replacement, new: content }) => replacement === entry.key && content)
    const isCreated = creation.length > 0 || own.some(({ change }) => change === 'added')
    const origin = isCreated ? [] : describeOrigin(entry, history)
    // An entry whose key is its own event's id has no record for another program to reword.
    const outsideEdit = history.some(({ id }) => id === entry.key)
      ? []
      : describeRecord(entry, undefined, [...creation, ...origin, ...own.filter((draft) => !draft.uncounted)])
    const all = [...(at === 0 ? creation : []), ...origin, ...own, ...outsideEdit]
    return all.map((draft) => finishDraft(draft, [entry], alias))
  })
}

// Turns events into entries, in three steps for each entry: history.ts finds the events that count, outcome.ts
// settles its decisions, and entry.ts builds it. A line is a set of entries that are linked by replacement.

import type { Entry } from '../model/entry.js'
import { type ForeignRecord, isType, keysOf, type MemoryEvent, replacementKey } from '../model/events.js'
import { digest } from '../model/ids.js'
import { addToGroup, compareText, groupBy } from '../util.js'
import { isGap } from './causality.js'
import { collectAnswers, type Folded, foldEntry, type Lineage } from './entry.js'
import { buildHistory, type CountingRule, recordDigest, redactedKeys } from './history.js'
import { buildOwnState, type OwnState } from './outcome.js'

interface FoldOptions {
  /** The foreign records as they are now. Leave it out for a store that holds none. */
  records?: readonly ForeignRecord[]
  rule?: CountingRule
}

/**
 * Derives entries from events. It is pure: the events' order, repeats and clocks change nothing. Give it whole
 * lines of replacement, since a replacement inherits contests. Entries are returned in key order, removed ones
 * included, and link to each other by key.
 */
export function fold(events: Iterable<MemoryEvent>, { records, rule }: FoldOptions = {}): Entry[] {
  const stored = distinctEvents(events)
  const proposals = stored.filter((event) => isDemoted(event, rule)).concat(findLooping(stored, rule))
  const demoted = new Map(proposals.map((event) => [event.id, event]))
  const distinct = stored.flatMap((event) => (demoted.has(event.id) ? toContest(event) : event))
  // The rule judges a demoted supersede itself, and never sees the two events that stand for it.
  const judged: CountingRule | undefined = rule && ((event) => rule(demoted.get(event.id) ?? event))
  const redacted = redactedKeys(distinct, rule)
  const eventsByKey = groupBy(distinct, keysOf)
  const recordsByKey = groupBy(records ?? [], ({ key }) => [key])

  const states = new Map<string, OwnState>()
  for (const key of [...new Set([...eventsByKey.keys(), ...recordsByKey.keys()])].sort()) {
    const ownRecords = records && (recordsByKey.get(key) ?? [])
    const state = buildOwnState(buildHistory(key, eventsByKey.get(key) ?? [], ownRecords, judged, redacted))
    if (state) states.set(key, state)
  }

  const entries: Entry[] = []
  const adoptions = findAdoptions(states)
  for (const line of groupIntoLines(states, adoptions)) {
    const lineage: Lineage = {
      revision: computeRevision(line),
      answers: collectAnswers(line),
      findContent: (key) => states.get(key)?.content,
    }
    const folded = new Map<string | undefined, Folded>()
    for (const state of line) {
      const adopted = (adoptions.get(state.history.key) ?? []).flatMap(
        ({ history }) => folded.get(history.key)?.entry ?? [],
      )
      const result = foldEntry(state, folded.get(state.replaces), adopted, lineage)
      folded.set(state.history.key, result)
      entries.push(result.entry)
    }
  }
  return entries.sort((a, b) => compareText(a.key, b.key))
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

/** Maps each key to the entries that it replaced through a supersede with `by`. */
function findAdoptions(states: ReadonlyMap<string, OwnState>): Map<string, OwnState[]> {
  const adoptions = new Map<string, OwnState[]>()
  for (const state of states.values()) {
    const by = state.outcome.stance.replacedBy?.by
    if (by !== undefined && states.get(by)?.replaces !== state.history.key) addToGroup(adoptions, by, state)
  }
  return adoptions
}

function computeRevision(line: readonly OwnState[]): string {
  const parts = line.flatMap(({ history: { causality, rejected, copies } }) => [
    ...causality.ordered.filter((event) => !isGap(event)).map(({ id }) => id),
    ...rejected.map(({ event }) => `!${event.id}`),
    ...copies.map(recordDigest),
  ])
  return digest(parts.join())
}

/** Whether the store's rule counts a supersede only as a contest. */
function isDemoted(event: MemoryEvent, rule: CountingRule | undefined): boolean {
  const judged = isType(event, 'supersede') ? rule?.(event) : undefined
  return judged?.counts === true && judged.asContest === true
}

/** Turns a supersede that may not retire its entry into a contest, and a write of the replacement. */
function toContest(event: MemoryEvent): MemoryEvent[] {
  if (!isType(event, 'supersede')) return [event]
  const { entry, text, related = [] } = event
  if (event.by !== undefined)
    return [
      { ...event, type: 'contest', reason: 'Another entry should take its place.', replacement: event.by },
    ]
  return [
    { ...event, type: 'contest', reason: text, replacement: event.key ?? event.id },
    { ...event, type: 'write', related: [...new Set([...related, entry])] },
  ]
}

/**
 * Returns each node after all that it leads to. A loop is cut where it is entered. Uses a stack instead of
 * recursion, because a line can be thousands long.
 */
function postOrder<Node>(stack: Node[], next: (node: Node) => readonly Node[]): Node[] {
  const entered = new Set<Node>()
  const finished = new Set<Node>()
  for (let node = stack.at(-1); node !== undefined; node = stack.at(-1)) {
    if (entered.has(node)) {
      stack.pop()
      finished.add(node)
      continue
    }
    entered.add(node)
    for (const other of next(node)) if (!entered.has(other)) stack.push(other)
  }
  return [...finished]
}

/**
 * Returns the supersedes with `by` that form a loop, as when two branches each replace one entry with the other.
 * If they took effect, no entry in the loop would stay live.
 */
function findLooping(events: readonly MemoryEvent[], rule: CountingRule | undefined): MemoryEvent[] {
  const supersedes = events
    .filter((event) => isType(event, 'supersede'))
    .filter((event) => event.by !== event.entry && rule?.(event).counts !== false && !isDemoted(event, rule))
  if (supersedes.every(({ by }) => by === undefined)) return []
  const forward = new Map<string, string[]>()
  const back = new Map<string, string[]>()
  for (const event of supersedes) {
    addToGroup(forward, event.entry, replacementKey(event))
    addToGroup(back, replacementKey(event), event.entry)
  }
  // Kosaraju's algorithm: keys that lead to each other get the same root.
  const roots = new Map<string, string>()
  for (const root of postOrder([...forward.keys()], (key) => forward.get(key) ?? []).reverse()) {
    const reached = [root]
    for (const key of reached) {
      if (roots.has(key)) continue
      roots.set(key, root)
      for (const before of back.get(key) ?? []) reached.push(before)
    }
  }
  return supersedes.filter(({ entry, by }) => by !== undefined && roots.get(entry) === roots.get(by))
}

/** Groups entries, given in key order, into lines. Each entry comes after those that it replaces. */
function groupIntoLines(
  states: ReadonlyMap<string, OwnState>,
  adoptions: ReadonlyMap<string, readonly OwnState[]>,
): OwnState[][] {
  const links = new Map<OwnState, OwnState[]>()
  function link(state: OwnState, key: string | undefined): void {
    const other = key === undefined ? undefined : states.get(key)
    if (!other) return
    addToGroup(links, state, other)
    addToGroup(links, other, state)
  }
  for (const state of states.values()) {
    link(state, state.replaces)
    for (const event of state.history.counted) if (isType(event, 'supersede')) link(state, event.by)
  }
  const predecessors = ({ replaces, history }: OwnState): OwnState[] => {
    const parent = replaces === undefined ? undefined : states.get(replaces)
    return [...(parent ? [parent] : []), ...(adoptions.get(history.key) ?? [])]
  }

  const placed = new Set<OwnState>()
  const lines: OwnState[][] = []
  for (const first of states.values()) {
    if (!links.has(first)) lines.push([first])
    else if (!placed.has(first)) {
      const line = new Set([first])
      for (const state of line) for (const other of links.get(state) ?? []) line.add(other)
      for (const state of line) placed.add(state)
      lines.push(postOrder([...line].reverse(), predecessors))
    }
  }
  return lines
}

// The second step of the fold: works out where one entry's decisions leave it. Each decision takes a stance (a
// content and a fate). Concurrent stances are reconciled, or else become the sides of a conflict.

import { type Content, pickContent, type StoredContent, sameContent } from '../model/content.js'
import { sameVoice, type Voice } from '../model/entry.js'
import {
  type EditEvent,
  FORMAT_VERSION,
  type ForeignRecord,
  type KnownEvent,
  replacementKey,
  type SupersedeEvent,
} from '../model/events.js'
import { type History, recordDigest } from './history.js'

/** From the strongest to the weakest. A stance can only absorb one whose fate is no stronger. */
const FATES = ['superseded', 'retracted', 'removed', 'accepted', 'live'] as const

/** The state in which one event leaves an entry, as far as its author could see. */
export interface Stance {
  /** The event's id; empty for the entry's starting point. */
  id: string
  event?: KnownEvent
  content: Content
  /** The voices whose edits led to this content. */
  editors: readonly Voice[]
  fate: (typeof FATES)[number]
  replacedBy?: SupersedeEvent
}

export function replacementIn({ replacedBy }: Stance): string | undefined {
  return replacedBy && replacementKey(replacedBy)
}

/** Whether `a`, whose fate is at least as strong, already gives the author of `b` what they wanted. */
function absorbs(a: Stance, b: Stance): boolean {
  if (b.fate === 'superseded') return replacementIn(a) === replacementIn(b)
  if (b.fate === 'retracted' || b.fate === 'removed') return true
  const mayFollow = b.fate === 'accepted' ? ['superseded', 'accepted'] : ['accepted', 'live']
  return mayFollow.includes(a.fate) && sameContent(a.content, b.content)
}

function dropCovered(stances: readonly Stance[], covers: (a: Stance, b: Stance) => boolean): Stance[] {
  const kept: Stance[] = []
  for (const stance of stances.toSorted((a, b) => FATES.indexOf(a.fate) - FATES.indexOf(b.fate))) {
    if (!kept.some((stronger) => covers(stronger, stance))) kept.push(stance)
  }
  return stances.filter((stance) => kept.includes(stance))
}

/** Returns the one concurrent stance that satisfies every author, or else the sides to pick from. */
function reconcile(stances: readonly Stance[]): Stance[] {
  const unabsorbed = dropCovered(stances, absorbs)
  if (unabsorbed.length < 2) return unabsorbed
  // A side that would absorb another may lose the pick, so only duplicates are dropped.
  return dropCovered(stances, (a, b) => a.fate === b.fate && absorbs(a, b))
}

/** What an entry's edits, removals, resolutions and replacements add up to. */
export interface Outcome {
  /** The stance that holds. With `rivals`, it is the last wording that they all started from. */
  stance: Stance
  /** Two or more stances that disagree, or none. */
  rivals: Stance[]
  /** The stances that no other had seen, absorbed ones too. */
  latest: readonly Stance[]
  /** The content as the author of an event saw it. */
  contentSeenBy(event: KnownEvent): Content
}

function withRecord(content: Content, record: ForeignRecord | null | undefined): Content {
  if (!record) return content
  const { topics, text, related, kind = content.kind, scope = content.scope } = record
  return pickContent({ ...content, topics, text, related, kind, scope })
}

/** A pin is no part of a stance, so that pinning an entry conflicts with nothing. */
function pickWording(source: StoredContent): Content {
  return pickContent({ ...source, pinned: undefined })
}

/** Whether an event pins or unpins an existing entry. An edit that does not mention the pin leaves it as it is. */
export function readPin(event: KnownEvent): boolean | undefined {
  const { type, pinned } = event as { type: string; pinned?: unknown }
  return (type === 'edit' || type === 'evidence') && typeof pinned === 'boolean' ? pinned : undefined
}

/** `pins` are the events that pin or unpin, in order. */
function withPin(content: Content, { creation }: History, pins: readonly KnownEvent[]): Content {
  const last = pins.at(-1)
  return (last ? readPin(last) : creation?.pinned) === true ? { ...content, pinned: true } : content
}

function listPins({ counted }: History): KnownEvent[] {
  return counted.filter((event) => readPin(event) !== undefined)
}

function initialStance({ creation, counted }: History): Stance {
  const content = creation
    ? pickWording(creation)
    : withRecord(pickContent({ topics: [], text: '' }), counted.find((event) => event.about)?.about)
  return { id: '', content, editors: [], fate: 'live' }
}

export function computeOutcome(history: History): Outcome {
  const { causality } = history
  const start = initialStance(history)
  const stances = new Map<string, Stance>()
  /** For each event, the latest stances that its author had seen. */
  const seenBy = new Map<string, readonly Stance[]>()
  const shown = new Map<readonly Stance[], Stance>()
  const counted = new Map(history.counted.map((event) => [event.id, event]))

  /** Walks back from stances that disagree to the last one that all of their authors had seen. */
  function lastAgreed(latest: readonly Stance[]): Stance {
    let sides = reconcile(latest)
    while (sides.length > 1) {
      const common = [...stances.values()].filter((each) => sides.every((side) => causality.saw(side, each)))
      sides = reconcile(causality.latest(common))
    }
    return sides[0] ?? start
  }

  function wordingSeenBy(event: KnownEvent): Pick<Stance, 'content' | 'editors'> {
    const latest = seenBy.get(event.id) ?? []
    const stance = shown.get(latest) ?? lastAgreed(latest)
    shown.set(latest, stance)
    return { content: withRecord(stance.content, event.about), editors: stance.editors }
  }

  const pins = listPins(history)
  function contentSeenBy(event: KnownEvent): Content {
    const seen = pins.filter((pin) => pin !== event && causality.saw(event, pin))
    return withPin(wordingSeenBy(event).content, history, seen)
  }

  /** A proposal that was taken was written by its agent, so that agent is an editor too. */
  function editorsAfter(edit: EditEvent): Voice[] {
    const editors = [...wordingSeenBy(edit).editors]
    for (const voice of [counted.get(edit.takes ?? ''), edit])
      if (voice && !editors.some((editor) => sameVoice(editor, voice))) editors.push(voice)
    return editors
  }

  function stanceAfter(event: KnownEvent): Omit<Stance, 'id' | 'event'> | undefined {
    switch (event.type) {
      case 'edit': {
        const seen = seenBy.get(event.id) ?? []
        const staysAccepted = event.upkeep && seen.length > 0 && seen.every(({ fate }) => fate === 'accepted')
        return {
          content: pickWording(event),
          editors: editorsAfter(event),
          fate: staysAccepted ? 'accepted' : 'live',
        }
      }
      case 'remove':
        return { ...wordingSeenBy(event), fate: 'removed' }
      case 'supersede':
        return { ...wordingSeenBy(event), fate: 'superseded', replacedBy: event }
      case 'resolve': {
        if (event.verdict === 'decline') return undefined
        const picked = stances.get(event.pick ?? '')
        if (picked && picked.fate !== 'live') return picked
        const wording = picked
          ? { content: withRecord(picked.content, event.about), editors: picked.editors }
          : wordingSeenBy(event)
        if (event.verdict === undefined) return { ...wording, fate: 'live' }
        return { ...wording, fate: event.verdict === 'accept' ? 'accepted' : 'retracted' }
      }
      default:
        return undefined
    }
  }

  function latestAfter(id: string): readonly Stance[] {
    const stance = stances.get(id)
    return stance ? [stance] : (seenBy.get(id) ?? [])
  }

  /** Replaces each stance that was missing when the event `id` was made with those before it. */
  function visibleTo(id: string, latest: readonly Stance[]): readonly Stance[] {
    const saw = (stance: Stance): boolean => causality.saw({ id }, stance)
    if (latest.every(saw)) return latest
    const earlier = latest.flatMap((each) => (saw(each) ? each : visibleTo(id, seenBy.get(each.id) ?? [])))
    return causality.latest([...new Set(earlier)])
  }

  for (const { id } of causality.ordered) {
    const [first = [], ...others] = causality
      .parents(id)
      .map(latestAfter)
      .filter((each) => each.length > 0)
    // Consecutive events that decide nothing share one list, so its content is worked out once.
    const linked = others.length > 0 ? causality.latest([...new Set(first.concat(...others))]) : first
    seenBy.set(id, visibleTo(id, linked))
    const event = counted.get(id)
    const stance = event && stanceAfter(event)
    if (stance) stances.set(id, { ...stance, id, event })
  }

  const latest = causality.latest([...stances.values()])
  const sides = reconcile(latest)
  if (sides.length < 2) return { stance: sides[0] ?? start, rivals: [], latest, contentSeenBy }
  return { stance: undecided(lastAgreed(latest)), rivals: sides, latest, contentSeenBy }
}

/** The stance of an entry in conflict: live, with the content that all sides started from. */
function undecided({ content, editors }: Stance): Stance {
  return { id: '', content, editors, fate: 'live' }
}

function asEdit(copy: ForeignRecord, author: string, base: Content): Stance {
  const id = recordDigest(copy)
  const content = withRecord(base, copy)
  const act = { id, at: copy.updatedAt, author }
  const event = { v: FORMAT_VERSION, type: 'edit' as const, ...act, entry: copy.key, seen: [], ...content }
  return { id, event, content, editors: [], fate: 'live' }
}

/**
 * Adds a side for each wording that only the foreign record holds, so that no pick overwrites it unseen. Such
 * wordings come from a text merge that left several copies, or from an outside edit during a conflict.
 */
function withCopies(outcome: Outcome, { copies, displayAuthor }: History): Outcome {
  const { stance, rivals } = outcome
  if (rivals.length + copies.length < 2) return outcome
  if (stance.fate === 'superseded' || stance.fate === 'retracted') return outcome
  // Until a side is picked, the record holds the wording that all sides started from.
  const [only] = copies.length === 1 ? copies : []
  if (only && sameContent(stance.content, withRecord(stance.content, only))) return outcome
  const unlisted = copies.filter(
    (copy) => !rivals.some(({ content }) => sameContent(content, withRecord(content, copy))),
  )
  const sides = [...rivals, ...unlisted.map((copy) => asEdit(copy, displayAuthor(copy), stance.content))]
  return sides.length < 2 ? outcome : { ...outcome, stance: undecided(stance), rivals: sides }
}

/** What an entry's own events say, before its predecessors and replacements are taken into account. */
export interface OwnState {
  history: History
  outcome: Outcome
  content: Content
  origin: Voice & { at: string }
  /** The key of the entry that this one was written to replace. */
  replaces?: string
}

/** Returns the foreign record as last seen by an event that is later than every stance. */
function recordSeenSince({ counted, causality }: History, { latest }: Outcome): ForeignRecord | undefined {
  return counted.findLast((event) => event.about && latest.every((stance) => causality.saw(event, stance)))
    ?.about
}

/** Returns undefined if the history does not say what the entry is, because its write is lost or does not count. */
export function buildOwnState(history: History): OwnState | undefined {
  const { creation, counted, record, redacted } = history
  const lastKnown = record ?? counted.findLast((event) => event.about)?.about
  const origin =
    creation ??
    (lastKnown && { author: history.displayAuthor(lastKnown), at: lastKnown.createdAt }) ??
    (redacted ? counted[0] : undefined)
  if (!origin) return undefined

  const outcome = withCopies(computeOutcome(history), history)
  const wording = withRecord(outcome.stance.content, record ?? recordSeenSince(history, outcome))
  return {
    history,
    outcome,
    content: withPin(wording, history, listPins(history)),
    origin,
    replaces: creation?.type === 'supersede' ? creation.entry : undefined,
  }
}

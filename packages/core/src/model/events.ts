// Events are what a store keeps. They never change, except that a purge erases their text.

import { MootError, quoted } from '../errors.js'
import { isObject, sortedJson } from '../util.js'
import type { StoredContent } from './content.js'
import type { Evidence, Proposal, Verdict, Voice } from './entry.js'

/** The `v` of the events that this release writes, and the highest that it reads. */
export const FORMAT_VERSION = 1

/** A note that lives in another program's format and may change outside our control. */
export interface ForeignRecord {
  key: string
  topics: string[]
  text: string
  related: string[]
  kind?: string
  scope?: string[]
  /** For a commit's message: the commit's hash. */
  commit?: string
  author?: string
  createdAt: string
  updatedAt: string
}

interface Envelope extends Voice {
  v: number
  /** Globally unique. */
  id: string
  at: string
  /** The latest events of the same entry that the author had seen. */
  seen: string[]
  /**
   * The type, by id, of each event in `seen` and of the earlier decisions. It preserves their order when git
   * removes an event from between them.
   */
  past?: Record<string, string>
  /** The foreign record as the author saw it, so that the event outlives an outside change. */
  about?: ForeignRecord
}

interface AboutEntry extends Envelope {
  /** The key of the entry. */
  entry: string
  /** The id of the proposal that this change carries out. */
  takes?: string
  note?: string
}

interface Creation extends StoredContent {
  /** The id of the foreign record that holds the new entry. Without one, its key is the event's id. */
  key?: string
  evidence?: Evidence[]
  /** Set on the copy of a commit's message that other events are about. */
  commit?: string
}

export interface WriteEvent extends Envelope, Creation {
  type: 'write'
}

/** Carries the whole new content, so that it can be read without the events before it. */
export interface EditEvent extends AboutEntry, StoredContent {
  type: 'edit'
  /** Marks an import's edit that leaves the meaning alone, as when a typo is mended. Supports and an acceptance stay. */
  upkeep?: boolean
}

interface RemoveEvent extends AboutEntry {
  type: 'remove'
}

interface RedactEvent extends AboutEntry {
  type: 'redact'
}

interface SupportEvent extends AboutEntry {
  type: 'support'
  evidence?: Evidence[]
}

export interface ContestEvent extends AboutEntry {
  type: 'contest'
  reason: string
  /** Set by the fold, on a supersede that counts only as a contest. */
  replacement?: string
  /** The change that an agent asked for. The proposed text is `reason`. */
  proposal?: { action: Proposal['action']; content?: Omit<StoredContent, 'text'> }
  evidence?: Evidence[]
}

interface EvidenceEvent extends AboutEntry {
  type: 'evidence'
  evidence: Evidence[]
  /** Marks upkeep, which leaves the meaning alone and is legal in any status. */
  upkeep?: boolean
  /** The ref of the evidence that this re-anchors. */
  replaces?: string
  /** Pins or unpins the entry. */
  pinned?: boolean
}

/** Retires `entry` and creates its replacement, in one event. */
export interface SupersedeEvent extends AboutEntry, Creation {
  type: 'supersede'
  answers?: string[]
  /** The key of a replacement that already exists. The event then creates nothing, and its content is blank. */
  by?: string
}

interface ResolveEvent extends AboutEntry {
  type: 'resolve'
  /** `decline` only answers a proposal, and leaves the entry's standing as it was. */
  verdict?: Verdict | 'decline'
  pick?: string
  answers?: string[]
}

export type KnownEvent =
  | WriteEvent
  | EditEvent
  | RemoveEvent
  | RedactEvent
  | SupportEvent
  | ContestEvent
  | EvidenceEvent
  | SupersedeEvent
  | ResolveEvent

/** An event from a later release, or of one store's own. It is kept, and changes no entry. */
interface UnknownEvent extends Envelope {
  type: string
  entry?: string
}

/** Immutable JSON. A store must give back every field, also those that it does not know. */
export type MemoryEvent = KnownEvent | UnknownEvent

type EventOfType<Type extends KnownEvent['type']> = Extract<KnownEvent, { type: Type }>

const KNOWN_TYPES: ReadonlySet<string> = new Set<KnownEvent['type']>([
  'write',
  'edit',
  'remove',
  'redact',
  'support',
  'contest',
  'evidence',
  'supersede',
  'resolve',
])

export function isKnown(event: MemoryEvent): event is KnownEvent {
  return KNOWN_TYPES.has(event.type)
}

export function isType<Type extends KnownEvent['type']>(
  event: MemoryEvent,
  type: Type,
): event is EventOfType<Type> {
  return event.type === type
}

export const DECISION_TYPES: readonly string[] = ['edit', 'remove', 'supersede', 'resolve']

/** A decision is an event that sets an existing entry's content or status. */
export function isDecision(event: MemoryEvent): boolean {
  return isType(event, 'resolve') ? event.verdict !== 'decline' : DECISION_TYPES.includes(event.type)
}

/** The key of the entry that an event creates, if it creates one. */
export function createdKey(event: MemoryEvent): string | undefined {
  const creates = isType(event, 'write') || (isType(event, 'supersede') && event.by === undefined)
  return creates ? (event.key ?? event.id) : undefined
}

/** The key of the entry that takes the place of the one that is superseded. */
export function replacementKey({ by, key, id }: SupersedeEvent): string {
  return by ?? key ?? id
}

/** Returns the keys of the entries that this event belongs to: two for a supersede, otherwise one or none. */
export function keysOf(event: MemoryEvent): string[] {
  const created = isType(event, 'supersede') ? replacementKey(event) : createdKey(event)
  const target = isType(event, 'write') ? undefined : event.entry
  const keys = created === undefined ? [] : [created]
  return target === undefined || target === created ? keys : [target, ...keys]
}

/** The fields that a purge keeps. They say who did what, and hold no text about the entry. */
const STRUCTURE: ReadonlySet<string> = new Set([
  ...['v', 'type', 'id', 'entry', 'key', 'at', 'author', 'agent', 'seen', 'past'],
  ...['verdict', 'pick', 'answers', 'takes', 'upkeep', 'by'],
])

const BLANKS: ReadonlyMap<string, object> = new Map([
  ['write', { topics: [], text: '' }],
  ['edit', { topics: [], text: '' }],
  ['supersede', { topics: [], text: '' }],
  ['contest', { reason: '' }],
  ['evidence', { evidence: [] }],
])

/**
 * Returns the event without anything written in or about the entry `key`. Text, topics, reasons, notes and
 * evidence all go, since any of them may quote the rest. An event of another entry is returned as it is.
 */
export function eraseFrom(event: MemoryEvent, key: string): MemoryEvent {
  if (!keysOf(event).includes(key)) return event
  // A supersede concerns two entries: `about` is the old one, and the other fields are the replacement.
  const keeps = (field: string): boolean => {
    // With `by`, it holds nothing of the replacement.
    if (!isType(event, 'supersede') || (event.by !== undefined && event.entry === key))
      return STRUCTURE.has(field)
    return replacementKey(event) === key ? STRUCTURE.has(field) || field === 'about' : field !== 'about'
  }
  const kept = Object.fromEntries(Object.entries(event).filter(([field]) => keeps(field)))
  // It must stay a proposal, or the event that took or declined it would no longer answer it.
  if (isType(event, 'contest') && event.proposal) kept.proposal = { action: event.proposal.action }
  const blanks = Object.entries(BLANKS.get(event.type) ?? {}).filter(([field]) => !(field in kept))
  return { ...kept, ...Object.fromEntries(blanks) } as MemoryEvent
}

function erasedForms(event: MemoryEvent): string[] {
  const keys = keysOf(event)
  return [...keys.map((key) => eraseFrom(event, key)), keys.reduce(eraseFrom, event)].map(sortedJson)
}

/** An import derives an event's id from its source, so two clones can make the same event at different times. */
function isImported(event: MemoryEvent): boolean {
  return 'source' in event && isObject(event.source)
}

/** Whether two copies of an event agree, apart from what a purge has erased from either. */
function isSameEvent(a: MemoryEvent, b: MemoryEvent): boolean {
  if (JSON.stringify(a) === JSON.stringify(b)) return true
  if (isImported(a) && isImported(b) && a.type === b.type) return keysOf(a).join() === keysOf(b).join()
  const [first, second] = [sortedJson(a), sortedJson(b)]
  if (first === second) return true
  const [ofFirst, ofSecond] = [erasedForms(a), erasedForms(b)]
  if (ofFirst.includes(second) || ofSecond.includes(first)) return true
  // A supersede belongs to two entries, and each copy may have had a different one purged.
  return ofFirst.includes(first) && ofSecond.includes(second) && ofFirst.at(-1) === ofSecond.at(-1)
}

/** Throws `INVALID_INPUT` unless a loaded event is the one that is already stored under its id. */
export function checkSameEvent(stored: MemoryEvent, loaded: MemoryEvent): void {
  if (isSameEvent(stored, loaded)) return
  throw new MootError(
    'INVALID_INPUT',
    `The event ${quoted(loaded.id)} is already stored with other content. Events never change, so one of the two copies was altered. The stored one was kept.`,
  )
}

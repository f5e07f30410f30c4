import type { Act, Claim, Evidence, Proposal, Verdict, Voice } from './entry.js'

/** The `v` of the events that this release writes, and the highest that it reads. */
export const FORMAT_VERSION = 1

/** A note that lives in another program's format and may change outside our control. */
export interface ForeignRecord {
  key: string
  topics: string[]
  text: string
  related: string[]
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
   * The type, by id, of each event in `seen` and of the earlier ones that decided the entry's wording or standing.
   * It keeps their order when git takes an event out from between them.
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

/** Content as it is stored: a field at its default is left out. */
export interface StoredContent {
  topics: string[]
  text: string
  kind?: string
  related?: string[]
  confidence?: number
  claim?: Claim
}

interface Creation extends StoredContent {
  /** The id of the foreign record that holds the new entry. Without one, its key is the event's id. */
  key?: string
  evidence?: Evidence[]
}

export interface WriteEvent extends Envelope, Creation {
  type: 'write'
}

/** Carries the whole new content, so that it can be read without the events before it. */
export interface EditEvent extends AboutEntry, StoredContent {
  type: 'edit'
}

export interface RemoveEvent extends AboutEntry {
  type: 'remove'
}

export interface RedactEvent extends AboutEntry {
  type: 'redact'
}

export interface SupportEvent extends AboutEntry {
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

export interface EvidenceEvent extends AboutEntry {
  type: 'evidence'
  evidence: Evidence[]
  /** Marks upkeep, which leaves the meaning alone and is legal in any status. */
  upkeep?: boolean
  /** The ref of the evidence that this re-anchors. */
  replaces?: string
}

/** Retires `entry` and creates its replacement, in one event. */
export interface SupersedeEvent extends AboutEntry, Creation {
  type: 'supersede'
  answers?: string[]
  /** The key of a replacement that has a creation of its own. The event then creates nothing, and its content is blank. */
  by?: string
}

export interface ResolveEvent extends AboutEntry {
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

/** From a later release or from one store. It is kept, and changes no entry. */
export interface UnknownEvent extends Envelope {
  type: string
  entry?: string
}

/** Immutable JSON. A store must give back every field, also those that it does not know. */
export type MemoryEvent = KnownEvent | UnknownEvent

export type EventOf<Type extends KnownEvent['type']> = Extract<KnownEvent, { type: Type }>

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
): event is EventOf<Type> {
  return event.type === type
}

export const DECISION_TYPES: readonly string[] = ['edit', 'remove', 'supersede', 'resolve']

/** Whether an event sets an existing entry's wording or standing. */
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

/** The keys of the entries whose history holds this event: two for a supersede, else one or none. */
export function keysOf(event: MemoryEvent): string[] {
  const created = isType(event, 'supersede') ? replacementKey(event) : createdKey(event)
  const target = isType(event, 'write') ? undefined : event.entry
  const keys = created === undefined ? [] : [created]
  return target === undefined || target === created ? keys : [target, ...keys]
}

export function actOf({ id, author, agent, at }: Act): Act {
  return agent === undefined ? { id, author, at } : { id, author, agent, at }
}

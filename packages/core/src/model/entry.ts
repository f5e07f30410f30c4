// An entry, as callers see it. Entries are never stored: `fold` derives them from events.

import type { Content } from './content.js'

/** Every status, in the order of the lifecycle. */
export const STATUSES = [
  'proposed',
  'supported',
  'contested',
  'accepted',
  'retracted',
  'superseded',
  'removed',
] as const

/** `removed` is seen only in the reply to `remove`, or by asking `list` for it. */
export type Status = (typeof STATUSES)[number]

/** What reads return unless they are asked for more. */
export const LIVE_STATUSES: readonly Status[] = ['proposed', 'supported', 'contested', 'accepted']

export const UNREMOVED_STATUSES: readonly Status[] = STATUSES.filter((status) => status !== 'removed')

export const UNKNOWN_AUTHOR = 'unknown'

export type Verdict = 'accept' | 'retract'

/** An author, or an agent acting for one. Each pair of author and agent is a separate voice. */
export interface Voice {
  author: string
  agent?: string
}

/** Names who makes a change, in place of the author or agent that the store was opened with. */
export type Attribution = Partial<Voice>

/** Who made an event and when, as an entry shows it. */
export interface Act extends Voice {
  /** The event's id. */
  id: string
  /** The time on the author's clock. It is only shown, and never orders events. */
  at: string
}

/** `moved` is the same code on other lines or in a renamed file; `stale` has changed; `missing` has no file. */
export type Freshness = 'fresh' | 'moved' | 'stale' | 'missing'

/** A path, `path:10-20`, a commit, a URL or free text. Further fields are kept as given. */
export interface Evidence {
  ref: string
  /** The SHA-256 of the cited material, in hex. */
  sha256?: string
  /** Whether the material still has that hash. Set on reading, by a store that has the material at hand. */
  material?: 'matches' | 'differs'
  /** Opaque hashes of the cited code, by which it is found again. */
  fingerprint?: string
  /** The current state of the cited code. Set on reading, for evidence with a fingerprint, and never stored. */
  freshness?: Freshness
  /** The ref of the code's new place. Set on reading, with `moved`. */
  movedTo?: string
  [field: string]: unknown
}

export interface Support extends Act {
  note?: string
  evidence: Evidence[]
}

export const PROPOSED_ACTIONS = ['edit', 'supersede', 'remove', 'retract'] as const

/** A change that an agent asked for, and that waits for a person to take or decline it. */
export interface Proposal {
  action: (typeof PROPOSED_ACTIONS)[number]
  /** What the entry or its replacement would say. */
  content?: Content
}

/** The event that answered a contest. `take` and `decline` answer proposals. */
export interface Answer extends Act {
  type: 'resolve' | 'supersede' | 'take' | 'decline'
  note?: string
}

export interface Contest extends Act {
  reason: string
  evidence: Evidence[]
  /** The entry that it was raised against: this one, or one that this one replaced. */
  on: string
  /** The text that it disputed, when that entry has been reworded since. */
  disputedText?: string
  /** The entry that it proposes instead, when its author may not supersede. `reason` is that entry's text. */
  replacement?: string
  /** Set when it stands for an agent's change. `reason` is then the proposed text, if there is one. */
  proposal?: Proposal
  open: boolean
  answeredBy: Answer | null
}

export interface Resolution extends Act {
  /** Null when it only picked a side and left the entry open to debate. */
  verdict: Verdict | null
  note?: string
  /** The ids of the contests that it answers. */
  answers: string[]
  /** The id of the side that it picked. */
  pick?: string
}

/** One of several concurrent changes that disagree. */
export interface Side extends Act {
  type: 'edit' | 'remove' | 'accept' | 'retract' | 'supersede' | 'contest'
  /** What memory says if this side is picked. */
  content: Content
  /** A contest's reason or a resolution's note. */
  note?: string
  replacement?: string
}

export interface Conflict {
  /** The entry that the sides disagree about: this one, or one that this one would replace. */
  entry: string
  sides: Side[]
}

/** An event that is kept and shown but changes nothing. */
export interface Uncounted extends Act {
  type: string
  why: string
  note?: string
}

/** An event that a later one had seen and that is no longer stored, as after a revert. */
export interface MissingEvent {
  id: string
  /** Absent when nothing records it. */
  type?: string
}

/** A live entry whose claim has the same subject and predicate, and another object. */
export interface Rival extends Voice {
  id: string
  status: Status
  object: string
}

/** An entry with its status, and everything that has been said for and against it. */
export interface Entry extends Content, Voice {
  /** What people see and type. It and all links to entries are short aliases, except from `fold`. */
  id: string
  /** The identity that never changes: the id of the write event, or a foreign record's own id. */
  key: string
  /** The KB that it is from. Set by `Memory`, not by a store. */
  kb?: string
  /** The voices, other than the author's, whose edits led to the current content. Absent if there are none. */
  editedBy?: Voice[]
  evidence: Evidence[]
  status: Status
  /** One for each voice that counts. */
  supports: Support[]
  /** Open and answered, those of replaced entries first. */
  contests: Contest[]
  supersedes: string | null
  /** The further entries that it replaces, as after a merge. Absent if there are none. */
  alsoSupersedes?: string[]
  supersededBy: string | null
  resolution: Resolution | null
  conflict: Conflict | null
  uncounted: Uncounted[]
  /** Absent if there are none. Set by the store, not by `fold`. */
  rivals?: Rival[]
  /** Missing events that may have changed its content or status. Absent if there are none. */
  missing?: MissingEvent[]
  /** Set if its store did not answer and it comes from a copy: the time when that was last up to date. */
  asOf?: string
  /** The hash of the commit whose message this is. It tells how things were then, and is shown as history. */
  commit?: string
  /** Set when another program deleted the foreign record, and only its events remain. */
  deletedOutside?: true
  createdAt: string
  updatedAt: string
  /** Opaque. Changes with every change to this entry, or to an entry that it replaces or is replaced by. */
  revision: string
}

/**
 * Returns the contests that every view must show in full: those that are open, or that only a replacement
 * answered.
 */
export function dissentOf(entry: Pick<Entry, 'contests'>): Contest[] {
  return entry.contests.filter((contest) => !contest.answeredBy || contest.answeredBy.type === 'supersede')
}

export function sameVoice(a: Voice, b: Voice): boolean {
  return a.author === b.author && a.agent === b.agent
}

/** Copies the author and the agent, and leaves `agent` out if there is none. */
export function pickVoice({ author, agent }: Voice): Voice {
  return agent === undefined ? { author } : { author, agent }
}

export function pickAct({ id, author, agent, at }: Act): Act {
  return agent === undefined ? { id, author, at } : { id, author, agent, at }
}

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

export const UNKNOWN_AUTHOR = 'unknown'

export type Verdict = 'accept' | 'retract'

/** Who speaks: an author, or an agent acting for one. Each pair is a voice of its own. */
export interface Voice {
  author: string
  agent?: string
}

/** One event, as an entry shows it. */
export interface Act extends Voice {
  /** The event's id. */
  id: string
  /** The author's clock. It is shown, and decides nothing. */
  at: string
}

export interface Claim {
  subject: string
  predicate: string
  object: string
}

/** `moved` is the same code on other lines or in a renamed file; `stale` has changed; `missing` has no file. */
export type Freshness = 'fresh' | 'moved' | 'stale' | 'missing'

/** A path, `path:10-20`, a commit, a URL or free text. Further fields are kept as given. */
export interface Evidence {
  ref: string
  /** The SHA-256 of the material, in hex: a commitment to what was cited. */
  sha256?: string
  /** Whether the material still has that hash. Set on reading, by a store that has the material at hand. */
  material?: 'matches' | 'differs'
  /** Opaque hashes of the cited code, by which it is found again. */
  fingerprint?: string
  /** How the cited code stands now. Set on reading, for evidence with a fingerprint, and never stored. */
  freshness?: Freshness
  /** The ref of the code's new place. Set on reading, with `moved`. */
  movedTo?: string
  [field: string]: unknown
}

/** What an entry says: the part that an edit replaces. */
export interface Content {
  topics: string[]
  text: string
  kind: string
  related: string[]
  /** 0 to 100. */
  confidence?: number
  claim?: Claim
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

/** One of several changes that were made without sight of each other. */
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

export interface Rival extends Voice {
  id: string
  status: Status
  object: string
}

/** Derived from events by `fold`; never stored as the truth. */
export interface Entry extends Content, Voice {
  /** What people see and type. It and all links to entries are short aliases, except from `fold`. */
  id: string
  /** The identity that never changes: the id of the write event, or a foreign record's own id. */
  key: string
  /** The KB that it is from. Set by `Memory`, not by a store. */
  kb?: string
  /** Every voice but the author's that has had a part in its present content. Absent when there is none. */
  editedBy?: Voice[]
  evidence: Evidence[]
  status: Status
  /** One for each voice that counts. */
  supports: Support[]
  /** Open and answered, those of replaced entries first. */
  contests: Contest[]
  supersedes: string | null
  supersededBy: string | null
  resolution: Resolution | null
  conflict: Conflict | null
  uncounted: Uncounted[]
  /** Live claims with the same subject and predicate and another object, if any. Not set by `fold`. */
  rivals?: Rival[]
  /** Missing events that may have changed its wording or standing. Absent when there is none. */
  missing?: MissingEvent[]
  /** Set when another program deleted the record and only events keep it in view. */
  deletedOutside?: true
  createdAt: string
  updatedAt: string
  /** Opaque. Changes with every change to this entry or to its line of replacements. */
  revision: string
}

/** The contests that any view of an entry must spell out: those that are open, or that only a replacement answered. */
export function dissentOf(entry: Pick<Entry, 'contests'>): Contest[] {
  return entry.contests.filter((contest) => !contest.answeredBy || contest.answeredBy.type === 'supersede')
}

/** The contests that have been ruled on, the latest first. Every view gives them a line. */
export function answeredContests({ contests }: Pick<Entry, 'contests'>): Contest[] {
  return contests.filter(({ answeredBy }) => answeredBy && answeredBy.type !== 'supersede').reverse()
}

export function sameVoice(a: Voice, b: Voice): boolean {
  return a.author === b.author && a.agent === b.agent
}

export function contentOf({ topics, text, kind, related, confidence, claim }: Content): Content {
  const content: Content = { topics, text, kind, related }
  if (confidence !== undefined) content.confidence = confidence
  if (claim) content.claim = claim
  return content
}

/** The fields of `content`, other than its text, in which any of `others` differs, as lines such as `kind: "note"`. */
export function differingFields(content: Content, others: readonly Content[]): string[] {
  return (['topics', 'kind', 'confidence', 'claim', 'related'] as const)
    .filter((field) =>
      others.some((other) => JSON.stringify(other[field]) !== JSON.stringify(content[field])),
    )
    .map((field) => `${field}: ${JSON.stringify(content[field]) ?? 'none'}`)
}

export function sameContent(a: Content, b: Content): boolean {
  const flat = ({ topics, text, kind, related, confidence, claim }: Content): string =>
    JSON.stringify([topics, text, kind, related, confidence, claim?.subject, claim?.predicate, claim?.object])
  return flat(a) === flat(b)
}

/** Copies the author and the agent, and leaves `agent` out if there is none. */
export function pickVoice({ author, agent }: Voice): Voice {
  return agent === undefined ? { author } : { author, agent }
}

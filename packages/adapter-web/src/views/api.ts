// What the page asks and is told. The server answers over HTTP; a static site answers in the browser.
import type {
  Across,
  Approval,
  Capabilities,
  EditRequest,
  Entry,
  ErrorCode,
  KbStatus,
  Status,
  Unanswered,
  ValueCount,
  Voice,
} from '@mootbook/core'
import type { InboxCounts, LookAlike, PlaceCount, WaitReason } from '@mootbook/core/driver'
import type { Notice, Replacements, View } from '@mootbook/core/view'

/** Names one entry. `id` may be an alias, but a link that must last uses the key. */
export interface Address {
  kb: string
  id: string
}

/** An entry in a list or a graph: its text cut short, and its dissent still attached. */
export interface Card
  extends Voice,
    Pick<
      View,
      | 'id'
      | 'key'
      | 'status'
      | 'commit'
      | 'kind'
      | 'topics'
      | 'createdAt'
      | 'editedBy'
      | 'supersedes'
      | 'alsoSupersedes'
      | 'supersededBy'
    > {
  kb: string
  snippet: string
  /** The stretches of `snippet` that match the query. */
  marks: { start: number; end: number }[]
  supports: number
  notices: Notice[]
  /** The notices in a few words, for a node of the graph. */
  flags: string
}

export type Cards = Across<{
  cards: Card[]
  /** Null on the last page. A page that is not the last may be empty. */
  cursor: string | null
  relaxed?: true
  widened?: { word: string; to: string[] }[]
}>

export interface Filters {
  q?: string
  topic?: string
  kind?: string
  author?: string
  /** One status, or `all`. By default, those that are live. */
  status?: Status | 'all'
  kb?: string
  /** A file or folder, from the project's root. */
  file?: string
}

export interface Overview {
  name: string
  /** The KB that a new entry goes to. */
  home: string
  /** A KB that is off, or cannot be opened, has no `can`. */
  kbs: (KbStatus & { can?: Capabilities })[]
  /** Whose name the page acts under. */
  voice?: Voice
  /** For a static site: when it was written. */
  writtenAt?: string
}

/** The entries that wait for one reason: all of them counted, and the newest shown. */
export interface InboxPart {
  reason: WaitReason
  count: number
  cards: Card[]
}

/** An entry that is like the open one. */
export interface Alike {
  why: LookAlike['why']
  entry: Entry
}

export interface TreeRow extends PlaceCount {
  path: string
  isFolder: boolean
  /** Memory names it, and the repository does not have it. */
  isGone: boolean
  /** For an open folder: how many of its items are left out. */
  omitted?: number
}

// The page cannot import the sdk's types, which need Node's. These two name what it reads of them.

/** The sdk's `CodeChange`. */
export interface CodeChange {
  ref: string
  now?: { ref: string; start: number; lines: string[] | null }
  cited?: CodeChange['now'] & { commit: string }
}

/** The sdk's `MemoryChange`, with the id of its entry. */
export interface Logged
  extends Partial<
    Record<
      'id' | 'event' | 'at' | 'note' | 'action' | 'replacement' | 'uncounted' | 'commit' | 'remedy',
      string
    >
  > {
  change: string
  by: Voice
  old?: Record<string, unknown>
  new?: Record<string, unknown>
  evidence?: string[]
  was?: { change: string; by: Voice }
}

export interface BranchChanges {
  since: string
  /** How many changes there are of each kind, including those of the entries that are left out. */
  counts: [change: string, count: number][]
  entries: { card: Card | null; isByPerson: boolean; changes: Logged[] }[]
  hasMore: boolean
}

export interface Detail extends Replacements<Card> {
  entry: Entry & { kb: string }
  /** An id stands for an entry that is not there. */
  related: (Card | string)[]
  linkedFrom: Card[]
  /** The further entries that it replaces. */
  merged: Card[]
  /** For each stale citation. Empty in a static site, which holds no code. */
  code: CodeChange[]
}

/** An entry, or the subject or object of a claim. A bare entry is drawn small, since the picture says all it does. */
export type GraphNode = { id: string; card: Card; isBare: boolean } | { id: string; term: string }

export interface GraphEdge {
  from: string
  to: string
  type: 'supersedes' | 'related' | 'claim'
  label: string
}

export interface Graph {
  nodes: GraphNode[]
  edges: GraphEdge[]
  /** Whether more links lead out of it. */
  isCut: boolean
  unanswered?: Unanswered[]
}

/** Every field of a request is a string. */
export interface Views {
  overview(request: object): Promise<Overview>
  /** The page asks for this again and again, and reads everything afresh when `stamp` changes. */
  pulse(request: object): Promise<Pick<InboxCounts, 'total' | 'stamp'>>
  choices(
    request: Pick<Filters, 'kb' | 'status'>,
  ): Promise<Record<'topics' | 'kinds' | 'authors', ValueCount[]>>
  entries(request: Filters & { cursor?: string }): Promise<Cards>
  /** The best few hits of each read-only KB, which `entries` leaves out. */
  commits(request: Filters): Promise<{ kb: string; cards: Card[] }[]>
  /** Under the name of a reason: how many of its entries to show. */
  inbox(
    request: { kb?: string } & Partial<Record<WaitReason, string>>,
  ): Promise<Across<{ parts: InboxPart[] }>>
  pairs(request: {
    kb?: string
    limit?: string
  }): Promise<{ pairs: { why: Alike['why']; cards: Card[] }[]; hasMore: boolean }>
  entry(request: Address): Promise<Detail>
  alikes(request: Address): Promise<Alike[]>
  /** What lies within two links of one entry. */
  neighbourhood(request: Address): Promise<Graph>
  /** The links among the first entries that the filters select. */
  graph(request: Filters): Promise<Graph>
  /** The project's root, then its files and folders in order, with every folder down to `file` open. */
  tree(request: Pick<Filters, 'kb' | 'file'>): Promise<Across<{ rows: TreeRow[] }>>
  /** `files` has a path on each line. */
  context(request: { query?: string; files?: string }): Promise<Across<{ text: string; cards: Card[] }>>
  history(request: Address): Promise<Logged[]>
  branch(request: { since?: string; limit?: string }): Promise<BranchChanges>
}

/** What can be done to an entry, in the order of the buttons. */
export const ENTRY_ACTIONS = [
  ...['pick', 'take', 'decline', 'confirm', 'merge', 'accept', 'support', 'contest'],
  ...['edit', 'supersede', 'pin', 'unpin', 'retract', 'remove'],
] as const
export type EntryAction = (typeof ENTRY_ACTIONS)[number]

export type Content = Pick<EditRequest, 'text' | 'topics' | 'kind' | 'scope' | 'until' | 'pinned'>

export interface Change extends Partial<Address> {
  action: EntryAction | 'write' | 'keep' | 'confirm-moved'
  /** Names this attempt. The server answers a repeat with the first one's outcome, and changes nothing. */
  attempt: string
  /** The revision that the person was looking at. */
  revision?: string
  /** For `confirm`: the `stampCode` of the code that they were looking at. */
  code?: string
  /** For `write`, `edit` and `supersede`. */
  content?: Content
  /** A note, a reason, or for `confirm` where the code is now, or what became of it. */
  text?: string
  evidence?: string[]
  /** A side of a conflict, or a proposal. */
  pick?: string
  /** For `confirm`: the citation that `text` is about, and whether its code is gone. */
  replaces?: string
  isGone?: boolean
  /** For `merge`, the entry that stays. For `keep`, the other of the two. */
  other?: string
}

export interface Question {
  id: string
  kb: string
  summary: string
}

export interface Answer {
  id: string
  approval: Approval
}

export interface Done {
  message: string
  /** False if the change was only proposed, does not count, or was not needed. */
  isSaved: boolean
  /** The entry that the change left, or made. */
  entry?: Address
}

/** A change is either done, or waits for an `Answer`. The call `outcome` then says how it ends. */
export type Outcome = Done | { question: Question }

export interface Failure {
  error: { code: ErrorCode; message: string }
}

/** All that a static site holds. */
export interface SiteData {
  name: string
  writtenAt: string
  kbs: { name: string; store: string; entries: Entry[] }[]
}

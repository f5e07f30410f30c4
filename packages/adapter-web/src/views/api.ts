// What the page asks and is told. The server answers over HTTP; a static site answers in the browser.
import type {
  Across,
  Approval,
  Entry,
  ErrorCode,
  Facets,
  KbStatus,
  ResolveRequest,
  Status,
  TopicCount,
  Unanswered,
  Voice,
} from '@mootbook/core'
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
  /** The id of the entry that concurrent changes disagree about. */
  conflict?: string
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
}

export const QUEUE_PARTS = ['conflicts', 'contests', 'citations'] as const
export type QueuePart = (typeof QUEUE_PARTS)[number]

export interface Overview {
  name: string
  kbs: KbStatus[]
  /** For a static site: when it was written. */
  writtenAt?: string
}

type Choices = Across<Facets & { topics: TopicCount[] }>

export interface Detail extends Replacements<Card> {
  entry: Entry & { kb: string }
  /** An id stands for an entry that is not there. */
  related: (Card | string)[]
  linkedFrom: Card[]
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

export interface Views {
  overview(request: object): Promise<Overview>
  choices(request: { kb?: string }): Promise<Choices>
  entries(request: Filters & { cursor?: string }): Promise<Cards>
  queue(request: { part: QueuePart; kb?: string; cursor?: string }): Promise<Cards>
  entry(request: Address): Promise<Detail>
  /** What lies within two links of one entry. */
  neighbourhood(request: Address): Promise<Graph>
  /** The links among the first entries that the filters select. */
  graph(request: Filters): Promise<Graph>
}

export const ACTIONS = ['support', 'contest', 'resolve', 'supersede', 'confirm'] as const
export type Action = (typeof ACTIONS)[number]

export interface Change extends Address {
  action: Action
  /** The revision that the person was looking at. */
  revision: string
  /** A note, a reason, a replacement, or for `confirm` where the code is now. */
  text?: string
  evidence?: string[]
  verdict?: ResolveRequest['verdict']
  pick?: string
  replaces?: string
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

/** A change is either done, or waits for an `Answer`. */
export type Outcome = { card: Card; proposed?: true } | { question: Question }

export interface Failure {
  error: { code: ErrorCode; message: string }
}

/** All that a static site holds. */
export interface SiteData {
  name: string
  writtenAt: string
  kbs: { name: string; store: string; entries: Entry[] }[]
}

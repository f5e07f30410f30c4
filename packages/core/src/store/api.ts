// `MemoryStore`, with its requests and results.

import type { Documents } from '../extensions/documents.js'
import type { Ledger } from '../extensions/signing.js'
import type { Sql } from '../extensions/sql.js'
import type { Claim, OptionalContent } from '../model/content.js'
import type { Attribution, Entry, Evidence, Status, Verdict } from '../model/entry.js'
import type { MemoryEvent } from '../model/events.js'
import type { StoredReason } from '../model/waiting.js'
import type { Awaitable } from '../util.js'
import type { Stored } from './driver.js'
import type { Revisions } from './revisions.js'

/** What a store can do. Ask this, never the store's name. */
export interface Capabilities {
  /** Without it, `edit` rejects with `UNSUPPORTED`. */
  edit: boolean
  /** Without it, `remove` rejects with `UNSUPPORTED`. */
  remove: boolean
  /** Without it, `remove` with `purge` rejects with `UNSUPPORTED`. */
  erase: boolean
  /**
   * With it, racing changes to an entry are stored one after another, each checked against the one before. Without
   * it, both may be stored, and the fold treats them as concurrent.
   */
  conditionalAppend: boolean
  /** `bm25`: by relevance, with stems and topics weighted up. `own`: by the store's engine, in its own way. */
  ranking: 'bm25' | 'own'
  /** The store refuses every change. `Memory` then keeps what is said about its entries in the first KB. */
  readOnly?: boolean
}

export interface StoreOptions {
  /** Who makes the changes that name no author. A function is called only when a change needs it. */
  author?: string | (() => Awaitable<string>)
  /** The agent that acts for the author. */
  agent?: string
  /** The agents that may do what only a person can, by name, or `*` for all. Never take this from a repository. */
  trustedAgents?: readonly string[]
}

export interface Target extends Attribution {
  /** An id, a key, or any unique prefix of one. */
  id: string
  /** Rejects with `CONFLICT` unless the entry is still at this revision. */
  revision?: string
}

type EvidenceInput = readonly (string | Evidence)[]

export interface WriteRequest extends Attribution, OptionalContent {
  topics: readonly string[]
  text: string
  /** `note` by default. */
  kind?: string
  /** Ids of existing entries. */
  related?: readonly string[]
  evidence?: EvidenceInput
}

type ClearableContent = { [Field in keyof OptionalContent]?: OptionalContent[Field] | null }

/** A field that is left out stays as it is, and null clears it. */
export interface EditRequest extends Target, ClearableContent {
  text?: string
  topics?: readonly string[]
  kind?: string
  related?: readonly string[]
}

export interface RemoveRequest extends Attribution {
  ids: readonly string[]
  /** Also erase the text from storage. Legal in any status, and on an entry already removed. */
  purge?: boolean
}

export interface SupportRequest extends Target {
  note?: string
  evidence?: EvidenceInput
}

export interface ContestRequest extends Target {
  reason: string
  evidence?: EvidenceInput
}

export interface EvidenceRequest extends Target {
  evidence: EvidenceInput
  /** Marks upkeep that leaves the meaning alone, such as a link to an ADR. Legal in any status. */
  upkeep?: boolean
  /** The ref of the evidence that this re-anchors. Needs `upkeep`. */
  replaces?: string
}

/** A field that is left out carries over to the replacement. Null clears one, and an empty list clears the evidence. */
export interface SupersedeRequest extends EditRequest {
  text: string
  evidence?: EvidenceInput
}

/** Retires an entry in favour of one that exists, which then shows its contests. Only a person can. */
export interface MergeRequest extends Target {
  /** The id of the live entry that stays. */
  by: string
}

export interface ResolveRequest extends Target {
  /**
   * `take` and `decline` answer an agent's proposal. May be left out with `pick`: the side then takes effect as it
   * was made.
   */
  verdict?: Verdict | 'take' | 'decline'
  note?: string
  /** A unique prefix of the id of a side in `entry.conflict`, or the id of its replacement; or of one of several proposals. */
  pick?: string
}

/** Every condition that is given must hold. */
export interface Filter {
  topic?: string
  kind?: string
  author?: string
  /**
   * A file or folder from the project's root, or a list of which any will do. It selects the entries that govern it,
   * or that cite or govern something in it. What their supports and contests cite counts too.
   */
  file?: string | readonly string[]
  /** The whole text, apart from its spacing. */
  text?: string
  claim?: Partial<Claim>
  /** Only pinned entries. */
  pinned?: boolean
  /** Exactly these statuses, whatever `all` says. */
  status?: readonly Status[]
  /** Retracted and superseded entries too. */
  all?: boolean
}

export interface SearchRequest extends Filter {
  query: string
  /** 20 by default. */
  limit?: number
  /**
   * The files in hand. With this, even if empty, the search is for a task: `query` is a prompt in which operators mean
   * nothing, entries are ranked as `context` ranks them, and each hit has `isRelevant`.
   */
  files?: readonly string[]
  /** Searches for the words as they are: without the embedding model, and without trying a prefix or a typo. */
  wordsOnly?: boolean
  /** How long the caller will wait. The model then gets only part of that, and is left out if it needs more. */
  timeoutMs?: number
}

export interface ListRequest extends Filter {
  /** 20 by default. */
  limit?: number
  /** From the page before. */
  cursor?: string | null
  /** Only entries that list the one with this id as related. Fails like `get`. */
  relatedTo?: string
  /** Only entries whose own evidence has a fingerprint, and so can go stale. */
  citesCode?: boolean
  /** Only entries that cite or govern a file, or have a last day. A commit's message is not among them. */
  anchored?: boolean
  /** Only entries that wait for a person for this reason. */
  waiting?: StoredReason
  /** Only the entries with these keys, in this order and on one page. */
  keys?: readonly string[]
}

export interface CountRequest extends Pick<Filter, 'status' | 'all'> {
  /** For `claim`, a value is a subject, a tab and a predicate. Entries of the kind `relation` are left out of it. */
  by: 'topic' | 'kind' | 'author' | 'waiting' | 'claim'
}

export interface HistoryRequest {
  id: string
  /** Finds a removed or purged entry too. */
  removed?: boolean
}

export interface Hit {
  entry: Entry
  /** Higher is better. Comparable only within one result. */
  score: number
  /** Plain text from `entry`, on one line. */
  snippet: string
  /** The id of the superseded entry that matched, when `entry` answers in its place. */
  via?: string
  /** In a search for a task: whether the entry is worth offering unasked. */
  isRelevant?: boolean
  /** With a model: what the entry's meaning counts for or against it, where the best match by words counts 1. */
  meaning?: number
}

export interface SearchResult {
  hits: Hit[]
  /** Set when the query's operators found nothing, and the hits are for its plain words. */
  relaxed?: true
  /** The words that no entry has, each with what was searched for in its place: a `prefix*`, or other spellings. */
  widened?: { word: string; to: string[] }[]
}

export interface Page {
  entries: Entry[]
  /** Null on the last page. */
  cursor: string | null
}

/** How many files the log had, and has now. */
export interface Compaction {
  before: number
  after: number
}

export interface TopicCount {
  topic: string
  count: number
}

export interface ValueCount {
  value: string
  count: number
}

/** What live entries can be filtered by, beside their topics. Most used first, then by name. */
export interface Facets {
  kinds: ValueCount[]
  authors: ValueCount[]
}

export interface ChangeResult {
  entry: Entry
  /** The id of the stored event; null when there was nothing to change. */
  event: string | null
  /** Set when an agent's change was not made, and waits as a proposal among `entry.contests`. */
  proposed?: true
}

/** A store keeps whatever it is given. `Memory` looks for repeats first, and sets the extra fields. */
export interface WriteResult extends ChangeResult {
  /** Earlier live entries that the new one may repeat or contradict, the most alike first. */
  similar?: Entry[]
  /** For an exact repeat, whose `event` is null: the fields that `entry` does not have as they were given. */
  unsaved?: string[]
}

export interface RemoveResult {
  entries: Entry[]
  /** Entries that an agent may not remove. They stay, each with a proposal to remove it. Absent when there is none. */
  proposed?: Entry[]
  /** After a purge in a project: the files of its working tree that still hold the text. Absent if none does. */
  copies?: string[]
  /** Entries that remain and list a removed one as related. */
  dangling: { from: string; to: string }[]
}

export interface LoadRequest extends Attribution {
  /** In any order, and an entry's events may be split among them. Copies of one record must share a batch. */
  batches: Iterable<Stored> | AsyncIterable<Stored>
}

/** Events and records, counted together. */
export interface LoadResult {
  added: number
  known: number
}

export interface Health {
  /** `problem` is one that the user must fix: a setting, a login, a version or a lockout. */
  state: 'ready' | 'problem' | 'unreachable'
  /** The cause and how to fix it. For a store that is ready, what was reached. */
  message?: string
}

/**
 * What callers see of any store.
 *
 * A change, search or list with an unknown field is refused.
 * Every method rejects with a `MootError`, and with `CLOSED` after `close`. A change that resolves
 * is stored, and the next read through any handle sees it. A change that is refused stores nothing.
 * An agent's edit, replacement, removal or retraction of what a person wrote or accepted is stored as a proposal.
 * Its acceptance, purge, or answer to a proposal is refused with `DENIED`.
 * Calling a change again makes a second event. Results are the caller's own to keep or alter.
 */
export interface MemoryStore {
  readonly capabilities: Readonly<Capabilities>
  /** Present only when the store's events are signed. */
  readonly ledger?: Ledger
  /** Present only when the store's entries are documents made of blocks. */
  readonly documents?: Documents
  /** Present only when the store can be queried in SQL. */
  readonly sql?: Sql

  /**
   * Best first, each entry once; no hits is no error, and no query is a syntax error. Leaves out
   * retracted entries and answers a match on a superseded one with its current replacement, unless
   * `all` or `status` is given.
   */
  search(request: SearchRequest): Promise<SearchResult>
  /** Rejects with `NOT_FOUND`, also for a removed entry, or with `AMBIGUOUS_ID`. */
  get(request: { id: string }): Promise<{ entry: Entry }>
  /** Newest first. Paging repeats no entry and skips none that was there at the start. */
  list(request?: ListRequest): Promise<Page>
  /** The topics of live entries, most used first, then by name. */
  topics(): Promise<{ topics: TopicCount[] }>
  /** The kinds and authors of live entries, and with `files` the paths that they cite. */
  facets(request?: { files?: boolean }): Promise<Facets & { files?: ValueCount[] }>
  /** How many entries have each value, most used first, then by name. By default it counts the live ones. */
  count(request: CountRequest): Promise<{ counts: ValueCount[] }>
  /** The entry's events, each after those that it had seen. Fails like `get`. */
  history(request: HistoryRequest): Promise<{ events: MemoryEvent[] }>

  /** Makes a new entry, `proposed`. */
  write(request: WriteRequest): Promise<WriteResult>
  /** Objects to an entry. It stays `contested` until it is resolved or superseded. */
  contest(request: ContestRequest): Promise<ChangeResult>
  /** Counts once for each voice, not on its own entry, and never clears a contest. */
  support(request: SupportRequest): Promise<ChangeResult>
  addEvidence(request: EvidenceRequest): Promise<ChangeResult>
  /** Keeps the id. Support for the earlier wording stops counting. */
  edit(request: EditRequest): Promise<ChangeResult>
  /** Resolves to the replacement, which shows the contests of the entry that it replaces. */
  supersede(request: SupersedeRequest | MergeRequest): Promise<ChangeResult>
  /** Answers the contests that are open. Rejects with `PICK_REQUIRED` while there is a conflict and no `pick`. */
  resolve(request: ResolveRequest): Promise<ChangeResult>
  /** Removes all of the entries or none. Without `purge`, refuses a replacement that carries unresolved dissent. */
  remove(request: RemoveRequest): Promise<RemoveResult>

  /**
   * The whole history, in batches of any order: removed entries, unknown types and unknown fields too, but nothing
   * that was purged. A foreign record is left out when its entry's events say the same.
   * With `asStored`, gives what the driver holds and hides nothing, so that a test can see a purge was carried out.
   */
  dump(request?: { asStored?: boolean }): AsyncIterable<Stored>
  /**
   * Adds history made elsewhere, with its own ids, authors and dates, by set union: loading twice adds nothing.
   * A newer version of a foreign record replaces the stored one, and a redaction erases. Rejects with
   * `INVALID_INPUT` for a malformed event, or one that is stored with other content; the batches before it stay.
   */
  load(request: LoadRequest): Promise<LoadResult>

  /** Tries the store again, even one that had stopped calling its server. A fault is returned, not thrown. */
  probe(): Promise<Health>
  /** Rebuilds whatever the store derives from its events. Results stay the same. */
  reindex(): Promise<void>
  /** Joins small files. Results stay the same. Present only when the store keeps a log of files. */
  compact?(): Promise<Compaction>
  /** What has changed since an earlier answer's `cursor`. Present only when the store can tell quickly. */
  revisions?(since?: string, limit?: number): Promise<Revisions>
  /** Waits for calls under way, then releases everything. Safe to repeat. */
  close(): Promise<void>
}

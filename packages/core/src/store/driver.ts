import type { CountingRule } from '../fold/history.js'
import type { Entry, Evidence, Status, Voice } from '../model/entry.js'
import type { ForeignRecord, MemoryEvent } from '../model/events.js'
import type { QueryNode } from '../search/query-node.js'
import type { Ranked } from '../search/rank.js'
import type { Awaitable } from '../util.js'
import type { DocumentsDriver } from './documents.js'
import type { Ledger } from './ledger.js'
import type { Capabilities, Compaction, Health, LoadResult, TopicCount, ValueCount } from './memory-store.js'
import type { SqlDriver } from './sql.js'

export type { Awaitable }

/** Entries that have one of the statuses and every one of the labels (see `labelsOf`). */
export interface Selection {
  statuses: readonly Status[]
  labels: readonly string[]
}

/** A place in the order of `list`. */
export interface Position {
  createdAt: string
  key: string
}

export interface Stored {
  /** In any order; repeats do no harm. */
  events: MemoryEvent[]
  /** Given, even when empty, by a driver that holds foreign records. */
  records?: ForeignRecord[]
}

/** A match. A driver that is a round trip away may send along what core would ask about it next. */
export interface DriverMatch extends Ranked {
  /** What `read([key])` gives at the time of the search. */
  stored?: Stored
  /** True if no other key, in any status, begins with the same `ALIAS_LENGTH` characters. */
  hasOwnAlias?: boolean
}

/** One call's worth of change, to be stored whole or not at all. */
export interface Change {
  /** To be filed under each of their `keysOf`. */
  events: MemoryEvent[]
  /**
   * Every entry that the change touches, as it is afterwards, for the driver's indexes. Without
   * `conditionalAppend` a racing change may be missing from them, so fold what is stored instead.
   */
  entries: Entry[]
  /** With `conditionalAppend`: the revision that each entry must still have, or null if it must not exist. */
  expected: { key: string; revision: string | null }[]
  /** The foreign records to save, or with null to delete. */
  records: { key: string; record: ForeignRecord | null }[]
  /** With `erase`: the keys whose stored events must be replaced by their `eraseFrom`. */
  erase: string[]
}

/**
 * Keeps and finds events, and knows nothing of the lifecycle. `defineStore` checks all input first.
 * A method may throw a `MootError`; anything else reaches the caller as `STORAGE`, with its cause.
 */
export interface Driver {
  capabilities: Capabilities

  /**
   * Returns once the change is durable. With `conditionalAppend`, throws `CONFLICT` and stores nothing
   * when an expectation fails; core then reads again and retries.
   */
  append(change: Change): Awaitable<void>
  /** All that is stored under these keys. An unknown key adds nothing. */
  read(keys: readonly string[]): Awaitable<Stored>
  /** Up to `limit` matches, best first. `text` is the query as typed, for an engine that wants it. */
  search(request: Selection & { query: QueryNode; text: string; limit: number }): Awaitable<DriverMatch[]>
  /** Up to `limit` keys that follow `after`, by `createdAt` and then key, both descending. */
  list(request: Selection & { after?: Position; limit: number }): Awaitable<string[]>
  close(): Awaitable<void>

  /** Runs before each call, to catch up with changes made elsewhere. */
  refresh?(): Awaitable<void>
  /** Finishes a new event before it is folded: may replace its id, set its `key`, or add fields. */
  seal?(event: MemoryEvent): Awaitable<MemoryEvent>
  /** The rule for which events count, as the KB stands now. It is asked about these events, and about new ones. */
  rule?(events: readonly MemoryEvent[]): Awaitable<CountingRule>
  /** A piece of evidence as it should be shown, once it has been checked against its material. */
  checkEvidence?(evidence: Evidence): Evidence
  /** For a store of signed events. Core fills in `author` and `agent`. */
  ledger?: Ledger
  /** For a store whose entries are documents made of blocks. Core holds their changes to the lifecycle. */
  documents?: DocumentsDriver
  /** For a store that can be queried in SQL. */
  sql?: SqlDriver
  /** Checks the connection afresh. Without it, core lists one entry. What it throws is made a `Health` too. */
  probe?(): Awaitable<Health>
  /**
   * Everything that is stored, each event once, in batches of any order. Without it core goes through `list`,
   * and misses events that belong to no entry. Core calls `read` between batches.
   */
  dump?(): AsyncIterable<Stored>
  /**
   * Fast path for `MemoryStore.load`, whose promises it must keep; `LoadPlanner` has the rules. The batches are
   * well formed, and have `records` only if `read` gives them. `loader` is for a store that signs.
   */
  load?(batches: AsyncIterable<Stored>, loader: Voice): Awaitable<LoadResult>
  /** Rebuilds derived data. */
  reindex?(): Awaitable<void>
  /** For a store of many files: joins them, and changes no event. */
  compact?(): Awaitable<Compaction>
  /** Fast path: the keys that begin with any of the prefixes, in any status; for each prefix its first `limit` in key order. */
  keysStartingWith?(prefixes: readonly string[], limit: number): Awaitable<string[]>
  /** Fast path: each label that begins with `prefix`, less the prefix, and how many entries in these statuses have it. In any order. */
  countLabels?(prefix: string, statuses: readonly Status[]): Awaitable<ValueCount[]>
  /** @deprecated Give `countLabels`, which serves topics, kinds and authors alike. */
  countTopics?(statuses: readonly Status[]): Awaitable<TopicCount[]>
}

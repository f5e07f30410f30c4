// The contract of a driver, and the labels by which it filters entries.

import type { DocumentsDriver } from '../extensions/documents.js'
import type { SigningDriver } from '../extensions/signing.js'
import type { SqlDriver } from '../extensions/sql.js'
import { citedPaths } from '../model/citation.js'
import { CLAIM_PARTS, type Claim, normaliseText } from '../model/content.js'
import type { Entry, Status, Voice } from '../model/entry.js'
import type { ForeignRecord, MemoryEvent } from '../model/events.js'
import { digest } from '../model/ids.js'
import { patternBases, scopePatterns } from '../model/scope.js'
import { findStoredReason } from '../model/waiting.js'
import { detectLanguages } from '../search/language.js'
import type { QueryNode } from '../search/query.js'
import type { Ranked } from '../search/rank.js'
import { type Awaitable, compareText } from '../util.js'
import type { Capabilities, Compaction, Health, LoadResult, ValueCount } from './api.js'
import type { Revisions } from './revisions.js'

/** Entries that have one of the statuses and every one of the labels (see `labelsOf`). */
export interface Selection {
  statuses: readonly Status[]
  labels: readonly string[]
}

/** A position in the order of `list`. */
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

/** A match. To save round trips, a driver may send along what core would ask about it next. */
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

/** A call that only reads entries. A driver that cannot catch up may answer it from a copy. */
export interface ReadCall {
  /** It looks at one entry, as `get` and `history` do. */
  isSingle?: boolean
  /** How long its caller will wait. */
  timeoutMs?: number
}

/**
 * Keeps and finds events, and knows nothing of the lifecycle. `defineStore` checks all input first.
 * A method may throw a `MootError`; anything else reaches the caller as `STORAGE`, with its cause.
 */
export interface Driver extends SigningDriver {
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

  /** Runs before each call, to catch up with changes made elsewhere. `read` is absent for a change or a dump. */
  refresh?(read?: ReadCall): Awaitable<void>
  /** While the driver answers from a copy, the time when that was last up to date. */
  asOf?(): string | undefined
  /** Finishes a new event before it is folded: may replace its id, set its `key`, or add fields. */
  seal?(event: MemoryEvent): Awaitable<MemoryEvent>
  /** Checks the connection again. Without it, core lists one entry. An error becomes a `Health` too. */
  probe?(): Awaitable<Health>
  /** Rebuilds derived data. */
  reindex?(): Awaitable<void>
  /** For a store of many files: joins them, and changes no event. */
  compact?(): Awaitable<Compaction>
  /** Without it, each search by meaning reads every entry. A `since` that is missing or unknown gets all of them. */
  revisions?(since?: string, limit?: number): Awaitable<Revisions>
  /** For a store whose entries are documents made of blocks. */
  documents?: DocumentsDriver
  /** For a store that can be queried in SQL. */
  sql?: SqlDriver

  // Core builds each of these from the required methods, more slowly, if the driver leaves it out.

  /**
   * Yields everything that is stored, each event once, in batches of any order. Core calls `read` between
   * batches. Without it, core goes through `list`, and misses events that belong to no entry.
   */
  dump?(): AsyncIterable<Stored>
  /**
   * Must keep the promises of `MemoryStore.load`; `LoadPlanner` has the rules. The batches are well formed, and
   * have `records` only if `read` returns them. `loader` is for a store that signs.
   */
  load?(batches: AsyncIterable<Stored>, loader: Voice): Awaitable<LoadResult>
  /** As `read`, for these keys and all that they replace or are replaced by. Without it, each link is one `read`. */
  readChains?(keys: readonly string[]): Awaitable<Stored>
  /** Returns, for each prefix, the first `limit` keys that start with it, in key order and in any status. */
  keysStartingWith?(prefixes: readonly string[], limit: number): Awaitable<string[]>
  /** Counts the entries in these statuses by each label that starts with `prefix`. The values omit the prefix. */
  countLabels?(prefix: string, statuses: readonly Status[]): Awaitable<ValueCount[]>
}

export const CITES_CODE = 'cites:code'
export const ANCHORED = 'anchored'
export const PINNED = 'pinned'

export function label(
  field:
    | 'topic'
    | 'kind'
    | 'author'
    | 'related'
    | 'file'
    | 'scope'
    | 'text'
    | 'language'
    | 'waiting'
    | 'claim'
    | keyof Claim,
  value: string,
): string {
  return `${field}:${value}`
}

export function textLabel(text: string): string {
  return label('text', digest(normaliseText(text)))
}

/**
 * Returns all that an entry can be filtered by, as distinct strings such as `topic:auth`. A driver indexes them
 * without knowing their meaning, so a new filter needs no change to it.
 */
export function labelsOf(entry: Entry): string[] {
  const { topics, kind, author, related, claim } = entry
  const labels = new Set([label('kind', kind), label('author', author), textLabel(entry.text)])
  for (const topic of topics) labels.add(label('topic', topic))
  for (const key of related) labels.add(label('related', key))
  if (claim) for (const part of CLAIM_PARTS) labels.add(label(part, claim[part]))
  // A relation can have many objects, so a second one with its subject and predicate is no sign of a rival.
  if (claim && kind !== 'relation') labels.add(label('claim', `${claim.subject}\t${claim.predicate}`))
  const [files, bases] = [citedPaths(entry), scopePatterns(entry).flatMap(patternBases)]
  for (const path of files) labels.add(label('file', path))
  for (const base of bases) labels.add(label('scope', base))
  if (!entry.commit && (files.length + bases.length > 0 || entry.until !== undefined)) labels.add(ANCHORED)
  const reason = findStoredReason(entry)
  if (reason) labels.add(label('waiting', reason))
  for (const language of detectLanguages(entry.text)) labels.add(label('language', language))
  if (entry.pinned) labels.add(PINNED)
  if (entry.evidence.some(({ fingerprint }) => fingerprint !== undefined)) labels.add(CITES_CODE)
  return [...labels]
}

/** Whether an entry has one of the statuses and all of the labels. */
export function isSelected(entry: Entry, { statuses, labels }: Selection): boolean {
  if (!statuses.includes(entry.status)) return false
  const own = labels.length > 0 ? labelsOf(entry) : []
  return labels.every((wanted) => own.includes(wanted))
}

/** The order of `list`. */
export function newestFirst(a: Position, b: Position): number {
  return compareText(b.createdAt, a.createdAt) || compareText(b.key, a.key)
}

/** Implements `list` for a driver that holds its entries in memory. */
export function listKeys(
  entries: Iterable<Entry>,
  { after, limit, ...selection }: Parameters<Driver['list']>[0],
): string[] {
  return [...entries]
    .filter((entry) => isSelected(entry, selection) && (!after || newestFirst(after, entry) < 0))
    .sort(newestFirst)
    .slice(0, limit)
    .map(({ key }) => key)
}

/** Implements `countLabels` for a driver that holds its entries in memory. */
export function countLabelsIn(
  entries: Iterable<Entry>,
  prefix: string,
  statuses: readonly Status[],
): ValueCount[] {
  // Hashing the text is slow, and its label is seldom the one that is counted.
  function findLabels(entry: Entry): string[] {
    if (prefix.startsWith('language:'))
      return detectLanguages(entry.text).map((each) => label('language', each))
    return labelsOf(prefix.startsWith('text:') ? entry : { ...entry, text: '' })
  }
  const counts = new Map<string, number>()
  for (const entry of entries) {
    if (!statuses.includes(entry.status)) continue
    for (const each of findLabels(entry))
      if (each.startsWith(prefix)) counts.set(each, (counts.get(each) ?? 0) + 1)
  }
  return Array.from(counts, ([each, count]) => ({ value: each.slice(prefix.length), count }))
}

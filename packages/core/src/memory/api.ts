import type { ContextRequest, ContextResult } from '../context/context.js'
import type { ErrorCode } from '../errors.js'
import type { DocumentChange, DocumentRequest, DocumentView } from '../extensions/documents.js'
import type { SqlRequest, SqlResult } from '../extensions/sql.js'
import type { Entry } from '../model/entry.js'
import type { MemoryEvent } from '../model/events.js'
import type * as store from '../store/api.js'
import type { Stored } from '../store/driver.js'
import type { KbHooks } from '../store/hooks.js'
import type { Awaitable } from '../util.js'
import type { WriteMode } from './gate.js'

/** One knowledge base, as `createMemory` is given it. */
export interface KbDefinition {
  name: string
  /** The store's name, which is only shown. */
  store: string
  writes: WriteMode
  /** A sentence to add to a denial: why `writes` is not `allow`, or where to change it. */
  advice?: string
  /** Called on first use, and again after it has failed. */
  open(): Awaitable<store.MemoryStore>
  /** What this KB adds to its store. Called once, with the store that `open` returned. */
  hooks?(store: store.MemoryStore): Awaitable<readonly KbHooks[]>
}

/** `writable` includes `ask` while there is somebody to ask. `unprobed` means on, but not yet used. */
export type KbState = 'writable' | 'read-only' | 'off' | 'unprobed' | 'problem' | 'unreachable'

/** `advice` is there only when `writes` is `deny`. */
export interface KbStatus extends Pick<KbDefinition, 'name' | 'store' | 'writes' | 'advice'> {
  state: KbState
  /** What the last probe or failure said. */
  message?: string
}

/** A KB in scope that a result leaves out. */
export interface Unanswered {
  kb: string
  code: ErrorCode
  message: string
}

/** `unanswered` is present only when some KB failed. When all of them fail, the call rejects. */
export type Across<Result> = Result & { unanswered?: Unanswered[] }

/** `kb` confines a call to one KB, which must be in scope. */
export type InKb<Request> = Request & { kb?: string }

export interface ConfirmRequest extends store.Target {
  /** Where the code is now, when it cannot be found or has been found wrongly: a file of the project, or lines of one. */
  ref?: string
  /** Says that the cited code is gone for good, and why. The citation is kept as words, and no longer rechecked. */
  gone?: string
  /** The evidence that `ref` takes the place of, when several could be meant. */
  replaces?: string
}

export interface ConfirmResult extends store.ChangeResult {
  /** Empty when every citation was fresh, and then nothing is stored. */
  reanchored: { from: string; to: string }[]
}

/**
 * Several named KBs behind one interface, with the write gate. Reads span the scope, and every entry
 * says which `kb` it is from. A call with an id goes to the one KB in scope that has it, and rejects
 * with `AMBIGUOUS_ID` if several do. A KB that is off is refused with `DENIED`, and a change that holds
 * a credential with `SECRET`.
 *
 * `capabilities`, `ledger`, `documents`, `sql` and `compact` are those of the home KB.
 */
export interface Memory extends store.MemoryStore {
  /** The home KB: where a write goes unless it names another. */
  readonly kb: string
  /** The agent that this memory's changes are recorded under, if any. */
  readonly agent: string | undefined

  /** Whether the user lets this agent do what otherwise only a person can. */
  trusts(agent: string): boolean
  /** The names of the KBs that are on. */
  scope(): string[]
  /** Turns exactly these KBs on. `all` stands for every KB. Throws `NOT_FOUND` for an unknown name. */
  setScope(names: readonly string[]): void
  /** Every KB, with what was last seen of it. It calls no store. */
  kbs(): KbStatus[]
  /** One KB in scope, behind the write gate. By default, the one that a write would go to. */
  store(request?: InKb<object>): Promise<store.MemoryStore>
  /** Forgets refusals and approvals for the interaction, and withdraws a question that is waiting. */
  endInteraction(): void

  /** One ranking, in which each KB's hits keep their own order. */
  search(request: InKb<store.SearchRequest>): Promise<Across<store.SearchResult>>
  list(request?: InKb<store.ListRequest>): Promise<Across<store.Page>>
  topics(request?: InKb<object>): Promise<Across<{ topics: store.TopicCount[] }>>
  facets(request?: InKb<object>): Promise<Across<store.Facets>>
  count(request: InKb<store.CountRequest>): Promise<Across<{ counts: store.ValueCount[] }>>
  /** What matters for a task, as text for a model: the entries that cite the files, then those that match. */
  context(request?: InKb<ContextRequest>): Promise<Across<ContextResult>>
  get(request: InKb<{ id: string }>): Promise<{ entry: Entry }>
  history(request: InKb<store.HistoryRequest>): Promise<{ events: MemoryEvent[] }>

  /** An exact repeat of a live entry stores nothing, and resolves to that entry. */
  write(request: InKb<store.WriteRequest>): Promise<store.WriteResult>
  contest(request: InKb<store.ContestRequest>): Promise<store.ChangeResult>
  support(request: InKb<store.SupportRequest>): Promise<store.ChangeResult>
  addEvidence(request: InKb<store.EvidenceRequest>): Promise<store.ChangeResult>
  /** Says that an entry still holds, and re-anchors its citations. */
  confirm(request: InKb<ConfirmRequest>): Promise<ConfirmResult>
  edit(request: InKb<store.EditRequest>): Promise<store.ChangeResult>
  supersede(request: InKb<store.SupersedeRequest | store.MergeRequest>): Promise<store.ChangeResult>
  resolve(request: InKb<store.ResolveRequest>): Promise<store.ChangeResult>
  /** The entries must be in one KB. */
  remove(request: InKb<store.RemoveRequest>): Promise<store.RemoveResult>

  /** Of one KB: by default, the one that a write would go to. */
  dump(request?: InKb<object>): AsyncIterable<Stored>
  /** One approval of the write gate covers all of it. */
  load(request: InKb<store.LoadRequest>): Promise<store.LoadResult>

  /** As `Documents.read`, in the KB that holds the id. Rejects with `UNSUPPORTED` if that has no documents. */
  readDocument(request: InKb<{ id: string; outline?: boolean }>): Promise<DocumentView>
  /** As `Documents.change`. A new document goes to its parent's KB, the home KB, or the only one with documents. */
  changeDocument(request: InKb<DocumentRequest>): Promise<DocumentChange>
  /** One SELECT over the KBs in scope that have SQL. Rejects with `UNSUPPORTED` if none has. */
  query(request: InKb<Omit<SqlRequest, 'kbs'>>): Promise<Across<SqlResult>>

  /** Probes every KB in scope, and gives the worst answer. `kbs` then has each one's. */
  probe(): Promise<store.Health>
}

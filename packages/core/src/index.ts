// The public API, which api/core.txt records. What only our own packages need is in internal.ts.

export * from './context/api.js'
export type * from './embeddings/api.js'
export { withEmbeddings } from './embeddings/with-embeddings.js'
export { type ErrorCode, MootError, messageOf, type Warning, type WarningCode } from './errors.js'
export { type FoldOptions, fold } from './fold/fold.js'
export type { CountingRule } from './fold/history.js'
export { TOOL_INSTRUCTIONS } from './guidance.js'
export type * from './memory/api.js'
export { createMemory, type MemoryOptions } from './memory/create-memory.js'
export type { Approval, ApprovalRequest, GateOptions } from './memory/gate.js'
export { WRITE_MODES, type WriteMode } from './memory/write-mode.js'
export { type Citation, citationOf } from './model/citation.js'
export type {
  Act,
  Answer,
  Claim,
  Conflict,
  Content,
  Contest,
  Entry,
  Evidence,
  Freshness,
  MissingEvent,
  Proposal,
  Resolution,
  Rival,
  Side,
  Status,
  Support,
  Uncounted,
  Verdict,
  Voice,
} from './model/entry.js'
export { dissentOf, LIVE_STATUSES, STATUSES } from './model/entry.js'
export { eraseFrom } from './model/erase.js'
export { eventFault } from './model/event-shape.js'
export type {
  ContestEvent,
  EditEvent,
  EvidenceEvent,
  ForeignRecord,
  KnownEvent,
  MemoryEvent,
  RedactEvent,
  RemoveEvent,
  ResolveEvent,
  StoredContent,
  SupersedeEvent,
  SupportEvent,
  UnknownEvent,
  WriteEvent,
} from './model/events.js'
export { FORMAT_VERSION, keysOf } from './model/events.js'
export { ALIAS_LENGTH, digest } from './model/ids.js'
export {
  type NewerFormat,
  newerFormatError,
  newerFormatWarning,
  newerVersionOf,
} from './model/newer-format.js'
export type { Progress } from './progress.js'
export { type ParsedQuery, parseQuery } from './search/query.js'
export { isAnyOf, loneStemOf, type Phrase, phrasesOf, type QueryNode } from './search/query-node.js'
export { bestFirst, type Ranked, rankEntries } from './search/rank.js'
export { type Corpus, type Counts, Scorer, type Term } from './search/scorer.js'
export { type AnalysedEntry, analyseEntry, type Stems, searchTextOf, stemsOf } from './search/stems.js'
export { stem, wordsOf } from './search/words.js'
export { findSecret } from './secrets/check.js'
export { defineStore, type StoreOptions } from './store/define-store.js'
export type * from './store/documents.js'
export { DOCUMENT_MODES } from './store/documents.js'
export type * from './store/driver.js'
export type { ChangeMethod, CompletedChange, KbHooks } from './store/hooks.js'
export { createMemoryDriver, createMemoryStore } from './store/in-memory.js'
export { LIMITS } from './store/input.js'
export type * from './store/ledger.js'
export { RIGHTS } from './store/ledger.js'
export { type LoadBase, type LoadPlan, LoadPlanner } from './store/load-planner.js'
export type * from './store/memory-store.js'
export type * from './store/module.js'
export { isSelected, labelsOf, listKeys } from './store/selection.js'
export type {
  NamedEntry,
  Sql,
  SqlDriver,
  SqlRequest,
  SqlResult,
  SqlRows,
  SqlSource,
  SqlValue,
} from './store/sql.js'
export { readWholeLines } from './store/whole-lines.js'
export { safe, safeLine } from './text/safe.js'
export {
  createTools,
  isToolAllowed,
  TOOL_ACCESS,
  type ToolAccess,
  type ToolOptions,
} from './tools/create-tools.js'
export type { ObjectSchema, Tool, ToolResult } from './tools/tool.js'

// The public API: what the docs show, and the types that callers need to name. Stores with an index or a format of
// their own also use driver.ts. The types of documents, SQL and signing are in extensions.ts.

export { CONTEXT_BUDGET, type ContextRequest, type ContextResult } from './context/context.js'
export { type Embedder, type VectorCache, withEmbeddings } from './embeddings/hooks.js'
export {
  type ErrorCode,
  MootError,
  messageOf,
  type Progress,
  type Warning,
  type WarningCode,
} from './errors.js'
export { DOCUMENT_MODES } from './extensions/documents.js'
export { RIGHTS } from './extensions/signing.js'
export { fold } from './fold/fold.js'
export type { CountingRule } from './fold/history.js'
export { TOOL_INSTRUCTIONS } from './guidance.js'
export { LIMITS } from './input.js'
export type {
  Across,
  ConfirmRequest,
  ConfirmResult,
  InKb,
  KbDefinition,
  KbState,
  KbStatus,
  Memory,
  Unanswered,
} from './memory/api.js'
export { createMemory } from './memory/create-memory.js'
export {
  type Approval,
  type ApprovalRequest,
  type GateOptions,
  WRITE_MODES,
  type WriteMode,
} from './memory/gate.js'
export { type Citation, citationOf } from './model/citation.js'
export type { Claim, Content } from './model/content.js'
export type {
  Act,
  Attribution,
  Contest,
  Entry,
  Evidence,
  Freshness,
  Proposal,
  Side,
  Status,
  Verdict,
  Voice,
} from './model/entry.js'
export { dissentOf, LIVE_STATUSES, STATUSES } from './model/entry.js'
export {
  eventFault,
  type NewerFormat,
  newerFormatError,
  newerFormatWarning,
  newerVersionOf,
} from './model/event-shape.js'
export type { ForeignRecord, KnownEvent, MemoryEvent } from './model/events.js'
export { eraseFrom, FORMAT_VERSION, keysOf } from './model/events.js'
export { ALIAS_LENGTH, digest } from './model/ids.js'
export type {
  HealthCheck,
  SettingRule,
  StoreContext,
  StoreModule,
  StoreSetupContext,
  StoreSetupResult,
} from './module.js'
export { isAnyOf, loneStemOf, type Phrase, parseQuery, phrasesOf, type QueryNode } from './search/query.js'
export type { AnalysedEntry, Corpus, Counts, Ranked, Stems, Term } from './search/rank.js'
export { analyseEntry, bestFirst, rankEntries, Scorer, searchTextOf, stemsOf } from './search/rank.js'
export { stem, wordsOf } from './search/words.js'
export { findSecret } from './secrets/check.js'
export type {
  Capabilities,
  ChangeResult,
  Compaction,
  EditRequest,
  Facets,
  Filter,
  Health,
  Hit,
  ListRequest,
  LoadResult,
  MemoryStore,
  Page,
  RemoveRequest,
  RemoveResult,
  ResolveRequest,
  SearchRequest,
  SearchResult,
  StoreOptions,
  TopicCount,
  ValueCount,
  WriteRequest,
} from './store/api.js'
export { type LoadPlan, LoadPlanner } from './store/bulk.js'
export { defineReadOnlyStore, defineStore, type ReadOnlyDriver } from './store/define-store.js'
export type { Change, Driver, DriverMatch, Selection, Stored } from './store/driver.js'
export { isSelected, labelsOf, listKeys } from './store/driver.js'
export type { ChangeMethod, CompletedChange, KbHooks } from './store/hooks.js'
export { createMemoryDriver, createMemoryStore } from './store/in-memory.js'
export { readWholeLines } from './store/reader.js'
export { safe, safeLine } from './text.js'
export { type ClosingQuestion, closingQuestion, type Turn } from './tools/closing.js'
export { createTools, isToolAllowed, TOOL_ACCESS, type ToolAccess } from './tools/create-tools.js'
export type { AgentTool, Tool, ToolData, ToolName, ToolResult } from './tools/tool.js'
export type { Awaitable } from './util.js'

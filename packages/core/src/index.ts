// The public API: what the docs show, and the types that those signatures mention. Stores with an index or a format
// of their own also use driver.ts, and the types of documents, SQL and signing are in extensions.ts.

export { CONTEXT_BUDGET, type ContextRequest, type ContextResult } from './context/context.js'
export { type Embedder, type EmbeddingOptions, type VectorCache, withEmbeddings } from './embeddings/hooks.js'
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
export { type FoldOptions, fold } from './fold/fold.js'
export type { CountingRule } from './fold/history.js'
export { TOOL_INSTRUCTIONS } from './guidance.js'
export { LIMITS } from './input.js'
export type * from './memory/api.js'
export { createMemory, type MemoryOptions } from './memory/create-memory.js'
export {
  type Approval,
  type ApprovalRequest,
  type GateOptions,
  WRITE_MODES,
  type WriteMode,
} from './memory/gate.js'
export { type Citation, citationOf } from './model/citation.js'
export type { Claim, Content, OptionalContent, StoredContent } from './model/content.js'
export type {
  Act,
  Answer,
  Attribution,
  Conflict,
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
export {
  eventFault,
  type NewerFormat,
  newerFormatError,
  newerFormatWarning,
  newerVersionOf,
} from './model/event-shape.js'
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
  SupersedeEvent,
  SupportEvent,
  UnknownEvent,
  WriteEvent,
} from './model/events.js'
export { eraseFrom, FORMAT_VERSION, keysOf } from './model/events.js'
export { ALIAS_LENGTH, digest } from './model/ids.js'
export type * from './module.js'
export {
  isAnyOf,
  loneStemOf,
  type ParsedQuery,
  type Phrase,
  parseQuery,
  phrasesOf,
  type QueryNode,
} from './search/query.js'
export type { AnalysedEntry, Corpus, Counts, Ranked, Stems, Term } from './search/rank.js'
export { analyseEntry, bestFirst, rankEntries, Scorer, searchTextOf, stemsOf } from './search/rank.js'
export { stem, wordsOf } from './search/words.js'
export { findSecret } from './secrets/check.js'
export type * from './store/api.js'
export { type LoadPlan, LoadPlanner } from './store/bulk.js'
export { defineStore } from './store/define-store.js'
export type { Change, Driver, DriverMatch, Position, Selection, Stored } from './store/driver.js'
export { isSelected, labelsOf, listKeys } from './store/driver.js'
export type { ChangeMethod, CompletedChange, KbHooks } from './store/hooks.js'
export { createMemoryDriver, createMemoryStore } from './store/in-memory.js'
export { type FoldInput, readWholeLines } from './store/reader.js'
export { safe, safeLine } from './text.js'
export {
  createTools,
  isToolAllowed,
  TOOL_ACCESS,
  type ToolAccess,
  type ToolOptions,
} from './tools/create-tools.js'
export type { AgentTool, ObjectSchema, Tool, ToolData, ToolName, ToolResult } from './tools/tool.js'
export type { Awaitable } from './util.js'
export type { ToolEntry } from './view/model-text.js'

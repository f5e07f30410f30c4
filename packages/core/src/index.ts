export * from './context/api.js'
export type * from './embeddings/api.js'
export { withEmbeddings } from './embeddings/with-embeddings.js'
export { type ErrorCode, MootError, messageOf, type Warning } from './errors.js'
export { carrierOf, carriersOf, keepersOf } from './fold/carried.js'
export { distinctEvents, type FoldOptions, fold } from './fold/fold.js'
export type { CountingRule } from './fold/history.js'
export { planGuidance, reviewGuidance, type Spelling, TOOL_INSTRUCTIONS } from './guidance.js'
export { findSecret } from './hygiene/secrets.js'
export type * from './memory/api.js'
export { createMemory, type MemoryOptions } from './memory/create-memory.js'
export type { Approval, ApprovalRequest, GateOptions } from './memory/gate.js'
export { type Line, lineOf } from './memory/line.js'
export { RESERVED_KB_NAMES } from './memory/scope.js'
export { narrowest, WRITE_MODES, type WriteMode } from './memory/write-mode.js'
export { allEvidenceOf, type Citation, citationOf, isLost } from './model/citation.js'
export type {
  Act,
  Claim,
  Conflict,
  Content,
  Contest,
  Entry,
  Evidence,
  Freshness,
  Resolution,
  Rival,
  Side,
  Status,
  Support,
  Uncounted,
  Verdict,
  Voice,
} from './model/entry.js'
export { dissentOf, LIVE_STATUSES, STATUSES, UNKNOWN_AUTHOR } from './model/entry.js'
export { eraseFrom } from './model/erase.js'
export { eventFault, isDeeperThan, isObject, recordFault } from './model/event-shape.js'
export type { ForeignRecord, KnownEvent, MemoryEvent, UnknownEvent } from './model/events.js'
export { createdKey, FORMAT_VERSION, keysOf, replacementKey } from './model/events.js'
export { digest, ID_ALPHABET, randomId, shortestAlias } from './model/ids.js'
export { isLegal, type Verb } from './model/lifecycle.js'
export {
  type NewerFormat,
  newerFormatError,
  newerFormatWarning,
  newerVersionOf,
} from './model/newer-format.js'
export { checkSameEvent, isSameEvent, sortedJson } from './model/same-event.js'
export { normaliseTopic } from './model/topics.js'
export { type ParsedQuery, parseQuery } from './search/query.js'
export { isAnyOf, loneStemOf, type Phrase, phrasesOf, type QueryNode } from './search/query-node.js'
export { bestFirst, type Ranked, rankEntries } from './search/rank.js'
export { type Corpus, type Counts, Scorer, type Term } from './search/scorer.js'
export { findMatches, type Match, snippetOf } from './search/snippet.js'
export { type AnalysedEntry, analyseEntry, type Stems, searchTextOf, stemsOf } from './search/stems.js'
export { analyseText, stem, wordsOf } from './search/words.js'
export { defineStore, type StoreOptions } from './store/define-store.js'
export type * from './store/documents.js'
export { DOCUMENT_MODES } from './store/documents.js'
export type * from './store/driver.js'
export { createFrozenStore } from './store/frozen.js'
export { createMemoryDriver, createMemoryStore } from './store/in-memory.js'
export { checkName, LIMITS } from './store/input.js'
export type * from './store/ledger.js'
export { RIGHTS } from './store/ledger.js'
export { loadByAppending } from './store/load.js'
export { type LoadPlan, LoadPlanner } from './store/load-planner.js'
export type * from './store/memory-store.js'
export type * from './store/module.js'
export { checkWrite } from './store/requests.js'
export { sideAlias, sideDifferences } from './store/resolution.js'
export { isSelected, labelsOf, listKeys, newestFirst, countLabelsIn } from './store/selection.js'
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
export { type ChangeMethod, guardWrites, type StoreHooks, wrapStore } from './store/wrap.js'
export { jsonBulkFault } from './text/bounded-json.js'
export { safe, safeJson, safeLine } from './text/safe.js'
export { fullVoiceOf, voiceOf } from './text/voice.js'
export {
  createTools,
  isToolAllowed,
  TOOL_ACCESS,
  type ToolAccess,
  type ToolOptions,
} from './tools/create-tools.js'
export type { ObjectSchema, Tool, ToolResult } from './tools/tool.js'
export type { EntryView } from './tools/view.js'
export { type InTurn, takingTurns } from './turns.js'

export type {
  Act,
  Amendment,
  Approval,
  ApprovalRequest,
  Attribution,
  Capabilities,
  ChangeResult,
  Claim,
  ConfirmRequest,
  ConfirmResult,
  Conflict,
  Contest,
  ContestRequest,
  ContextRequest,
  ContextResult,
  EditRequest,
  Embedder,
  Entry,
  ErrorCode,
  Evidence,
  EvidenceRequest,
  Filter,
  Finding,
  Freshness,
  Health,
  Hit,
  KbStatus,
  Ledger,
  ListRequest,
  Memory,
  MemoryEvent,
  MemoryStore,
  Page,
  Policy,
  PolicyState,
  RemoveRequest,
  RemoveResult,
  Resolution,
  ResolveRequest,
  Rival,
  SearchRequest,
  SearchResult,
  Side,
  Status,
  StoreContext,
  StoreModule,
  SupersedeRequest,
  Support,
  SupportRequest,
  Tool,
  ToolResult,
  Unanswered,
  Verification,
  Warning,
  WriteRequest,
  WriteResult,
} from '@mootbook/core'
export { createTools, dissentOf, LIMITS, MootError, TOOL_INSTRUCTIONS } from '@mootbook/core'
export type { Progress } from '@mootbook/store-jsonl'
export * from './check/index.js'
export { type CitationOptions, withCitations } from './citations/index.js'
export {
  EXPORT_FORMATS,
  type ExportFormat,
  type ExportOptions,
  type ExportResult,
  exportMemory,
} from './export/index.js'
export { isExportHeader, readExport } from './export/lossless.js'
export * from './import/index.js'
export { type InitOptions, type InitResult, initProject } from './init-project.js'
export { type AddKbOptions, addKb, type KbInfo, listKbs, removeKb } from './manage-kbs.js'
export type * from './migrate/api.js'
export { migrateKb } from './migrate/index.js'
export { openProject, type Project, type ProjectOptions } from './open-project.js'
export * from './promote/index.js'
export { decodeText } from './text.js'

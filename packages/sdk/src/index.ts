export type {
  Act,
  Amendment,
  Attribution,
  Capabilities,
  ChangeResult,
  Claim,
  Conflict,
  Contest,
  ContestRequest,
  EditRequest,
  Entry,
  ErrorCode,
  Evidence,
  EvidenceRequest,
  Filter,
  Finding,
  Freshness,
  Hit,
  Ledger,
  ListRequest,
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
  SupersedeRequest,
  Support,
  SupportRequest,
  Verification,
  Warning,
  WriteRequest,
} from '@mootbook/core'
export { dissentOf, LIMITS, MootError } from '@mootbook/core'
export type { Progress } from '@mootbook/store-jsonl'
export * from './check/index.js'
export { type CitationOptions, withCitations } from './citations/index.js'
export { type InitOptions, type InitResult, initProject } from './init-project.js'
export { type ApprovalRequest, openProject, type Project, type ProjectOptions } from './open-project.js'
export type { StoreContext, StoreModule } from './stores.js'
export { decodeText } from './text.js'

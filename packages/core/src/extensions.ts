// What a store may offer beyond entries: documents, SQL and signed events.

export type {
  Block,
  ChangeDocumentRequest,
  ChangedBlock,
  CreateDocumentRequest,
  DocumentChange,
  DocumentMode,
  DocumentPlan,
  DocumentRef,
  DocumentRequest,
  Documents,
  DocumentsDriver,
  DocumentView,
  Heading,
  Keyed,
} from './extensions/documents.js'
export type {
  Amendment,
  Finding,
  Identity,
  Ledger,
  Member,
  Policy,
  PolicyState,
  Review,
  Revocation,
  Right,
  SigningDriver,
  SyncResult,
  Verification,
} from './extensions/signing.js'
export type * from './extensions/sql.js'

// What a store may offer beyond entries: documents, SQL and signed events.

export type * from './store/documents.js'
export type * from './store/ledger.js'
export type * from './store/sql.js'

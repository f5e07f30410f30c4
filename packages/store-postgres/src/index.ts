export type { ConnectionOptions } from './database/address.js'
export { checkSharedName } from './kb.js'
export { createPostgresStore, createTables, type PostgresOptions } from './store.js'

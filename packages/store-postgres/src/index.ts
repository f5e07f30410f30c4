export type { ConnectionOptions } from './database/address.js'
export { checkSharedName } from './kb.js'
export * from './module.js'
export { createPostgresStore, createTables, type PostgresOptions } from './store.js'

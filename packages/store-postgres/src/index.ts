export type { ConnectionOptions } from './database/address.js'
export { createPostgresStore, type PostgresOptions } from './store.js'

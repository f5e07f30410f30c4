import { defineStore, type MemoryStore, type StoreOptions, type Warning } from '@mootbook/core'
import type { ConnectionOptions } from './database/address.js'
import { Database } from './database/database.js'
import { createDriver } from './driver.js'
import { kbNamed } from './kb.js'

export interface PostgresOptions extends ConnectionOptions, StoreOptions {
  /** The KB's name in the database. All who give the same name share one memory. */
  name: string
  /** Told of a stored row that is no event. */
  onWarning?(warning: Warning): void
}

/** One KB of a PostgreSQL database. Nothing connects until it is used, and the first change creates the tables. */
export function createPostgresStore(options: PostgresOptions): MemoryStore {
  const kb = kbNamed(options.name, options.onWarning)
  return defineStore(createDriver(new Database(options), kb), options)
}

/** Creates or upgrades the tables now. Where they are up to date it needs no right but to read. */
export async function createTables(options: ConnectionOptions): Promise<void> {
  const database = new Database(options)
  try {
    await database.write(async (transaction) => void (await transaction.ask({ text: 'SELECT' })))
  } finally {
    await database.close()
  }
}

import { defineStore, type MemoryStore, type StoreOptions } from '@mootbook/core'
import type { ConnectionOptions } from './database/address.js'
import { Database } from './database/database.js'
import { createDriver } from './driver.js'
import { kbNamed } from './kb.js'

export interface PostgresOptions extends ConnectionOptions, StoreOptions {
  /** The KB's name in the database. All who give the same name share one memory. */
  name: string
}

/** One KB of a PostgreSQL database. Nothing connects until it is used, and the first change creates the tables. */
export function createPostgresStore(options: PostgresOptions): MemoryStore {
  const kb = kbNamed(options.name)
  return defineStore(createDriver(new Database(options), kb), {
    author: options.author,
    agent: options.agent,
  })
}

import type { MemoryStore } from '@mootbook/core'
import { createPostgresStore } from '@mootbook/store-postgres'
import { scratchDatabase, URL_VARIABLE } from '../postgres/scratch.js'
import type { Document } from './sets.js'
import type { Loaded, System } from './system.js'

export function postgresSystem(
  fill: (store: MemoryStore, documents: readonly Document[]) => Promise<Loaded>,
): System {
  return {
    name: 'postgres',
    lacks: () => (process.env[URL_VARIABLE] ? undefined : URL_VARIABLE),
    async load(documents) {
      const { url, drop } = await scratchDatabase()
      try {
        const loaded = await fill(
          createPostgresStore({ url, name: 'recall', timeoutSeconds: 120 }),
          documents,
        )
        return { ...loaded, close: () => loaded.close().finally(drop) }
      } catch (error) {
        await drop()
        throw error
      }
    },
  }
}

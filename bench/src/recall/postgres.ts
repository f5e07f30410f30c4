import { createPostgresStore } from '@mootbook/store-postgres'
import { scratchDatabase, URL_VARIABLE } from '../postgres/scratch.js'
import { byAuthor, eventsOf } from './events.js'
import type { System } from './system.js'

export const POSTGRES: System = {
  name: 'postgres',
  lacks: () => (process.env[URL_VARIABLE] ? undefined : URL_VARIABLE),
  async load(documents) {
    const { url, drop } = await scratchDatabase()
    const store = createPostgresStore({ url, name: 'recall', timeoutSeconds: 120 })
    const close = (): Promise<void> => store.close().finally(drop)
    try {
      await store.load({ batches: [{ events: eventsOf(documents) }], author: 'bench' })
      return { ...byAuthor(store), close }
    } catch (error) {
      await close()
      throw error
    }
  },
}

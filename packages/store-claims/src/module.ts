// How the sdk opens this store from a config.
import type { MemoryStore, StoreContext, StoreModule } from '@mootbook/core'
import { claimsFolder } from './files.js'
import { createClaimsStore } from './store.js'

export const settingsSchema: StoreModule['settingsSchema'] = {}

export function openStore(context: StoreContext): MemoryStore {
  return createClaimsStore({ ...context, logDir: claimsFolder(context) })
}

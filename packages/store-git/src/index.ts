// How the sdk opens this store from a config.
import type { MemoryStore, StoreContext, StoreModule } from '@mootbook/core'
import { createGitStore } from './store.js'

export { createGitStore, type GitStoreOptions } from './store.js'

export const settingsSchema: StoreModule['settingsSchema'] = {}

export function openStore(context: StoreContext): MemoryStore {
  return createGitStore(context)
}

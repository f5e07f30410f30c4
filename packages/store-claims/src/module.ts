// How the sdk opens this store from a config.
import type { MemoryStore, StoreContext, StoreModule } from '@mootbook/core'
import { createClaimsStore } from './index.js'

export const settingsSchema: StoreModule['settingsSchema'] = {}

export function openStore(context: StoreContext): MemoryStore {
  const { kb, owner } = context
  return createClaimsStore(
    owner === 'user' || kb === 'project' ? context : { ...context, logDir: `.moot/kbs/${kb}/claims` },
  )
}

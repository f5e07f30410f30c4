import type { MemoryStore, StoreContext } from '@mootbook/core'
import { openBuiltIn } from '@mootbook/sdk'

/** A store module for `moot conformance`: it opens the built-in store that the setting `store` names. */
export function openStore(context: StoreContext): Promise<MemoryStore> {
  const { store, ...settings } = context.settings
  return openBuiltIn(String(store), { ...context, settings })
}

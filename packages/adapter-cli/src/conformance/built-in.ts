import type { MemoryStore, StoreContext } from '@mootbook/core'
import { openBuiltIn } from '@mootbook/sdk/internal'

/** Makes this bundle the module of whichever built-in store the setting `store` names. */
export function openStore(context: StoreContext): Promise<MemoryStore> {
  const { store, ...settings } = context.settings
  return openBuiltIn(String(store), { ...context, settings })
}

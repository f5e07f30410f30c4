// SHIM
import type { MemoryStore, StoreContext } from '@mootbook/core'
import { withHooks } from '@mootbook/core/driver'
import type { Kb } from '../config/kbs.js'
import { promotionHooks } from '../promoted/hooks.js'

export const withWithdrawals = (store: MemoryStore, kb: Kb, context: StoreContext): MemoryStore =>
  withHooks(store, [promotionHooks(store, kb, context)])

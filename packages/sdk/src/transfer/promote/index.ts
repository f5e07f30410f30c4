import type { syncPromotions as sync } from '../../promoted/follow.js'
import type { promoteEntry as promote } from './promote.js'

export * from './api.js'

/**
 * Writes a settled entry into the repository, as a decision record or a line of AGENTS.md, and links the two.
 * Rejects with `REFUSED` for one that is contested, retracted or superseded. Repeating it makes no second copy.
 */
export const promoteEntry: typeof promote = async (memory, request) =>
  (await import('./promote.js')).promoteEntry(memory, request)

/** Brings promoted lines and records up to date with their entries, as after a merge. It changes no entry. */
export const syncPromotions: typeof sync = async (memory, request) =>
  (await import('../../promoted/follow.js')).syncPromotions(memory, request)

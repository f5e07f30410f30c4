import type { promoteEntry as promote } from './promote.js'

export * from './api.js'

/**
 * Writes a settled entry into the repository, as a decision record or a line of AGENTS.md, and links the two.
 * Rejects with `REFUSED` for one that is contested, retracted or superseded. Repeating it makes no second copy.
 */
export const promoteEntry: typeof promote = async (memory, request) =>
  (await import('./promote.js')).promoteEntry(memory, request)

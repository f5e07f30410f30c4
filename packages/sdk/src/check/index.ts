import type { confirmEntry as confirm } from '../citations/confirm.js'
import type { checkProject as check } from './check.js'

export type { CitingStore } from '../citations/confirm.js'
export type { CheckedCitation, CheckOptions, CheckReport } from './check.js'
export type { CheckProblem } from './problems.js'

// Both are loaded on first use, so that a plain read pays for neither.

/** Finds what needs attention in the memory of the project that holds `dir`. It changes nothing. */
export const checkProject: typeof check = async (dir, options) =>
  (await import('./check.js')).checkProject(dir, options)

/** Says that an entry still holds, and anchors its citations to the code as it is now. Legal in any status. */
export const confirmEntry: typeof confirm = async (memory, request) =>
  (await import('../citations/confirm.js')).confirmEntry(memory, request)

import type { diffProject as diff } from './diff.js'
import type { logEntry as log } from './log.js'
import type { restoreProject as restore } from './restore.js'

export type * from './api.js'

// All are loaded on first use, so that a plain read pays for none.

/** Says what this branch and working tree do to the memory that the repository holds. It changes nothing. */
export const diffProject: typeof diff = async (dir, options) =>
  (await import('./diff.js')).diffProject(dir, options)

/** One entry's history, oldest first, with its whole line of replacements. It finds a removed entry too. */
export const logEntry: typeof log = async (memory, request) =>
  (await import('./log.js')).logEntry(memory, request)

/** Brings back the events that a commit has and the working tree has lost, but no purged text. Safe to repeat. */
export const restoreProject: typeof restore = async (dir, options) =>
  (await import('./restore.js')).restoreProject(dir, options)

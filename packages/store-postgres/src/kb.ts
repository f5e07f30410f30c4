import { digest, MootError, type Warning } from '@mootbook/core'

const NAME: RegExp = /^[a-z0-9][a-z0-9._/:+~-]{0,99}$/

/**
 * The condition for a row of the KB `$1`, in a form that no index serves. To the planner a new KB
 * looks empty, so it would read all of its rows by the KB's index rather than use the one for the job.
 */
export const IN_KB = "kb || '' = $1"

export interface Kb {
  name: string
  /** Begins each of its indexed words, so that a search never reads another KB's matches. */
  tag: string
  /** Passes each warning on once. */
  warn(warning: Warning): void
}

/** Throws for what cannot name a KB, and does not quote it, since it may be a URL in the wrong place. */
export function checkSharedName(name: unknown): string {
  if (typeof name === 'string' && NAME.test(name) && !name.includes('://')) return name
  throw new MootError(
    'BAD_CONFIG',
    'The name of a KB in PostgreSQL must be 1 to 100 characters: a lowercase letter or digit, and then those or any of . _ / : + ~ -',
  )
}

export function kbNamed(name: unknown, onWarning?: (warning: Warning) => void): Kb {
  const told = new Set<string>()
  return {
    name: checkSharedName(name),
    tag: digest(String(name)).slice(-4),
    warn(warning) {
      if (!told.has(warning.message)) onWarning?.(warning)
      told.add(warning.message)
    },
  }
}

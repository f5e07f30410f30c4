import { digest, MootError } from '@mootbook/core'

const NAME: RegExp = /^[a-z0-9][a-z0-9._/-]{0,99}$/

/**
 * The condition for a row of the KB `$1`, in a form that no index serves. To the planner a new KB
 * looks empty, so it would read all of its rows by the KB's index rather than use the one for the job.
 */
export const IN_KB = "kb || '' = $1"

export interface Kb {
  name: string
  /** Begins each of its indexed words, so that a search never reads another KB's matches. */
  tag: string
}

export function kbNamed(name: unknown): Kb {
  // The value is not quoted, since it may be a URL in the wrong place.
  if (typeof name !== 'string' || !NAME.test(name))
    throw new MootError(
      'BAD_CONFIG',
      'The name of a KB in PostgreSQL must be 1 to 100 lowercase letters, digits, dots, slashes, dashes or underscores, and begin with a letter or digit.',
    )
  return { name, tag: digest(name).slice(-4) }
}

// A KB's name in the database, and how its strings are stored.
import { digest, MootError, type Warning } from '@mootbook/core'

/**
 * The condition for a row of the KB `$1`, in a form that no index serves. To the planner a new KB
 * looks empty, so it would read all of its rows by the KB's index rather than use the right one.
 */
export const IN_KB = "kb || '' = $1"
/** Sorts after every character that `toSortable` returns. */
export const MAX_CHARACTER = '\u{10ffff}'
const FIRST_SURROGATE = 0xd800
const SHIFT: number = 0x10000 - FIRST_SURROGATE

export interface Kb {
  name: string
  /** Begins each of its indexed words, so that a search never reads another KB's matches. */
  tag: string
  /** Passes each warning on once. */
  warn(warning: Warning): void
}

export function isSharedName(name: unknown): name is string {
  return typeof name === 'string' && /^[a-z0-9][a-z0-9._/:+~-]{0,99}$/.test(name) && !name.includes('://')
}

/** Throws for what cannot name a KB. It does not quote the name, which may be a URL in the wrong place. */
export function checkSharedName(name: unknown): string {
  if (isSharedName(name)) return name
  throw new MootError(
    'BAD_CONFIG',
    'The name of a KB in PostgreSQL must be 1 to 100 characters: a lowercase letter or digit, and then those or any of . _ / : + ~ -',
  )
}

export function createKb(name: string, onWarning?: (warning: Warning) => void): Kb {
  const warned = new Set<string>()
  return {
    name: checkSharedName(name),
    tag: digest(name).slice(-4),
    warn(warning) {
      if (!warned.has(warning.message)) onWarning?.(warning)
      warned.add(warning.message)
    },
  }
}

/** Labels can be long and hold any character. Core checks each entry again, so a collision does no harm. */
export function digestLabels({ name }: Kb, labels: readonly string[]): string[] {
  return labels.map((label) => digest(`${name} ${label}`))
}

// biome-ignore-start lint/suspicious/noControlCharactersInRegex: these are what is escaped
/**
 * Encodes any string as text that PostgreSQL can hold, which has no NUL and no lone surrogate. Under the
 * "C" collation the results have the order and the prefixes that the strings have in JavaScript.
 */
export function toSortable(text: string): string {
  return text.replace(/[\0\x01\ud800-\uffff]/g, (character) => {
    const unit = character.charCodeAt(0)
    return unit < FIRST_SURROGATE ? String.fromCharCode(1, unit + 1) : String.fromCodePoint(unit + SHIFT)
  })
}

export function fromSortable(text: string): string {
  return text.replace(/\x01[\x01\x02]|[\u{10000}-\u{10ffff}]/gu, (escaped) => {
    const first = escaped.codePointAt(0) ?? 0
    return String.fromCharCode(first === 1 ? escaped.charCodeAt(1) - 1 : first - SHIFT)
  })
}
// biome-ignore-end lint/suspicious/noControlCharactersInRegex: these are what is escaped

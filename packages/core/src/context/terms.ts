import { STOP_WORDS } from '../search/stop-words.js'
import { analyseText, isUnspaced, stem } from '../search/words.js'
import { CHATTER, EVERYDAY, PARTICLE } from './common-words.js'

/** People say what they want before or after what they paste, so the middle of a long prompt is skipped. */
const READ_AT_EACH_END = 1500
const MOST_TERMS = 48
export const EVERYDAY_WEIGHT = 0.3
export const NAME_WEIGHT = 2
/** A name from code, such as `parseQuery` or `sqlite3`, means one thing only. */
const NAME: RegExp = /\b(?:[a-z]{2,}[A-Z]|[A-Za-z]{3,}\d)[A-Za-z\d]*/g

/** A word with capitals that no sentence's start or acronym explains: `SQLite`, or `we use Redis`. */
const PROPER_NAME: RegExp = /(?<=[a-z,] )[A-Z][a-z]{2,}\b|\b[A-Z][a-z]*[A-Z]+[a-z]{2}[A-Za-z]*/g

/** A word of a query that says something about its subject. */
export interface Term {
  /** As it is searched for. */
  word: string
  /** As it is compared: a stem, or two characters of a script without spaces. */
  token: string
  /** 1 for a word that is likely to be rare. */
  weight: number
}

let common: { chatter: Set<string>; everyday: Set<string> } | undefined

/** The words in order, then the parts of identifiers. Where there are no spaces, each pair of characters is a word. */
function wordsIn(text: string): string[] {
  const { words, parts } = analyseText(text)
  return words
    .map((word, at) => (isUnspaced(word) && isUnspaced(words[at + 1] ?? '') ? word + words[at + 1] : word))
    .concat(parts)
}

export function tokensOf(text: string): string[] {
  return wordsIn(text).map(stem)
}

/** The tokens that a text spells as names, which a prompt seldom troubles to do. */
export function namesIn(text: string): string[] {
  return (text.match(PROPER_NAME) ?? []).map((name) => stem(name.toLowerCase()))
}

/** No store says how rare a word is, and a small memory could not tell, so it is judged by its looks. */
function weightOf(word: string): number {
  common ??= { chatter: new Set(CHATTER.split(/\s+/)), everyday: new Set(EVERYDAY.split(/\s+/)) }
  if (isUnspaced(word.charAt(0))) return word.length < 2 || PARTICLE.test(word) ? 0 : 0.6
  const { chatter, everyday } = common
  if (word.length < 2 || STOP_WORDS.has(word) || chatter.has(word) || chatter.has(word.replace(/s$/, '')))
    return 0
  const base = word.replace(/(?:e?s|e?d|ing)$/, '')
  const forms = [word, base, `${base}e`, base.replace(/(.)\1$/, '$1')]
  if (forms.some((form) => everyday.has(form) || chatter.has(form)) || /^\d\d$/.test(word))
    return EVERYDAY_WEIGHT
  return Math.min(1, 0.4 + word.length / 10)
}

/** The query's telling words, each once and in order. */
export function termsOf(query: string): Term[] {
  const ends =
    query.length > 2 * READ_AT_EACH_END
      ? `${query.slice(0, READ_AT_EACH_END)} ${query.slice(-READ_AT_EACH_END)}`
      : query
  const names = new Set(ends.match(NAME)?.map((name) => name.toLowerCase()))
  const all = [...new Set(wordsIn(ends))].map((word) => ({
    word,
    token: stem(word),
    weight: names.has(word) ? NAME_WEIGHT : weightOf(word),
  }))
  const terms = [
    ...new Map(all.filter(({ weight }) => weight > 0).map((term) => [term.token, term])).values(),
  ]
  return terms.length > MOST_TERMS
    ? [...terms.slice(0, MOST_TERMS / 2), ...terms.slice(-MOST_TERMS / 2)]
    : terms
}

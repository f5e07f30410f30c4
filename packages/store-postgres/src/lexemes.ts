// Translates core's stems and queries into PostgreSQL's tsvector and tsquery.
import { digest, type Phrase, type QueryNode, type Stems, stem } from '@mootbook/core'
import type { Kb } from './kb.js'

// The limits of a tsvector, with room to spare.
const LAST_POSITION = 16_383
const MAX_POSITIONS = 250
const MAX_BYTES = 900_000
const MAX_STEM_LENGTH = 100

/** Marks an entry with more positions than a tsvector keeps, so that it may have any phrase of its words. */
const INEXACT = '!inexact'
/** Marks an entry with more words than a tsvector keeps, so that it may match any query. */
const INCOMPLETE = '!incomplete'

/** Goes before a second copy of a word that an entry repeats, or has in its topics or title. */
const STRESSED = '^'

function head(word: string): string {
  return word.slice(0, MAX_STEM_LENGTH).replace(/[\ud800-\udbff]$/, '')
}

/** Returns a stem as it is indexed and counted. One that is too long keeps its beginning, for a search by prefix. */
export function shortenStem(word: string): string {
  return word.length > MAX_STEM_LENGTH ? `${head(word)}.${digest(word)}` : word
}

/** Core's words hold no ASCII punctuation, so there is nothing to escape. */
function lexeme({ tag }: Kb, word: string): string {
  return `'${tag}${word}'`
}

/** Splits a field of `Stems`, which has a space at each end. */
export function splitStems(field: string): string[] {
  return field.length > 1 ? field.slice(1, -1).split(' ') : []
}

/**
 * Returns an entry's tsvector and its distinct stems. Core has split and stemmed the words, so that every store
 * finds the same entries. Topics have the weight A, and a word of the title has B.
 */
export function toTsVector(kb: Kb, { topics, title, text }: Stems): { vector: string; stems: string[] } {
  const inTitle = new Set(splitStems(title))
  const found = new Map<string, { places: string; count: number }>()
  let isExact = true
  let position = 0
  for (const [at, field] of [topics, text].entries()) {
    const weight = at === 0 ? 'A' : ''
    for (const word of splitStems(field)) {
      const isTitle = weight === '' && inTitle.size > 0 && inTitle.delete(word)
      const place = Math.min(++position, LAST_POSITION) + (isTitle ? 'B' : weight)
      const known = found.get(word)
      if (!known) found.set(word, { places: place, count: 1 })
      else if (position < LAST_POSITION && known.count++ < MAX_POSITIONS) known.places += `,${place}`
      else isExact = false
    }
    // No phrase runs from the topics into the text.
    position++
  }
  let vector = isExact && position < LAST_POSITION ? '' : `${lexeme(kb, INEXACT)} `
  const stems: string[] = []
  let bytes = 0
  for (const [word, { places, count }] of found) {
    const short = shortenStem(word)
    stems.push(short)
    const isStressed = count > 1 || places.endsWith('A') || places.endsWith('B')
    bytes += (3 * short.length + 12) * (isStressed ? 2 : 1) + 2 * count
    if (bytes >= MAX_BYTES) continue
    vector += `${lexeme(kb, short)}:${places} `
    if (isStressed) vector += `${lexeme(kb, STRESSED + short)} `
  }
  return { vector: bytes < MAX_BYTES ? vector : vector + lexeme(kb, INCOMPLETE), stems }
}

/** Writes tsqueries. They may match too much in a very long entry, and never too little. */
export class TsQueries {
  /** `stemsAfter` gives the stems of words that begin with a prefix, where the stem itself does not. */
  constructor(
    private readonly kb: Kb,
    private readonly stemsAfter: (start: string) => readonly string[] = () => [],
  ) {}

  /** Finds every entry that may match. */
  filter(node: QueryNode): string {
    return `${this.translate(node)} | ${lexeme(this.kb, INCOMPLETE)}`
  }

  /** Finds the entries that repeat this stem, or have it in a topic or the title. */
  stressed(word: string): string {
    return lexeme(this.kb, STRESSED + shortenStem(word))
  }

  /** With `isSure`, finds only what surely matches, as an exclusion must. */
  translate(node: QueryNode, isSure: boolean = false): string {
    if (node.type === 'phrase') return this.translatePhrase(node, isSure)
    if (node.type === 'not')
      return `(${this.translate(node.include, isSure)} & !${this.translate(node.exclude, !isSure)})`
    return `(${node.of.map((child) => this.translate(child, isSure)).join(node.type === 'and' ? ' & ' : ' | ')})`
  }

  private translatePhrase({ words, prefix }: Phrase, isSure: boolean): string {
    const { kb } = this
    const parts = words.map((word, at) => {
      if (!prefix || at < words.length - 1) return lexeme(kb, shortenStem(stem(word)))
      const others = this.stemsAfter(word).map((each) => lexeme(kb, each))
      return `(${[`${lexeme(kb, head(word))}:*`, ...others].join(' | ')})`
    })
    if (parts.length === 1) return parts.join()
    const [adjacent, inexact] = [parts.join(' <-> '), lexeme(kb, INEXACT)]
    return isSure ? `(${adjacent} & !${inexact})` : `(${adjacent} | ${[inexact, ...parts].join(' & ')})`
  }
}

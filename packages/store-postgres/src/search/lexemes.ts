import { digest, type Phrase, type QueryNode, type Stems, stem } from '@mootbook/core'
import type { Kb } from '../kb.js'

// The limits of a tsvector, with room to spare.
const LAST_POSITION = 16_383
const MOST_POSITIONS = 250
const MOST_BYTES = 900_000
const LONGEST_STEM = 100

/** Marks an entry with more positions than a tsvector keeps, so that it may have any phrase of its words. */
const INEXACT = '!inexact'
/** Marks an entry with more words than a tsvector keeps, so that it may match any query. */
const INCOMPLETE = '!incomplete'

/** Before a word that an entry repeats, or has in its topics or title. */
const STRESSED = '^'

function head(word: string): string {
  return word.slice(0, LONGEST_STEM).replace(/[\ud800-\udbff]$/, '')
}

/** A stem as it is indexed and counted. One that is too long keeps its beginning, for a search by prefix. */
export function shortened(word: string): string {
  return word.length > LONGEST_STEM ? `${head(word)}.${digest(word)}` : word
}

/** Core's words hold no ASCII punctuation, so there is nothing to escape. */
function lexeme({ tag }: Kb, word: string): string {
  return `'${tag}${word}'`
}

export function wordsIn(field: string): string[] {
  return field.length > 1 ? field.slice(1, -1).split(' ') : []
}

/**
 * An entry's tsvector, and its distinct stems. Core has split and stemmed the words, so that every store
 * finds the same entries. Topics have the weight A, and a word of the title has B.
 */
export function vectorOf(kb: Kb, { topics, title, text }: Stems): { vector: string; stems: string[] } {
  const inTitle = new Set(wordsIn(title))
  const found = new Map<string, { places: string; count: number }>()
  let isExact = true
  let position = 0
  for (const [field, weight] of [
    [topics, 'A'],
    [text, ''],
  ] as const) {
    for (const word of wordsIn(field)) {
      const isTitle = weight === '' && inTitle.size > 0 && inTitle.delete(word)
      const place = Math.min(++position, LAST_POSITION) + (isTitle ? 'B' : weight)
      const known = found.get(word)
      if (!known) found.set(word, { places: place, count: 1 })
      else if (position < LAST_POSITION && known.count++ < MOST_POSITIONS) known.places += `,${place}`
      else isExact = false
    }
    // No phrase runs from the topics into the text.
    position++
  }
  let vector = isExact && position < LAST_POSITION ? '' : `${lexeme(kb, INEXACT)} `
  const stems: string[] = []
  let bytes = 0
  for (const [word, { places, count }] of found) {
    const short = shortened(word)
    stems.push(short)
    const isStressed = count > 1 || places.endsWith('A') || places.endsWith('B')
    bytes += (3 * short.length + 12) * (isStressed ? 2 : 1) + 2 * count
    if (bytes >= MOST_BYTES) continue
    vector += `${lexeme(kb, short)}:${places} `
    if (isStressed) vector += `${lexeme(kb, STRESSED + short)} `
  }
  return { vector: bytes < MOST_BYTES ? vector : vector + lexeme(kb, INCOMPLETE), stems }
}

/** Writes tsqueries. They may match too much in a very long entry, and never too little. */
export class Queries {
  private readonly kb: Kb
  private readonly stemsAfter: (start: string) => readonly string[]

  constructor(kb: Kb, stemsAfter: (start: string) => readonly string[]) {
    this.kb = kb
    this.stemsAfter = stemsAfter
  }

  /** For the entries that may match. */
  filter(node: QueryNode): string {
    return `${this.of(node)} | ${lexeme(this.kb, INCOMPLETE)}`
  }

  /** For the entries that give this stem more than a passing mention. */
  stressing(word: string): string {
    return lexeme(this.kb, STRESSED + shortened(word))
  }

  /** `isSure` asks for what surely matches, as an exclusion must, instead of what may. */
  of(node: QueryNode, isSure: boolean = false): string {
    if (node.type === 'phrase') return this.ofPhrase(node, isSure)
    if (node.type === 'not') return `(${this.of(node.include, isSure)} & !${this.of(node.exclude, !isSure)})`
    return `(${node.of.map((child) => this.of(child, isSure)).join(node.type === 'and' ? ' & ' : ' | ')})`
  }

  private ofPhrase({ words, prefix }: Phrase, isSure: boolean): string {
    const { kb } = this
    const parts = words.map((word, at) => {
      if (!prefix || at < words.length - 1) return lexeme(kb, shortened(stem(word)))
      const others = this.stemsAfter(word).map((each) => lexeme(kb, each))
      return `(${[`${lexeme(kb, head(word))}:*`, ...others].join(' | ')})`
    })
    if (parts.length === 1) return parts.join()
    const [adjacent, inexact] = [parts.join(' <-> '), lexeme(kb, INEXACT)]
    return isSure ? `(${adjacent} & !${inexact})` : `(${adjacent} | ${[inexact, ...parts].join(' & ')})`
  }
}

import { STOP_WORDS } from './stop-words.js'
import { analyseText, isUnspaced, splitNumber, stem } from './words.js'

/** Adjacent words, lowercase, without accents and unstemmed. One word is a phrase too. */
export interface Phrase {
  type: 'phrase'
  words: string[]
  /** The last word is only the beginning of a word. */
  prefix?: true
  /** How often the query has it, if more than once. */
  repeats?: number
}

/** A parsed query, for a store to translate. Its words hold no space, quote or other ASCII punctuation. */
export type QueryNode =
  Phrase | { type: 'and' | 'or'; of: QueryNode[] } | { type: 'not'; include: QueryNode; exclude: QueryNode }

/** A pasted log has thousands of words; past this many, more only cost time. */
export const MAX_TERMS = 200

export function combine(type: 'and' | 'or', nodes: readonly (QueryNode | null)[]): QueryNode | null {
  const of = nodes.filter((node) => node !== null)
  return of.length > 1 ? { type, of } : (of[0] ?? null)
}

/** What to look for to find one space-free piece of a query, such as `rate-limit` or `清空缓存`. */
function termsOf(piece: string): string[][] {
  const { words, parts } = analyseText(piece)
  const terms: string[][] = []
  for (const [index, word] of words.entries()) {
    const next = words[index + 1]
    if (!isUnspaced(word)) terms.push([word])
    // Without spaces to go by, each pair of neighbouring characters stands in for a word.
    else if (next !== undefined && isUnspaced(next)) terms.push([word, next])
    else if (!isUnspaced(words[index - 1] ?? '')) terms.push([word])
  }
  // The piece as a whole ranks an exact `app.config.ts` above its scattered words.
  if (words.length > 1 && words.length <= 8) terms.push(words)
  // As a phrase only: `sha256` finds `SHA-256`, but `node20` must not find `node18`.
  const numbered = words.map(splitNumber).filter((pair) => pair.length > 0)
  // A scrap such as the `sq` of `SQLite` says nothing, and would only count the same word again.
  const telling = parts.filter((part) => part.length > 2)
  return terms.concat(
    numbered,
    telling.map((part) => [part]),
  )
}

/** Matches any word of the pieces. Stop words are left out unless there is nothing else. */
export function anyWord(pieces: readonly string[]): QueryNode | null {
  const phrases = new Map<string, Phrase>()
  for (const words of pieces.flatMap(termsOf)) {
    const known = phrases.get(words.join(' '))
    if (known) known.repeats = (known.repeats ?? 1) + 1
    else phrases.set(words.join(' '), { type: 'phrase', words })
  }
  const all = [...phrases.values()]
  const telling = all.filter(({ words }) => !words.every((word) => STOP_WORDS.has(word)))
  return combine('or', (telling.length > 0 ? telling : all).slice(0, MAX_TERMS))
}

/** The phrases that make an entry match, as opposed to those that rule it out. */
export function wantedPhrases(node: QueryNode): Phrase[] {
  if (node.type === 'phrase') return [node]
  return node.type === 'not' ? wantedPhrases(node.include) : node.of.flatMap(wantedPhrases)
}

/** Every phrase, also those that rule an entry out. */
export function phrasesOf(node: QueryNode): Phrase[] {
  if (node.type === 'phrase') return [node]
  return (node.type === 'not' ? [node.include, node.exclude] : node.of).flatMap(phrasesOf)
}

/** Whether any one of its phrases makes a match, so that an index may choose which of them to read. */
export function isAnyOf(node: QueryNode): boolean {
  return node.type === 'phrase' || (node.type === 'or' && node.of.every(isAnyOf))
}

/** The stem of a phrase that is one whole word. */
export function loneStemOf({ words, prefix }: Phrase): string | undefined {
  return words.length === 1 && !prefix ? stem(words.join()) : undefined
}

export function satisfies(node: QueryNode, has: (phrase: Phrase) => boolean): boolean {
  if (node.type === 'phrase') return has(node)
  if (node.type === 'not') return satisfies(node.include, has) && !satisfies(node.exclude, has)
  const holds = (child: QueryNode): boolean => satisfies(child, has)
  return node.type === 'and' ? node.of.every(holds) : node.of.some(holds)
}

export function phraseCount(node: QueryNode): number {
  if (node.type === 'phrase') return 1
  const children = node.type === 'not' ? [node.include, node.exclude] : node.of
  return children.reduce((count, child) => count + phraseCount(child), 0)
}

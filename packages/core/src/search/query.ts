// Parses a query into a tree, which each store translates for its index. No query is ever a syntax error.

import { analyseText, findSeries, isUnspaced, STOP_WORDS, splitNumber, stem } from './words.js'

/** Adjacent words, lowercase, without accents and unstemmed. One word is a phrase too. */
export interface Phrase {
  type: 'phrase'
  words: string[]
  /** The last word is only the beginning of a word. */
  prefix?: true
  /** How often the query has it, if more than once. */
  repeats?: number
  /** The word of the query that this is another form of. A word and its forms are scored as one. */
  formOf?: string
}

/** A parsed query, for a store to translate. Its words hold no space, quote or other ASCII punctuation. */
export type QueryNode =
  Phrase | { type: 'and' | 'or'; of: QueryNode[] } | { type: 'not'; include: QueryNode; exclude: QueryNode }

/** A pasted log has thousands of words. More than this many only cost time. */
const MAX_TERMS = 200

export function combine(type: 'and' | 'or', nodes: readonly (QueryNode | null)[]): QueryNode | null {
  const of = nodes.filter((node) => node !== null)
  return of.length > 1 ? { type, of } : (of[0] ?? null)
}

/** Returns the phrases to look for to find one space-free piece of a query, such as `rate-limit` or `清空缓存`. */
function splitTerms(piece: string, isAlone: boolean): string[][] {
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
  // A fragment such as the `sq` of `SQLite` means nothing, and would count the same word twice.
  const meaningful = parts.filter((part) => part.length > 2)
  // Beside other words, `3.1.8` also ranks what is said of 3.1 and 3.1.7. Alone it means that version only.
  const series = isAlone ? [] : words.flatMap(findSeries)
  return terms.concat(
    numbered,
    meaningful.concat(series).map((part) => [part]),
  )
}

/** Matches any word of the pieces. Stop words are left out unless there is nothing else. */
function anyWord(pieces: readonly string[], functionWords?: ReadonlySet<string>): QueryNode | null {
  const phrases = new Map<string, Phrase>()
  for (const words of pieces.flatMap((piece) => splitTerms(piece, pieces.length === 1))) {
    const known = phrases.get(words.join(' '))
    if (known) known.repeats = (known.repeats ?? 1) + 1
    else phrases.set(words.join(' '), { type: 'phrase', words })
  }
  const all = [...phrases.values()]
  const isStopWord = (word: string): boolean => STOP_WORDS.has(word) || functionWords?.has(word) === true
  const meaningful = all.filter(({ words }) => !words.every(isStopWord))
  return combine('or', (meaningful.length > 0 ? meaningful : all).slice(0, MAX_TERMS))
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

/** Returns the stem of a phrase that is one whole word, and otherwise undefined. */
export function loneStemOf(phrase: Phrase): string | undefined {
  const word = loneWordOf(phrase)
  return word === undefined ? undefined : stem(word)
}

/** Returns the word of a phrase that is one whole word, and otherwise undefined. */
export function loneWordOf({ words, prefix }: Phrase): string | undefined {
  return words.length === 1 && !prefix ? words[0] : undefined
}

/** Returns a query in which each lone word may be met by its `alternatives` too. */
export function addAlternatives(node: QueryNode, alternatives: ReadonlyMap<string, Phrase[]>): QueryNode {
  const add = (child: QueryNode): QueryNode => addAlternatives(child, alternatives)
  if (node.type === 'not') return { type: 'not', include: add(node.include), exclude: add(node.exclude) }
  if (node.type !== 'phrase') return { type: node.type, of: node.of.map(add) }
  const others = alternatives.get(loneWordOf(node) ?? '') ?? []
  return others.length > 0 ? { type: 'or', of: [node, ...others] } : node
}

export function satisfies(node: QueryNode, has: (phrase: Phrase) => boolean): boolean {
  if (node.type === 'phrase') return has(node)
  if (node.type === 'not') return satisfies(node.include, has) && !satisfies(node.exclude, has)
  const holds = (child: QueryNode): boolean => satisfies(child, has)
  return node.type === 'and' ? node.of.every(holds) : node.of.some(holds)
}

interface ParsedQuery {
  /** Any of the words. Null when the text holds none. */
  plain: QueryNode | null
  /** What its quotes, `*`, `AND`, `OR` and `NOT` ask for. Null when it has none, or they make no sense. */
  strict: QueryNode | null
}

/** Never fails: text that is not a well-formed expression is plain words. `functionWords` are more stop words. */
export function parseQuery(text: string, functionWords?: ReadonlySet<string>): ParsedQuery {
  return { plain: anyWord(text.trim().split(/\s+/), functionWords), strict: parseOperators(text) }
}

/** A quoted phrase, a bracket, or a run of anything else. A quote inside a word is no delimiter. */
const TOKEN: RegExp = /["“][^"“”]*["”]\*?|[()]|[^\s()]+/g
const QUOTED: RegExp = /^["“].*["”]\*?$/s
const OPERATORS: ReadonlySet<string | undefined> = new Set(['AND', 'OR', 'NOT'])
const MAX_DEPTH = 12
/** Each operand can expand to many phrases. A larger expression is taken to be pasted text. */
const MAX_PHRASES: number = 2 * MAX_TERMS

/** With this many bare words around them, quotes are part of a sentence, as in `relation "users" does not exist`. */
const SENTENCE_WORDS = 3

class Malformed extends Error {}

function toPhrase(token: string): Phrase | null {
  const words = analyseText(token).words.slice(0, MAX_TERMS)
  if (words.length === 0) return null
  return token.endsWith('*') ? { type: 'phrase', words, prefix: true } : { type: 'phrase', words }
}

/** From loosest to tightest: `OR`, `AND`, `NOT`, then words side by side. */
class Parser {
  private readonly tokens: readonly string[]
  private position: number = 0
  private depth: number = 0

  constructor(tokens: readonly string[]) {
    this.tokens = tokens
  }

  parse(): QueryNode {
    const node = this.parseOr()
    if (this.position < this.tokens.length) throw new Malformed()
    return node
  }

  private take(...expected: string[]): boolean {
    const found = expected.every((token, offset) => this.tokens[this.position + offset] === token)
    if (found) this.position += expected.length
    return found
  }

  private parseOr(): QueryNode {
    const of = [this.parseAnd()]
    while (this.take('OR')) of.push(this.parseAnd())
    return required(combine('or', of))
  }

  private parseAnd(): QueryNode {
    const of = [this.parseNot()]
    while (this.take('AND')) of.push(this.parseNot())
    return required(combine('and', of))
  }

  private parseNot(): QueryNode {
    const include = this.parseAdjacent()
    const excluded: QueryNode[] = []
    while (this.take('NOT') || this.take('AND', 'NOT')) excluded.push(this.parseAdjacent())
    const exclude = combine('or', excluded)
    return exclude ? { type: 'not', include, exclude } : include
  }

  /** Phrases and brackets are all required. Bare words then only rank; alone, any of them will do. */
  private parseAdjacent(): QueryNode {
    const needed: (QueryNode | null)[] = []
    const prefixes: (QueryNode | null)[] = []
    const bare: string[] = []
    for (let token = this.operand(); token !== undefined; token = this.operand()) {
      if (token === '(') needed.push(this.parseGroup())
      else if (QUOTED.test(token)) needed.push(toPhrase(token))
      else if (token.endsWith('*')) prefixes.push(toPhrase(token))
      else bare.push(token)
    }
    // An operand such as `rate-limit` means that term, not "rate or limit".
    const words = bare.length === 1 ? toPhrase(bare.join()) : anyWord(bare)
    const optional = combine('or', [...prefixes, words])
    const must = combine('and', needed)
    if (!must || !optional) return required(must ?? optional)
    const [first = null] = needed.filter((node) => node?.type === 'phrase')
    return { type: 'and', of: [must, required(first ? combine('or', [first, optional]) : optional)] }
  }

  private operand(): string | undefined {
    const token = this.tokens[this.position]
    if (token === undefined || token === ')' || OPERATORS.has(token)) return undefined
    this.position++
    return token
  }

  private parseGroup(): QueryNode {
    if (++this.depth > MAX_DEPTH) throw new Malformed()
    const node = this.parseOr()
    if (!this.take(')')) throw new Malformed()
    this.depth--
    return node
  }
}

function required(node: QueryNode | null): QueryNode {
  if (!node) throw new Malformed()
  return node
}

/** Returns each NOT with its neighbours, as a phrase. If an entry has that phrase, the NOT was pasted text. */
export function literalNots(text: string): QueryNode | null {
  const tokens = text.match(TOKEN) ?? []
  const phrases = tokens.slice(0, MAX_TERMS).flatMap((token, index) => {
    if (token !== 'NOT') return []
    const before = analyseText(tokens[index - 1] ?? '').words.slice(-1)
    const after = analyseText(tokens.slice(index + 1, index + 3).join(' ')).words.slice(0, 2)
    const windows = [
      [...before, 'not', ...after.slice(0, 1)],
      ['not', ...after],
    ]
    return windows.filter((words) => words.length === 3).map((words): Phrase => ({ type: 'phrase', words }))
  })
  return combine('or', phrases)
}

/** Null when the text uses no operator, or uses them in a way that has no meaning. */
function parseOperators(text: string): QueryNode | null {
  let tokens: string[] = text.match(TOKEN) ?? []
  if (tokens.length > MAX_TERMS) return null
  if (!tokens.some((token) => OPERATORS.has(token))) {
    // Brackets group only around operators; elsewhere they are punctuation, as in `close()`.
    tokens = tokens.filter((token) => token !== '(' && token !== ')')
    if (!tokens.some((token) => QUOTED.test(token) || /^[^*]+\*$/.test(token))) return null
    const quoted = tokens.filter((token) => QUOTED.test(token))
    if (quoted.length > 0 && tokens.length - quoted.length >= SENTENCE_WORDS) {
      const phrases = tokens.filter((token) => QUOTED.test(token) || token.endsWith('*')).map(toPhrase)
      const exact = phrases.filter((phrase) => phrase && (phrase.prefix || phrase.words.length > 1))
      return combine('or', [...exact, anyWord(tokens)])
    }
  }
  try {
    const node = new Parser(tokens).parse()
    return phrasesOf(node).length > MAX_PHRASES ? null : node
  } catch (error) {
    if (error instanceof Malformed) return null
    throw error
  }
}

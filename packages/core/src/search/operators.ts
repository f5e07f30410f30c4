import { anyWord, combine, MAX_TERMS, type Phrase, phraseCount, type QueryNode } from './query-node.js'
import { analyseText } from './words.js'

/** A quoted phrase, a bracket, or a run of anything else. A quote inside a word is no delimiter. */
const TOKEN: RegExp = /["“][^"“”]*["”]\*?|[()]|[^\s()]+/g
const QUOTED: RegExp = /^["“].*["”]\*?$/s
const OPERATORS: ReadonlySet<string | undefined> = new Set(['AND', 'OR', 'NOT'])
const MAX_DEPTH = 12
/** Each operand can expand to many phrases. An expression past this size was pasted, not meant. */
const MAX_PHRASES: number = 2 * MAX_TERMS

/** With this many bare words around them, quotes are part of a sentence, as in `relation "users" does not exist`. */
const SENTENCE_WORDS = 3

class Malformed extends Error {}

function phraseOf(token: string): Phrase | null {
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
    const node = this.either()
    if (this.position < this.tokens.length) throw new Malformed()
    return node
  }

  private take(...expected: string[]): boolean {
    const found = expected.every((token, offset) => this.tokens[this.position + offset] === token)
    if (found) this.position += expected.length
    return found
  }

  private either(): QueryNode {
    const of = [this.both()]
    while (this.take('OR')) of.push(this.both())
    return required(combine('or', of))
  }

  private both(): QueryNode {
    const of = [this.without()]
    while (this.take('AND')) of.push(this.without())
    return required(combine('and', of))
  }

  private without(): QueryNode {
    const include = this.sideBySide()
    const excluded: QueryNode[] = []
    while (this.take('NOT') || this.take('AND', 'NOT')) excluded.push(this.sideBySide())
    const exclude = combine('or', excluded)
    return exclude ? { type: 'not', include, exclude } : include
  }

  /** Phrases and brackets are all required. Bare words then only rank; alone, any of them will do. */
  private sideBySide(): QueryNode {
    const needed: (QueryNode | null)[] = []
    const prefixes: (QueryNode | null)[] = []
    const bare: string[] = []
    for (let token = this.operand(); token !== undefined; token = this.operand()) {
      if (token === '(') needed.push(this.bracketed())
      else if (QUOTED.test(token)) needed.push(phraseOf(token))
      else if (token.endsWith('*')) prefixes.push(phraseOf(token))
      else bare.push(token)
    }
    // An operand such as `rate-limit` means that term, not "rate or limit".
    const words = bare.length === 1 ? phraseOf(bare.join()) : anyWord(bare)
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

  private bracketed(): QueryNode {
    if (++this.depth > MAX_DEPTH) throw new Malformed()
    const node = this.either()
    if (!this.take(')')) throw new Malformed()
    this.depth--
    return node
  }
}

function required(node: QueryNode | null): QueryNode {
  if (!node) throw new Malformed()
  return node
}

/** Each NOT with its neighbours, as a phrase. An entry that has it shows that the NOT was pasted, not meant. */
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
export function parseOperators(text: string): QueryNode | null {
  let tokens: string[] = text.match(TOKEN) ?? []
  if (tokens.length > MAX_TERMS) return null
  if (!tokens.some((token) => OPERATORS.has(token))) {
    // Brackets group only around operators; elsewhere they are punctuation, as in `close()`.
    tokens = tokens.filter((token) => token !== '(' && token !== ')')
    if (!tokens.some((token) => QUOTED.test(token) || /^[^*]+\*$/.test(token))) return null
    const quoted = tokens.filter((token) => QUOTED.test(token))
    if (quoted.length > 0 && tokens.length - quoted.length >= SENTENCE_WORDS) {
      const phrases = tokens.filter((token) => QUOTED.test(token) || token.endsWith('*')).map(phraseOf)
      const exact = phrases.filter((phrase) => phrase && (phrase.prefix || phrase.words.length > 1))
      return combine('or', [...exact, anyWord(tokens)])
    }
  }
  try {
    const node = new Parser(tokens).parse()
    return phraseCount(node) > MAX_PHRASES ? null : node
  } catch (error) {
    if (error instanceof Malformed) return null
    throw error
  }
}

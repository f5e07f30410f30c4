import { anyWord, combine, MAX_TERMS, type Phrase, phraseCount, type QueryNode } from './query-node.js'
import { analyseText } from './words.js'

/** A quoted phrase, a bracket, or a run of anything else. A quote inside a word is no delimiter. */
const TOKEN: RegExp = /["“][^"“”]*["”]\*?|[()]|[^\s()]+/g
const QUOTED: RegExp = /^["“].*["”]\*?$/s
const OPERATORS: ReadonlySet<string | undefined> = new Set(['AND', 'OR', 'NOT'])
const MAX_DEPTH = 12
/** Each operand can expand to many phrases. An expression past this size was pasted, not meant. */
const MAX_PHRASES: number = 2 * MAX_TERMS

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

/** Null when the text uses no operator, or uses them in a way that has no meaning. */
export function parseOperators(text: string): QueryNode | null {
  let tokens: string[] = text.match(TOKEN) ?? []
  if (tokens.length > MAX_TERMS) return null
  if (!tokens.some((token) => OPERATORS.has(token))) {
    // Brackets group only around operators; elsewhere they are punctuation, as in `close()`.
    tokens = tokens.filter((token) => token !== '(' && token !== ')')
    if (!tokens.some((token) => QUOTED.test(token) || /^[^*]+\*$/.test(token))) return null
  }
  try {
    const node = new Parser(tokens).parse()
    return phraseCount(node) > MAX_PHRASES ? null : node
  } catch (error) {
    if (error instanceof Malformed) return null
    throw error
  }
}

import { parseOperators } from './operators.js'
import { anyWord, type QueryNode } from './query-node.js'

export interface ParsedQuery {
  /** Any of the words. Null when the text holds none. */
  plain: QueryNode | null
  /** What its quotes, `*`, `AND`, `OR` and `NOT` ask for. Null when it has none, or they make no sense. */
  strict: QueryNode | null
}

/** Never fails: text that is not a well-formed expression is plain words. */
export function parseQuery(text: string): ParsedQuery {
  return { plain: anyWord(text.split(/\s+/)), strict: parseOperators(text) }
}

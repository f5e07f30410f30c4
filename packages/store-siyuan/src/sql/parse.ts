import { messageOf } from '@mootbook/core'
import { type Node, refuse, variant } from './tree.js'

/** A chain of over 700 operators overflows the parser's stack, and it stays broken afterwards. */
const MOST_TERMS = 600
/** One that never ends is taken too, so that no text is scanned twice. The parser refuses it. */
const QUOTED: RegExp = /--[^\n]*|\/\*[\s\S]*?(?:\*\/|$)|'[^']*'?|"[^"]*"?|`[^`]*`?|\[[^\]]*\]?/g
/** Every operator is a word or a symbol, so a list of values may be long. */
const TERM: RegExp = /[^\s\w(),.]|[a-z_]\w*/gi

function checkSize(sql: string): void {
  if ((sql.replace(QUOTED, ' ').match(TERM) ?? []).length > MOST_TERMS)
    refuse(`This SQL has over ${MOST_TERMS} words and operators. Split it, or use IN in place of many ORs.`)
}

/** The tree of one SELECT. */
export async function parseSelect(sql: string): Promise<Node> {
  checkSize(sql)
  const { init, parse } = await import('@guanmingchiu/sqlparser-ts')
  await init()
  let statements: Node[]
  try {
    statements = parse(sql, 'sqlite')
  } catch (error) {
    refuse(
      `This SQL does not parse: ${messageOf(error)
        .replace(/^sql parser error: /, '')
        .slice(0, 300)}.`,
    )
  }
  if (statements.length !== 1) refuse('Give exactly one SELECT statement.')
  const [kind, query] = variant(statements[0])
  if (kind !== 'Query') refuse('Only SELECT is allowed: SQL here is read-only.')
  return query
}

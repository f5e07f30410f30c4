import { LIMITS, MootError } from '@mootbook/core'
import { getNodeValue, type Node, type ParseError, parseTree, visit } from 'jsonc-parser'

export function unreadable(name: string, text: string, format: string, line: number): MootError {
  // A parser's own message may quote the file, and so a token.
  const problem = /^<{7} /m.test(text)
    ? 'holds git conflict markers. Finish the merge.'
    : `is not valid ${format} at line ${line}. Mend it there.`
  return new MootError('BAD_CONFIG', `${name} ${problem}`)
}

/** The parser recurses, and so does all that reads its tree. */
function checkDepth(name: string, text: string): void {
  let depth = 0
  const enter = (): void => {
    if (++depth > LIMITS.depth)
      throw new MootError('BAD_CONFIG', `${name} is nested more than ${LIMITS.depth} levels deep.`)
  }
  const leave = (): void => void depth--
  visit(text, { onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave })
}

/** Comments and trailing commas are allowed. A file with nothing but comments has no tree. */
export function treeOf(name: string, text: string): Node | undefined {
  checkDepth(name, text)
  const errors: ParseError[] = []
  const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true })
  const [error] = errors
  if (error) throw unreadable(name, text, 'JSON', text.slice(0, error.offset).split(/\r\n|\n|\r/).length)
  if (tree && tree.type !== 'object') throw new MootError('BAD_CONFIG', `${name} must hold one JSON object.`)
  return tree
}

/** Of two equal keys the last counts, as it does for the host. */
export function nodeAt(node: Node | undefined, [key, ...rest]: readonly string[]): Node | undefined {
  if (key === undefined) return node
  const members = node?.type === 'object' ? node.children : undefined
  return nodeAt(members?.findLast(({ children }) => children?.[0]?.value === key)?.children?.[1], rest)
}

/** With ordinary prototypes, so that it compares equal to a literal. */
export function plainValue(node: Node): unknown {
  return JSON.parse(JSON.stringify(getNodeValue(node)))
}

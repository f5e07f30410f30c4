import { posix } from 'node:path'
import type { Citation } from '@mootbook/core'
import { hashLine, type Source } from './source.js'

/** How cited lines are indented, in a language where that has meaning. */
export interface Nesting {
  /** A hash of which cited line lies under which. The width of an indent is no part of it. */
  shape: number
  /** The first cited line's indent, in columns. */
  indent: number
  /** The hash of the line that opens the block which the citation starts in, or 0 at the top level. */
  parent: number
  /** The hash of the line that opens a block just before the citation and at its level, or 0. */
  sibling: number
  /** 1 where a leading tab has meaning, as in a Makefile. */
  tabs: number
}

interface Statement {
  line: string
  indent: number
}

const INDENTED: RegExp =
  /\.(?:py[iwx]?|ya?ml|bzl|bazel|star|hs|elm|purs|fs[ix]?|nim|coffee|sass|styl|pug|haml|slim|gd|scala)$|^(?:BUILD|Snakefile|Tiltfile|\.?[Jj]ustfile)$/
const MAKEFILE: RegExp = /^(?:GNU)?makefile(?:\.\w+)?$|\.(?:mk|mak)$/i

/** Blank lines and comments are left out, since their indentation means nothing. */
function readStatements(lines: readonly string[]): Statement[] {
  return lines.flatMap((line) => {
    const [, space = '', rest = ''] = /^([ \t]*)(.*)/.exec(line) ?? []
    if (rest.trim() === '' || /^#(?:\s|$)/.test(rest)) return []
    // A YAML list may stand at the same column as its key.
    return { line, indent: space.replaceAll('\t', '        ').length + Number(/^-(?:\s|$)/.test(rest)) }
  })
}

function hashShape(statements: readonly Statement[], tabs: number): number {
  const open: number[] = []
  const steps = statements.map(({ line, indent }) => {
    let closed = 0
    let level: number | undefined
    for (; (open.at(-1) ?? -1) >= indent; closed++) level = open.pop()
    const leavesBlock = open.length === 0 && level !== undefined && level > indent
    open.push(indent)
    return `${closed}${leavesBlock ? '<' : ''}${tabs && line.startsWith('\t') ? 't' : ''}`
  })
  return hashLine(steps.join())
}

/** The lines that open the blocks around a statement, innermost first, and the earlier lines of its own block. */
function readContext(above: readonly Statement[], indent: number): { parents: number[]; block: Statement[] } {
  const parents: number[] = []
  let level = indent
  for (const each of above.toReversed()) {
    if (each.indent >= level) continue
    parents.push(hashLine(each.line.trim()))
    level = each.indent
  }
  return { parents, block: above.slice(above.findLastIndex((each) => each.indent < indent) + 1) }
}

/** Returns undefined for a file whose indentation has no meaning. */
export function measureNesting({ lines }: Source, { path, start = 1, end }: Citation): Nesting | undefined {
  const name = posix.basename(path)
  const tabs = Number(MAKEFILE.test(name))
  if (!tabs && !INDENTED.test(name) && !/^#!.*python/.test(lines[0] ?? '')) return undefined
  const cited = readStatements(lines.slice(start - 1, end))
  const indent = cited[0]?.indent ?? 0
  const { parents, block } = readContext(
    cited.length > 0 ? readStatements(lines.slice(0, start - 1)) : [],
    indent,
  )
  const before = block.findLast((each) => each.indent === indent)
  const sibling = before && before !== block.at(-1) ? hashLine(before.line.trim()) : 0
  return {
    shape: hashShape(cited, tabs),
    indent,
    parent: parents[0] ?? 0,
    sibling: parents.includes(sibling) ? 0 : sibling,
    tabs,
  }
}

/**
 * Whether lines with the cited words are still nested as they were. Indenting them all alike changes nothing,
 * unless that takes them out of their block or into the block before them.
 */
export function keepsNesting(
  { lines }: Source,
  was: Nesting,
  { start = 1, end }: Omit<Citation, 'path'>,
): boolean {
  const cited = readStatements(lines.slice(start - 1, end))
  if (hashShape(cited, was.tabs) !== was.shape) return false
  const [first] = cited
  if (!first || (was.parent === 0 && was.sibling === 0)) return true
  const { parents, block } = readContext(readStatements(lines.slice(0, start - 1)), first.indent)
  if (parents.includes(was.sibling)) return false
  if (parents.includes(was.parent) && first.indent >= was.indent) return true
  return !block.some(({ line }) => hashLine(line.trim()) === was.parent)
}

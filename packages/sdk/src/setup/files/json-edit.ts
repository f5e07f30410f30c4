// jsonc-parser's own edits reformat their neighbours and drop comments. These two are exact inverses.
import { isObject } from '@mootbook/core/driver'
import type { Node } from 'jsonc-parser'
import { lineEndOf } from '../../files/lines.js'

/** A comma or a comment. */
interface Mark {
  text: string
  start: number
  end: number
}

const BREAK: RegExp = /[\r\n]/

function endOf(node: Node): number {
  return node.offset + node.length
}

function splice(text: string, start: number, end: number, middle: string = ''): string {
  return text.slice(0, start) + middle + text.slice(end)
}

/** What lies before a container's member, or before its closing bracket. `filled` is where the white space starts. */
function spaceBefore(text: string, container: Node, index: number): { marks: Mark[]; filled: number } {
  const [previous, next] = [container.children?.[index - 1], container.children?.[index]]
  const from = previous ? endOf(previous) : container.offset + 1
  const between = text.slice(from, next?.offset ?? endOf(container) - 1)
  const marks = [...between.matchAll(/\/\/[^\r\n]*|\/\*[\s\S]*?\*\/|,/g)].map(({ 0: mark, index: at }) => ({
    text: mark,
    start: from + at,
    end: from + at + mark.length,
  }))
  return { marks, filled: marks.at(-1)?.end ?? from }
}

function commaIn(marks: readonly Mark[]): Mark | undefined {
  return marks.find(({ text }) => text === ',')
}

function endsInLineComment(marks: readonly Mark[]): boolean {
  return marks.at(-1)?.text.startsWith('//') === true
}

function indentAt(text: string, offset: number): string {
  const start = Math.max(text.lastIndexOf('\n', offset), text.lastIndexOf('\r', offset)) + 1
  return /^[ \t]*/.exec(text.slice(start, offset))?.[0] ?? ''
}

export function inline(value: unknown): string {
  return Array.isArray(value) ? `[${value.map(inline).join(', ')}]` : JSON.stringify(value)
}

/** `newline` is a line end with the present indentation. */
function printed(value: unknown, newline: string, step: string): string {
  const inner = newline + step
  if (Array.isArray(value) && value.some(isObject))
    return `[${value.map((item) => inner + printed(item, inner, step)).join(',')}${newline}]`
  if (!isObject(value) || Object.keys(value).length === 0) return inline(value)
  const members = Object.entries(value).map(
    ([key, item]) => `${inner}${JSON.stringify(key)}: ${printed(item, inner, step)}`,
  )
  return `{${members.join(',')}${newline}}`
}

/**
 * Adds a last member, in the file's own style. `gap` is what stood before the closing bracket of an
 * empty container, where that had to become a new line.
 */
export function insertMember(
  text: string,
  container: Node,
  key: string | undefined,
  value: unknown,
): { text: string; gap?: string } {
  const members = container.children ?? []
  const last = members.at(-1)
  const close = endOf(container) - 1
  const { marks, filled } = spaceBefore(text, container, members.length)
  const around = last ? container : container.parent?.type === 'property' && container.parent.parent
  const isSpread = !around || BREAK.test(text.slice(around.offset, endOf(around)))

  const step = /^([ \t]+)"/m.exec(text)?.[1] ?? '  '
  const outer = lineEndOf(text) + indentAt(text, container.offset)
  const hasOwnLine = last && BREAK.test(text.slice(container.offset, last.offset))
  const newline = hasOwnLine ? lineEndOf(text) + indentAt(text, last.offset) : outer + step
  const label = key === undefined ? '' : `${JSON.stringify(key)}: `
  const member = isSpread
    ? newline + label + printed(value, newline, step)
    : (last ? ' ' : '') + label + inline(value)

  if (!last) {
    const gap = text.slice(filled, close)
    if (isSpread && !BREAK.test(gap)) return { text: splice(text, filled, close, member + outer), gap }
    return { text: splice(text, filled, filled, member) }
  }
  if (commaIn(marks)) return { text: splice(text, filled, filled, `${member},`) }
  return { text: splice(splice(text, filled, filled, member), endOf(last), endOf(last), ',') }
}

/** Takes out a value, with its key and one comma. Comments around it stay. */
export function removeMember(text: string, node: Node, gap?: string): string {
  const member = node.parent?.type === 'property' ? node.parent : node
  const container = member.parent
  if (!container?.children) return text
  const index = container.children.indexOf(member)
  const before = spaceBefore(text, container, index)
  const after = spaceBefore(text, container, index + 1)
  const own = commaIn(after.marks)
  const isAlone = container.children.length === 1 && after.marks.every((mark) => mark === own)
  const isAfterComment = endsInLineComment(before.marks)
  if (gap !== undefined && isAlone && !isAfterComment)
    return splice(text, before.filled, endOf(container) - 1, gap)

  const rest = own ? splice(text, own.start, own.end) : text
  // Whatever shares its line must not slide into a comment on the line above.
  const keepsLine = isAfterComment && !/^[ \t]*[\r\n]/.test(rest.slice(endOf(member)))
  const without = splice(rest, keepsLine ? member.offset : before.filled, endOf(member))
  const earlier = own ? undefined : commaIn(before.marks)
  return earlier ? splice(without, earlier.start, earlier.end) : without
}

export function replaceValue(text: string, node: Node, source: string): string {
  return splice(text, node.offset, endOf(node), source)
}

export function sourceOf(text: string, node: Node): string {
  return text.slice(node.offset, endOf(node))
}

// Reads a host's JSON or TOML settings, and edits JSON in place. jsonc-parser's own edits reformat their
// neighbours and drop comments, so members are inserted and removed here, by two exact inverses.
import { readFileSync, statSync } from 'node:fs'
import { isObject } from '@mootbook/core/driver'
import type { Node } from 'jsonc-parser'
import { parse as parseToml, TomlError } from 'smol-toml'
import { badSyntax, parseJson, parseJsonTree } from '../config/json-file.js'
import type { Draft } from '../files/drafts.js'
import { findLineEnd } from '../files/drafts.js'
import { decodeText } from '../text.js'

export type Source = Pick<Draft, 'name' | 'text'>

/** Reads settings that lie outside the repository. A missing file is blank. */
export function readUserFile(path: string): Source {
  const isFile = statSync(path, { throwIfNoEntry: false })?.isFile()
  return { name: path, text: isFile ? decodeText(readFileSync(path), path) : '' }
}

export function isToml({ name }: Source): boolean {
  return name.endsWith('.toml')
}

/** The value at `path` in a JSON or TOML file. A missing or blank file holds an empty object. */
export function readSetting(source: Source, ...path: readonly string[]): unknown {
  const { name, text = '' } = source
  if (!isToml(source)) return getField(parseJson(name, text), ...path)
  try {
    return getField(parseToml(text, { integersAsBigInt: 'asNeeded' }), ...path)
  } catch (error) {
    if (!(error instanceof TomlError)) throw error
    throw badSyntax(name, text, `it is not valid TOML at line ${error.line}. Mend it there.`)
  }
}

export function getField(value: unknown, ...path: readonly string[]): unknown {
  return path.reduce(
    (inner, key) => (isObject(inner) && Object.hasOwn(inner, key) ? inner[key] : undefined),
    value,
  )
}

/** Returns a list as it is, a lone value as a list of one, and null or undefined as an empty list. */
export function toList(value: unknown): unknown[] {
  return [value ?? []].flat()
}

export function findNode({ name, text = '' }: Source, path: readonly string[]): Node | undefined {
  return path.reduce(childNode, parseJsonTree(name, text))
}

/** Of two equal keys the last counts, as it does for the host. */
export function childNode(node: Node | undefined, key: string): Node | undefined {
  const members = node?.type === 'object' ? node.children : undefined
  return members?.findLast(({ children }) => children?.[0]?.value === key)?.children?.[1]
}

/** The hooks in one event's list. Some hosts put them in groups, each with a `hooks` list of its own. */
export function hookNodes(list: Node | undefined): Node[] {
  return (list?.children ?? []).flatMap((item) => childNode(item, 'hooks')?.children ?? [item])
}

/** A comma or a comment between members. */
interface Mark {
  text: string
  start: number
  end: number
}

const LINE_BREAK: RegExp = /[\r\n]/

function nodeEnd(node: Node): number {
  return node.offset + node.length
}

function splice(text: string, start: number, end: number, middle: string = ''): string {
  return text.slice(0, start) + middle + text.slice(end)
}

/** The marks before a container's member, or before its closing bracket. `filled` is the offset after the last of them. */
function marksBefore(text: string, container: Node, index: number): { marks: Mark[]; filled: number } {
  const [previous, next] = [container.children?.[index - 1], container.children?.[index]]
  const from = previous ? nodeEnd(previous) : container.offset + 1
  const between = text.slice(from, next?.offset ?? nodeEnd(container) - 1)
  const marks = [...between.matchAll(/\/\/[^\r\n]*|\/\*[\s\S]*?\*\/|,/g)].map(({ 0: mark, index: at }) => ({
    text: mark,
    start: from + at,
    end: from + at + mark.length,
  }))
  return { marks, filled: marks.at(-1)?.end ?? from }
}

function findComma(marks: readonly Mark[]): Mark | undefined {
  return marks.find(({ text }) => text === ',')
}

function indentAt(text: string, offset: number): string {
  const start = Math.max(text.lastIndexOf('\n', offset), text.lastIndexOf('\r', offset)) + 1
  return /^[ \t]*/.exec(text.slice(start, offset))?.[0] ?? ''
}

export function formatInline(value: unknown): string {
  return Array.isArray(value) ? `[${value.map(formatInline).join(', ')}]` : JSON.stringify(value)
}

/** `newline` is a line end with the present indentation. */
function formatValue(value: unknown, newline: string, step: string): string {
  const inner = newline + step
  if (Array.isArray(value) && value.some(isObject))
    return `[${value.map((item) => inner + formatValue(item, inner, step)).join(',')}${newline}]`
  if (!isObject(value) || Object.keys(value).length === 0) return formatInline(value)
  const members = Object.entries(value).map(
    ([key, item]) => `${inner}${JSON.stringify(key)}: ${formatValue(item, inner, step)}`,
  )
  return `{${members.join(',')}${newline}}`
}

/**
 * Adds a last member, in the file's own style. If an empty container had to be spread over lines,
 * `gap` is the white space that it held.
 */
export function insertMember(
  text: string,
  container: Node,
  key: string | undefined,
  value: unknown,
): { text: string; gap?: string } {
  const members = container.children ?? []
  const last = members.at(-1)
  const close = nodeEnd(container) - 1
  const { marks, filled } = marksBefore(text, container, members.length)
  const around = last ? container : container.parent?.type === 'property' && container.parent.parent
  const isMultiline = !around || LINE_BREAK.test(text.slice(around.offset, nodeEnd(around)))

  const step = /^([ \t]+)"/m.exec(text)?.[1] ?? '  '
  const outer = findLineEnd(text) + indentAt(text, container.offset)
  const hasOwnLine = last && LINE_BREAK.test(text.slice(container.offset, last.offset))
  const newline = hasOwnLine ? findLineEnd(text) + indentAt(text, last.offset) : outer + step
  const label = key === undefined ? '' : `${JSON.stringify(key)}: `
  const member = isMultiline
    ? newline + label + formatValue(value, newline, step)
    : (last ? ' ' : '') + label + formatInline(value)

  if (!last) {
    const gap = text.slice(filled, close)
    if (isMultiline && !LINE_BREAK.test(gap))
      return { text: splice(text, filled, close, member + outer), gap }
    return { text: splice(text, filled, filled, member) }
  }
  if (findComma(marks)) return { text: splice(text, filled, filled, `${member},`) }
  return { text: splice(splice(text, filled, filled, member), nodeEnd(last), nodeEnd(last), ',') }
}

/** Takes out a value, with its key and one comma. Comments around it stay. */
export function removeMember(text: string, node: Node, gap?: string): string {
  const member = node.parent?.type === 'property' ? node.parent : node
  const container = member.parent
  if (!container?.children) return text
  const index = container.children.indexOf(member)
  const before = marksBefore(text, container, index)
  const after = marksBefore(text, container, index + 1)
  const own = findComma(after.marks)
  const isAlone = container.children.length === 1 && after.marks.every((mark) => mark === own)
  const isAfterComment = before.marks.at(-1)?.text.startsWith('//')
  if (gap !== undefined && isAlone && !isAfterComment)
    return splice(text, before.filled, nodeEnd(container) - 1, gap)

  const rest = own ? splice(text, own.start, own.end) : text
  // Whatever shares its line must not slide into a comment on the line above.
  const keepsLine = isAfterComment && !/^[ \t]*[\r\n]/.test(rest.slice(nodeEnd(member)))
  const without = splice(rest, keepsLine ? member.offset : before.filled, nodeEnd(member))
  const earlier = own ? undefined : findComma(before.marks)
  return earlier ? splice(without, earlier.start, earlier.end) : without
}

export function replaceValue(text: string, node: Node, source: string): string {
  return splice(text, node.offset, nodeEnd(node), source)
}

export function nodeSource(text: string, node: Node): string {
  return text.slice(node.offset, nodeEnd(node))
}

import { closeSync, openSync, readFileSync } from 'node:fs'
import { MootError } from '@mootbook/core'
import { isObject } from '@mootbook/core/driver'
import { chunksOf, linesOf, MAX_LINE_BYTES, parseLine, sourceOf, TOO_LONG } from '@mootbook/log/files'
import { MAX_SOURCE_BYTES } from '../../citations/source.js'
import { decodeText } from '../../text.js'
import { type Skip, skip } from './item.js'
import { type SourceFile, unreadable } from './sources.js'

const MAX_MARKDOWN_LINES = 200_000
/** How JSON begins when it is one list, or is printed on many lines. */
const DOCUMENT: RegExp = /^\s*(?:\[\s*[{\]]|\{[ \t]*\r?\n)/

export interface JsonLine {
  line: number
  value: unknown
}

/** The lines of a text file, whatever its encoding and line ends. */
export function textLines(file: SourceFile): string[] | Skip {
  const tooLarge = (limit: string): Skip => skip(file, 'TOO_LARGE', `it is over ${limit} long. Split it`)
  if (file.size > MAX_SOURCE_BYTES) return tooLarge(`${MAX_SOURCE_BYTES / 2 ** 20} MB`)
  try {
    const text = decodeText(readFileSync(file.path), 'it')
    if (text.includes('\0'))
      return skip(file, 'MALFORMED', 'it holds NUL bytes. If it is text, save it as UTF-8')
    const lines = text.replace(/^\ufeff/, '').split(/\r{0,2}\n|\r/, MAX_MARKDOWN_LINES + 1)
    return lines.length > MAX_MARKDOWN_LINES
      ? tooLarge(`${MAX_MARKDOWN_LINES.toLocaleString('en')} lines`)
      : lines
  } catch (error) {
    return error instanceof MootError
      ? skip(file, 'MALFORMED', error.message.slice(0, -1))
      : unreadable(file, error)
  }
}

/** A list, or the MCP server's answer to `read_graph`, as the lines that it stands for. */
function recordsIn(value: unknown): unknown[] {
  if (Array.isArray(value)) return value
  if (!isObject(value) || !Array.isArray(value.entities)) return [value]
  const typed = (type: string, list: unknown): unknown[] =>
    Array.isArray(list) ? list.map((each) => (isObject(each) ? { type, ...each } : each)) : []
  return [...typed('entity', value.entities), ...typed('relation', value.relations)]
}

/** Streams JSON Lines. `onRead` hears how much of the file is done, from 0 to 1. */
export function* jsonLines(file: SourceFile, onRead?: (share: number) => void): Generator<JsonLine | Skip> {
  let descriptor: number | undefined
  try {
    descriptor = openSync(file.path, 'r')
    const source = sourceOf(descriptor)
    const isDocument = source.size <= MAX_LINE_BYTES && DOCUMENT.test(source.read(0, 256).toString())
    const whole = isDocument ? parseLine(source.read(0, source.size)) : undefined
    if (whole && 'value' in whole) {
      for (const value of recordsIn(whole.value)) yield { line: 1, value }
      return
    }
    let line = 0
    for (const { bytes, end } of chunksOf(source, 0)) {
      if (!bytes) yield skip(file, 'TOO_LARGE', TOO_LONG, ++line)
      for (const text of bytes ? linesOf(bytes) : []) {
        const parsed = parseLine(text)
        line++
        if (parsed && 'fault' in parsed) yield skip(file, 'MALFORMED', parsed.fault, line)
        else if (parsed) for (const value of recordsIn(parsed.value)) yield { line, value }
      }
      onRead?.(end / source.size)
    }
  } catch (error) {
    yield unreadable(file, error)
  } finally {
    if (descriptor !== undefined) closeSync(descriptor)
  }
}

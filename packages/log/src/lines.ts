// Reads the lines of a log's files, without the index.
import { closeSync, openSync } from 'node:fs'
import { eraseFrom, eventFault, keysOf, type MemoryEvent, MootError } from '@mootbook/core'
import { isObject, jsonBulkFault } from '@mootbook/core/driver'
import {
  type JsonLine,
  NEWLINE,
  openSource,
  parseLine,
  readChunks,
  type Source,
  splitLines,
  statIfExists,
} from '@mootbook/node'
import { type LogFile, withFile } from './layout.js'

/** Has room for the longest text escaped to six times its size. Reading a line takes 15 to 25 times its size. */
const MAX_LINE_BYTES: number = 8 * 1024 * 1024
export const TOO_LONG: string = 'it is over 8 MB long'

/** A line that is not blank, with its place. */
export type LogLine = JsonLine & { file: string; line: number }

/** Refuses a line that could not be read back. */
export function asLines(values: readonly object[]): string {
  const lines = values.map((value) => `${JSON.stringify(value)}\n`)
  if (lines.some((line) => Buffer.byteLength(line) > MAX_LINE_BYTES))
    throw new MootError('TOO_LARGE', `An event was not stored: as JSON ${TOO_LONG}. Shorten or split it.`)
  return lines.join('')
}

/** Returns undefined for a blank line. */
export function parseLogLine(bytes: Buffer): JsonLine | undefined {
  return bytes.length > MAX_LINE_BYTES ? { fault: TOO_LONG } : parseLine(bytes, jsonBulkFault)
}

/** Returns undefined for a blank line or a bad one. */
export function parseValue(bytes: Buffer): unknown {
  const line = parseLogLine(bytes)
  return line && 'value' in line ? line.value : undefined
}

/** Whether the line opens an object and ends before closing it. A power cut may leave NUL bytes for the rest. */
export function isCutShort(line: Buffer): boolean {
  if (line.length > MAX_LINE_BYTES) return false
  const text = line.toString('latin1').trimEnd()
  if (!text.startsWith('{')) return text !== '' && !/[^\0]/.test(text)
  let depth = 0
  let inString = false
  for (let at = 0; at < text.length; at++) {
    if (text[at] === '\\') at++
    else if (text[at] === '"') inString = !inString
    else if (!inString && text[at] === '{') depth++
    else if (!inString && text[at] === '}' && --depth === 0) return false
  }
  return true
}

/** Whether this is what a killed writer leaves at the end of a segment. Such a line was never acknowledged. */
export function isTorn(line: Buffer): boolean {
  return line.at(-1) !== NEWLINE && isCutShort(line)
}

/** Yields the lines of a segment, except for a torn last one. */
export function* linesIn(file: string, bytes: Buffer, linesBefore: number = 0): Generator<LogLine> {
  let line = linesBefore
  for (const text of splitLines(bytes)) {
    const parsed = parseLogLine(text)
    line++
    if (parsed && ('value' in parsed || !isTorn(text))) yield { ...parsed, file, line }
  }
}

export function withSource<Result>(
  { path, content }: Pick<LogFile, 'path' | 'content'>,
  work: (source: Source) => Result,
): Result {
  const descriptor = openSync(path, 'r')
  try {
    const source = openSource(descriptor)
    const bytes = content?.()
    return work(
      bytes ? { ...source, size: bytes.length, read: (start, end) => bytes.subarray(start, end) } : source,
    )
  } finally {
    closeSync(descriptor)
  }
}

/** Visits the lines of a segment. With `word`, blocks of lines without it are skipped, and are not counted. */
export function scanFile(file: LogFile, visit: (line: LogLine) => void, word?: string): void {
  const { name } = file
  withFile('read', name, () =>
    withSource(file, (source) => {
      let line = 0
      for (const { bytes } of readChunks(source)) {
        if (!bytes) visit({ file: name, line: ++line, fault: TOO_LONG })
        else if (word === undefined || bytes.includes(word)) {
          for (const each of linesIn(name, bytes, line)) visit(each)
          line += [...splitLines(bytes)].length
        }
      }
    }),
  )
}

/** Finds the `redact` events in these segments, in one quick pass. */
export function findRedactions(files: readonly LogFile[]): MemoryEvent[] {
  const found: MemoryEvent[] = []
  function visit(line: LogLine): void {
    const value = 'value' in line ? line.value : undefined
    const isRedaction = isObject(value) && value.type === 'redact'
    if (isRedaction && !eventFault(value)) found.push(value as unknown as MemoryEvent)
  }
  for (const file of files) if (statIfExists(file.path)) scanFile(file, visit, '"redact"')
  return found
}

/** Returns the keys, among `purged`, of the entries whose text the event still holds. */
export function findUnerased(event: MemoryEvent, purged: ReadonlySet<string>): string[] {
  if (purged.size === 0 || event.type === 'redact') return []
  const size = (each: MemoryEvent): number => JSON.stringify(each).length
  return keysOf(event).filter((key) => purged.has(key) && size(eraseFrom(event, key)) < size(event))
}

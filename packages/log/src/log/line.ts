import { isUtf8 } from 'node:buffer'
import { jsonBulkFault } from '@mootbook/core/driver'
import { MAX_LINE_BYTES, NEWLINE, TOO_LONG } from './source.js'

/** A line of JSONL: a value, a reason why it is bad, or nothing when it is blank. */
export type Line = { json: string; value: unknown } | { fault: string } | undefined

const CONFLICT_MARKER: RegExp = /^(<{7}|={7}|>{7}|\|{7})( |$)/

export function parseLine(bytes: Buffer): Line {
  if (bytes.length > MAX_LINE_BYTES) return { fault: TOO_LONG }
  // `trim` also takes off a BOM and a carriage return.
  const json = bytes.toString().trim()
  if (json === '') return undefined
  const bulk = jsonBulkFault(json)
  if (bulk) return { fault: bulk }
  let value: unknown
  try {
    value = JSON.parse(json)
  } catch {
    if (CONFLICT_MARKER.test(json)) return { fault: 'it is a git conflict marker' }
    if (json.includes('\0')) return { fault: 'it holds NUL bytes; save the file as UTF-8' }
    if (json.includes('}\r{'))
      return { fault: 'its line ends are bare carriage returns; save the file with LF or CRLF' }
    return {
      fault:
        json.startsWith('{') && !json.endsWith('}') ? 'it is only part of a record' : 'it is not valid JSON',
    }
  }
  return isUtf8(bytes) ? { json, value } : { fault: 'it is not valid UTF-8; save the file as UTF-8' }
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

/** Whether this is what a killed writer leaves at the end of a segment. It was never acknowledged. */
export function isTorn(line: Buffer): boolean {
  return line.at(-1) !== NEWLINE && isCutShort(line)
}

export function asLines(values: readonly object[]): string {
  return values.map((value) => `${JSON.stringify(value)}\n`).join('')
}

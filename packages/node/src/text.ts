// Turns bytes into text, and reads files of JSON lines. No other file knows about encodings.
import { isUtf8 } from 'node:buffer'
import { fstatSync, readSync, type Stats } from 'node:fs'
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js'

export const NEWLINE = 0x0a
export const MAX_LINE_BYTES: number = 32 * 1024 * 1024
export const TOO_LONG: string = `it is over ${MAX_LINE_BYTES / 2 ** 20} MB long`
/** UTF-16 is converted in memory. A longer file is read as it is, and its lines are reported as bad. */
const MAX_UTF16_BYTES: number = 2 * MAX_LINE_BYTES
const BLOCK_BYTES: number = 128 * 1024
/** Fits every JSON value, by its two ends. */
const JSON_SHAPE: RegExp = /^(?:\{\s*(?:".*)?\}|\[.*\]|".*"|-?\d[\d.eE+-]*|true|false|null)$/s
const CONFLICT_MARKER: RegExp = /^(<{7}|={7}|>{7}|\|{7})( |$)/

/**
 * Reads UTF-8, or the UTF-16 that Windows shells write. Any other bytes throw a `TypeError`, or become U+FFFD if
 * `fatal` is false.
 */
export function decode(bytes: Uint8Array, { fatal = true }: { fatal?: boolean } = {}): string {
  return new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal }).decode(bytes)
}

/** Returns the encoding to convert a file from, given its first bytes, or undefined if it is read as it is. */
function findUtf16(start: Uint8Array, size: number): string | undefined {
  const encoding = getBOMEncoding(start)
  return encoding?.startsWith('utf-16') && size <= MAX_UTF16_BYTES ? encoding : undefined
}

/** Converts a whole file from UTF-16, and returns any other unchanged. Damage is left for `parseLine` to report. */
export function toUtf8(bytes: Buffer): Buffer {
  const encoding = findUtf16(bytes, bytes.length)
  // `stream` drops a stray last byte, which would otherwise become a bad line.
  return encoding ? Buffer.from(new TextDecoder(encoding).decode(bytes, { stream: true })) : bytes
}

/** An open file's bytes as UTF-8, whatever it was saved as. */
export interface Source {
  stats: Stats
  size: number
  /** True for a UTF-16 file. `size` and offsets then refer to the converted text. */
  isConverted: boolean
  read(start: number, end: number): Buffer
}

/** The source can be used for as long as the descriptor is open. */
export function openSource(descriptor: number): Source {
  const stats = fstatSync(descriptor)
  function read(start: number, end: number): Buffer {
    const buffer = Buffer.allocUnsafe(Math.max(0, Math.min(end, stats.size) - start))
    return buffer.subarray(0, readSync(descriptor, buffer, 0, buffer.length, start))
  }
  if (!findUtf16(read(0, 2), stats.size)) return { stats, size: stats.size, isConverted: false, read }
  const text = toUtf8(read(0, stats.size))
  return { stats, size: text.length, isConverted: true, read: (start, end) => text.subarray(start, end) }
}

/** A run of whole lines, or the unfinished line at the end of a file. */
export interface Chunk {
  start: number
  end: number
  /** Null for a line that is too long to read. */
  bytes: Buffer | null
}

function findLineEnd(source: Source, from: number): number {
  for (let at = from; at < source.size; at += BLOCK_BYTES) {
    const found = source.read(at, at + BLOCK_BYTES).indexOf(NEWLINE)
    if (found >= 0) return at + found + 1
  }
  return source.size
}

export function* readChunks(source: Source, from: number = 0): Generator<Chunk> {
  for (let start = from; start < source.size; ) {
    const block = source.read(start, start + BLOCK_BYTES)
    const whole = block.lastIndexOf(NEWLINE) + 1
    const end = whole > 0 ? start + whole : findLineEnd(source, start + block.length)
    if (whole > 0) yield { start, end, bytes: block.subarray(0, whole) }
    else yield { start, end, bytes: end - start > MAX_LINE_BYTES ? null : source.read(start, end) }
    start = end
  }
}

/** Yields each line with its line end. */
export function* splitLines(bytes: Buffer): Generator<Buffer> {
  for (let start = 0; start < bytes.length; ) {
    const end = bytes.indexOf(NEWLINE, start) + 1 || bytes.length
    yield bytes.subarray(start, end)
    start = end
  }
}

/** A line's JSON and its value, or the reason why the line is bad. */
export type JsonLine = { json: string; value: unknown } | { fault: string }

function explainBadJson(json: string): string {
  if (CONFLICT_MARKER.test(json)) return 'it is a git conflict marker'
  if (json.includes('\0')) return 'it holds NUL bytes; save the file as UTF-8'
  if (json.includes('}\r{')) return 'its line ends are bare carriage returns; save the file with LF or CRLF'
  return json.startsWith('{') && !json.endsWith('}') ? 'it is only part of a record' : 'it is not valid JSON'
}

/** Returns undefined for a blank line. `findBulkFault` says why JSON would take too much memory to parse. */
export function parseLine(
  bytes: Buffer,
  findBulkFault: (json: string) => string | undefined,
): JsonLine | undefined {
  if (bytes.length > MAX_LINE_BYTES) return { fault: TOO_LONG }
  // `trim` also takes off a BOM and a carriage return.
  const json = bytes.toString().trim()
  if (json === '') return undefined
  const fault = findBulkFault(json)
  if (fault) return { fault }
  // A failed parse is slow, and a file may have a million lines that are not JSON at all.
  if (!JSON_SHAPE.test(json)) return { fault: explainBadJson(json) }
  const { stackTraceLimit } = Error
  Error.stackTraceLimit = 0
  try {
    const value: unknown = JSON.parse(json)
    return isUtf8(bytes) ? { json, value } : { fault: 'it is not valid UTF-8; save the file as UTF-8' }
  } catch {
    return { fault: explainBadJson(json) }
  } finally {
    Error.stackTraceLimit = stackTraceLimit
  }
}

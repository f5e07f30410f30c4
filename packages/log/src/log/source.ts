import { closeSync, fstatSync, openSync, readSync, type Stats } from 'node:fs'
import type { LogFile } from '../layout.js'

/** Well above the longest event, whose texts may be escaped to six times their size. */
export const MAX_LINE_BYTES: number = 32 * 1024 * 1024
export const TOO_LONG: string = `it is over ${MAX_LINE_BYTES / 2 ** 20} MB long`
export const NEWLINE = 0x0a
/** Such a file is converted in memory. A longer one is read as it is, and its lines are reported. */
const MAX_UTF16_BYTES: number = 2 * MAX_LINE_BYTES
const BLOCK_BYTES: number = 128 * 1024

/** A run of whole lines, or the unfinished line at the end of a file. */
export interface Chunk {
  start: number
  end: number
  /** Null for a line too long to read. */
  bytes: Buffer | null
}

/** A file's bytes as UTF-8, whatever it was saved as. */
export interface Source {
  stats: Stats
  size: number
  /** True for UTF-16, which Windows tools write: offsets are then into the converted text. */
  converted: boolean
  read(start: number, end: number): Buffer
}

function isUtf16(bytes: Buffer, size: number = bytes.length): boolean {
  return size <= MAX_UTF16_BYTES && ['fffe', 'feff'].includes(bytes.toString('hex', 0, 2))
}

/** Converts a whole file from UTF-16. Any other is returned as it is. */
export function asUtf8(bytes: Buffer): Buffer {
  if (!isUtf16(bytes)) return bytes
  const units = bytes.subarray(2, bytes.length - (bytes.length % 2))
  return Buffer.from((bytes[0] === 0xfe ? Buffer.from(units).swap16() : units).toString('utf16le'))
}

/** Good for as long as the descriptor is open. */
export function sourceOf(descriptor: number): Source {
  const stats = fstatSync(descriptor)
  const read = (start: number, end: number): Buffer => {
    const buffer = Buffer.allocUnsafe(Math.max(0, Math.min(end, stats.size) - start))
    return buffer.subarray(0, readSync(descriptor, buffer, 0, buffer.length, start))
  }
  if (!isUtf16(read(0, 2), stats.size)) return { stats, size: stats.size, converted: false, read }
  const text = asUtf8(read(0, stats.size))
  return { stats, size: text.length, converted: true, read: (start, end) => text.subarray(start, end) }
}

export function withSource<Result>(path: string, work: (source: Source) => Result): Result {
  const descriptor = openSync(path, 'r')
  try {
    return work(sourceOf(descriptor))
  } finally {
    closeSync(descriptor)
  }
}

export function withLogFile<Result>(
  { path, content }: Pick<LogFile, 'path' | 'content'>,
  work: (source: Source) => Result,
): Result {
  return withSource(path, (source) => {
    const bytes = content?.()
    return work(
      bytes ? { ...source, size: bytes.length, read: (start, end) => bytes.subarray(start, end) } : source,
    )
  })
}

function endOfLine(source: Source, from: number): number {
  for (let at = from; at < source.size; at += BLOCK_BYTES) {
    const found = source.read(at, at + BLOCK_BYTES).indexOf(NEWLINE)
    if (found >= 0) return at + found + 1
  }
  return source.size
}

export function* chunksOf(source: Source, from: number): Generator<Chunk> {
  for (let start = from; start < source.size; ) {
    const block = source.read(start, start + BLOCK_BYTES)
    const whole = block.lastIndexOf(NEWLINE) + 1
    const end = whole > 0 ? start + whole : endOfLine(source, start + block.length)
    if (whole > 0) yield { start, end, bytes: block.subarray(0, whole) }
    else yield { start, end, bytes: end - start > MAX_LINE_BYTES ? null : source.read(start, end) }
    start = end
  }
}

/** Each line with its line end. */
export function* linesOf(bytes: Buffer): Generator<Buffer> {
  for (let start = 0; start < bytes.length; ) {
    const end = bytes.indexOf(NEWLINE, start) + 1 || bytes.length
    yield bytes.subarray(start, end)
    start = end
  }
}

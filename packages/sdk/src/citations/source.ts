import { closeSync, constants, openSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { decodeText } from '../text.js'
import { pathInProject } from './paths.js'

export const MAX_SOURCE_BYTES: number = 8 * 1024 * 1024
/** Stands for the start and the end of a file, which are landmarks like any line. */
export const FILE_START = 1
export const FILE_END = 2

/** The lines of a file that are not blank, between `FILE_START` and `FILE_END`. A place in it is an index. */
export interface Code {
  hashes: number[]
  /** Each one's line in the file, from 1. */
  numbers: number[]
}

export function hashLine(line: string): number {
  let hash = 0x811c9dc5
  for (let at = 0; at < line.length; at++) hash = Math.imul(hash ^ line.charCodeAt(at), 0x01000193)
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b)
  return (hash ^ (hash >>> 13)) >>> 0
}

/** Of each line that is not blank, without the white space at its ends. */
export function hashesOf(lines: readonly string[]): number[] {
  return lines.map((line) => line.trim()).flatMap((line) => (line === '' ? [] : hashLine(line)))
}

function textOf(bytes: Buffer): string {
  try {
    return decodeText(bytes, 'The file')
  } catch {
    return bytes.toString('latin1')
  }
}

/** A file's content, as citations see it. */
export class Source {
  readonly size: number
  readonly isBinary: boolean
  /** A binary file has one. */
  readonly lines: string[]
  private hashed: Code | undefined

  constructor(bytes: Buffer) {
    const text = textOf(bytes)
    this.size = bytes.length
    this.isBinary = text.includes('\0')
    this.lines = this.isBinary ? [bytes.toString('base64')] : text.split(text.includes('\n') ? '\n' : '\r')
    if (this.lines.at(-1) === '') this.lines.pop()
  }

  /** Made on first use: most citations are fresh, and need only their own lines hashed. */
  get code(): Code {
    if (this.hashed) return this.hashed
    const hashes = [FILE_START]
    const numbers = [0]
    this.lines.forEach((line, index) => {
      const bare = line.trim()
      if (bare === '') return
      hashes.push(hashLine(bare))
      numbers.push(index + 1)
    })
    hashes.push(FILE_END)
    numbers.push(this.lines.length + 1)
    this.hashed = { hashes, numbers }
    return this.hashed
  }
}

export type Unread = 'absent' | 'no file' | 'too large' | 'unreadable'

/** The path may come from a clone, so only a regular file of the project is opened. */
export function readSource(root: string, path: string): Source | Unread {
  const inside = pathInProject(root, path)
  if (inside === undefined) return 'absent'
  const file = join(root, inside)
  let descriptor: number | undefined
  try {
    const stats = statSync(file)
    if (!stats.isFile()) return 'no file'
    if (stats.size > MAX_SOURCE_BYTES) return 'too large'
    descriptor = openSync(file, constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW)
    return new Source(readFileSync(descriptor))
  } catch (error) {
    return /^E(ACCES|PERM|IO|MFILE)$/.test((error as NodeJS.ErrnoException).code ?? '')
      ? 'unreadable'
      : 'absent'
  } finally {
    if (descriptor !== undefined) closeSync(descriptor)
  }
}

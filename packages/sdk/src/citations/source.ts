// Finds and reads cited files. A stored path may come from a clone, so nothing outside the project is ever opened.
import { closeSync, constants, existsSync, openSync, readFileSync, realpathSync, statSync } from 'node:fs'
import { basename, dirname, isAbsolute, join, relative, resolve, sep, win32 } from 'node:path'
import { type Citation, citationOf } from '@mootbook/core'
import { expandHome, isInProject, isOnOtherShare } from '@mootbook/node'
import { decodeAnyFile } from '../text.js'

export function formatRef({ path, start, end }: Citation): string {
  if (start === undefined) return path
  return `${path}:${start}${end === start ? '' : `-${end}`}`
}

/** Follows every symlink, as far as the path exists. */
function realPath(path: string): string {
  const rest: string[] = []
  for (let known = path; known !== dirname(known); known = dirname(known)) {
    try {
      return join(realpathSync.native(known), ...rest)
    } catch {
      rest.unshift(basename(known))
    }
  }
  return path
}

/** Returns the real path from the root, with forward slashes, or undefined if it is outside the project or in `.git`. */
export function pathInProject(root: string, path: string): string | undefined {
  // A path with a drive letter is never taken as relative, on any system.
  if (win32.isAbsolute(path) && !isAbsolute(path)) return undefined
  if (isOnOtherShare(root, path)) return undefined
  const real = realPath(resolve(root, path))
  if (!isInProject(root, real)) return undefined
  const inside = relative(root, real).split(sep).join('/')
  // A Mac may spell an accent on disk as two characters. Its git stores one, and so other systems check out one.
  return process.platform === 'darwin' ? inside.normalize('NFC') : inside
}

/** Resolves a path that somebody typed against the first of the folders that has it, or else against the last. */
export function resolveTyped(typed: string, folders: readonly string[]): string {
  if (/^~[/\\]/.test(typed)) return resolve(expandHome(typed))
  if (win32.isAbsolute(typed)) return typed
  const paths = folders.map((folder) => resolve(folder, typed))
  return paths.find(existsSync) ?? paths.at(-1) ?? typed
}

/** The folder that a path which may not exist yet is meant from: the user's, unless only the root has its first part. */
export function pickFolder(root: string, dir: string, typed: string): string {
  const [first = ''] = typed.split('/')
  return existsSync(join(dir, first)) || !existsSync(join(root, first)) ? dir : root
}

/**
 * Resolves a file that a read names, without any line numbers. Programs give paths from the root, so that is tried
 * first unless it begins with `./` or `../`.
 */
export function pathForFilter(root: string, dir: string, file: string): string {
  const typed = file.replaceAll('\\', '/')
  const cited = citationOf({ ref: typed, fingerprint: '' })
  const path = cited?.start === undefined ? typed : cited.path
  const folders = /^\.\.?(?:\/|$)/.test(typed) ? [dir, root, dir] : [root, dir, pickFolder(root, dir, path)]
  const inside = pathInProject(root, resolveTyped(path, folders))
  return inside === '' ? '.' : (inside ?? file)
}

export const MAX_SOURCE_BYTES: number = 8 * 1024 * 1024
/** Stands for the start and the end of a file, which are landmarks like any line. */
export const FILE_START = 1
export const FILE_END = 2

/** The hashes of a file's lines that are not blank, between `FILE_START` and `FILE_END`. A "place" is an index in it. */
export interface Code {
  hashes: number[]
  /** The line number of each hash, from 1. */
  numbers: number[]
  /** These are filled on first use, so that many citations of one file go through it once. */
  placesByMark?: Map<number, number[]>
  runsByLength?: Map<number, Uint32Array>
}

export function hashLine(line: string): number {
  let hash = 0x811c9dc5
  for (let at = 0; at < line.length; at++) hash = Math.imul(hash ^ line.charCodeAt(at), 0x01000193)
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b)
  return (hash ^ (hash >>> 13)) >>> 0
}

/** A file's content, as citations see it. */
export class Source {
  readonly size: number
  readonly isBinary: boolean
  /** A binary file is one line. */
  readonly lines: string[]
  private hashed: Code | undefined

  constructor(bytes: Buffer) {
    const { text } = decodeAnyFile(bytes)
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

/** Why a file was not read. */
export type Unread = 'absent' | 'no file' | 'too large' | 'unreadable'

/** Reads a regular file of the project. */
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

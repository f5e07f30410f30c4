// What is stored about cited code, so that it can be found again: a hash of the lines, landmarks in and around them,
// and their nesting. Stored fingerprints depend on every hash and constant here.
import { posix } from 'node:path'
import type { Citation } from '@mootbook/core'
import { hashLine, type Source } from './source.js'

/** How cited lines are indented, in a language where that has meaning. */
interface Nesting {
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

/** A line that occurred only once in the file: a short hash of it, and its distance from the first cited line. */
export interface Landmark {
  mark: number
  offset: number
}

/** Counts and distances are in lines that are not blank. */
export interface Fingerprint {
  length: number
  hash: number
  /** How often the cited lines occurred in their file, and which of those copies was meant, from 0. */
  copies: number
  copy: number
  /** Whether the lines can be recognised without their surroundings. A lone `}` cannot. */
  isDistinctive: boolean
  /** In the order of the file: before the cited lines, among them, and after them. */
  landmarks: Landmark[]
  /** Absent where indentation has no meaning, and in fingerprints of earlier releases. */
  nesting?: Nesting
  /** From `identifyProject`. Empty in a store that only one project reads. */
  project: string[]
}

const VERSION = '1'
const RADIX = 36
const MARK_DIGITS = 4
const MARKS: number = RADIX ** MARK_DIGITS
/** Bounds the memory for one file's runs. */
const LENGTHS_KEPT = 32
const MULTIPLIER = 0x9e3779b1
const LANDMARKS_BESIDE = 3
const LANDMARKS_WITHIN = 6
const DISTINCTIVE_LETTERS = 24
const FORMAT: RegExp =
  /^1((?:\.[\da-z]{1,7}){5})((?:\.[\da-z]{4}-?[\da-z]{1,5}){0,32})((?:~[\da-z]{1,7}){5})?((?:@\w{1,40}){0,4})$/

/** The fingerprint for lines of a file that was not there, as when it is on another branch. No code matches it. */
export const UNSEEN: Fingerprint = {
  length: 1,
  hash: 0,
  copies: 0,
  copy: 0,
  isDistinctive: false,
  landmarks: [],
  project: [],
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
 * Whether lines with the cited text are still nested as they were. Indenting them all alike changes nothing,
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

export function isUnseen({ length, copies }: Fingerprint): boolean {
  return length > 0 && copies === 0
}

export function toMark(lineHash: number): number {
  return lineHash % MARKS
}

export function hashRun(hashes: readonly number[]): number {
  return hashes.reduce((sum, hash) => (Math.imul(sum, MULTIPLIER) + hash) >>> 0, 0)
}

/** Returns the hash of the run of `length` lines that ends at each place, in one pass with a rolling hash. */
function hashRuns(hashes: readonly number[], length: number): Uint32Array {
  let leaving = 1
  for (let step = 0; step < length; step++) leaving = Math.imul(leaving, MULTIPLIER)
  const sums = new Uint32Array(hashes.length - 1)
  for (let at = 1; at < sums.length; at++) {
    const left = at > length ? Math.imul(hashes[at - length] ?? 0, leaving) : 0
    sums[at] = Math.imul(sums[at - 1] ?? 0, MULTIPLIER) + (hashes[at] ?? 0) - left
  }
  return sums
}

/** Finds each place at which a run of lines has this hash. */
export function findRuns({ code }: Source, { length, hash }: Pick<Fingerprint, 'length' | 'hash'>): number[] {
  if (length > code.hashes.length) return []
  code.runsByLength ??= new Map()
  const sums = code.runsByLength.get(length) ?? hashRuns(code.hashes, length)
  if (code.runsByLength.size < LENGTHS_KEPT) code.runsByLength.set(length, sums)
  const places: number[] = []
  for (let at = sums.indexOf(hash, Math.max(1, length)); at >= 0; at = sums.indexOf(hash, at + 1))
    places.push(at - length + 1)
  return places
}

/** Picks up to `count` items, evenly spaced. */
function spread<Item>(items: readonly Item[], count: number): Item[] {
  if (items.length <= count) return [...items]
  const step = (items.length - 1) / (count - 1)
  return Array.from({ length: count }, (_, index) => items[Math.round(index * step)] as Item)
}

function pickLandmarks({ code }: Source, place: number, length: number): Landmark[] {
  const all = code.hashes.map((hash, at): Landmark => ({ mark: toMark(hash), offset: at - place }))
  const counts = new Map<number, number>()
  for (const { mark } of all) counts.set(mark, (counts.get(mark) ?? 0) + 1)
  const single = all.filter(({ mark }) => counts.get(mark) === 1)
  return [
    ...single.filter(({ offset }) => offset < 0).slice(-LANDMARKS_BESIDE),
    ...spread(
      single.filter(({ offset }) => offset >= 0 && offset < length),
      LANDMARKS_WITHIN,
    ),
    ...single.filter(({ offset }) => offset >= length).slice(0, LANDMARKS_BESIDE),
  ]
}

export function takeFingerprint(source: Source, citation: Citation): Fingerprint {
  const { start = 1, end = source.lines.length } = citation
  const { hashes, numbers } = source.code
  const place = numbers.findIndex((number) => number >= start)
  const length = numbers.findIndex((number) => number > end) - place
  const hash = hashRun(hashes.slice(place, place + length))
  const places = findRuns(source, { length, hash })
  const letters = source.lines
    .slice(start - 1, end)
    .join('')
    .replace(/[\0-/:-@[-`{-\x7f]+/g, '')
  return {
    length,
    hash,
    copies: places.length,
    copy: Math.max(0, places.indexOf(place)),
    isDistinctive: letters.length >= DISTINCTIVE_LETTERS,
    landmarks: pickLandmarks(source, place, length),
    nesting: measureNesting(source, citation),
    project: [],
  }
}

export function formatFingerprint(print: Fingerprint): string {
  const numbers = [print.length, print.hash, print.copies, print.copy, Number(print.isDistinctive)]
  const landmarks = print.landmarks.map(
    ({ mark, offset }) => mark.toString(RADIX).padStart(MARK_DIGITS, '0') + offset.toString(RADIX),
  )
  const code = [VERSION, ...numbers.map((number) => number.toString(RADIX)), ...landmarks].join('.')
  const { nesting } = print
  const nested = nesting ? [nesting.shape, nesting.indent, nesting.parent, nesting.sibling, nesting.tabs] : []
  return [[code, ...nested.map((number) => number.toString(RADIX))].join('~'), ...print.project].join('@')
}

/** Returns undefined for one that is damaged, or from a later release. */
export function parseFingerprint(text: unknown): Fingerprint | undefined {
  const [, head, body = '', nested, tail = ''] = (typeof text === 'string' && FORMAT.exec(text)) || []
  if (head === undefined) return undefined
  const toNumber = (digits: string): number => Number.parseInt(digits, RADIX)
  const [, length = 0, hash = 0, copies = 0, copy = 0, telling] = head.split('.').map(toNumber)
  const landmarks = body
    .split('.')
    .slice(1)
    .map((each) => ({
      mark: toNumber(each.slice(0, MARK_DIGITS)),
      offset: toNumber(each.slice(MARK_DIGITS)),
    }))
  const [, shape = 0, indent = 0, parent = 0, sibling = 0, tabs = 0] = nested?.split('~').map(toNumber) ?? []
  return {
    length,
    hash,
    copies,
    copy,
    isDistinctive: telling === 1,
    landmarks,
    ...(nested && { nesting: { shape, indent, parent, sibling, tabs } }),
    project: tail.split('@').slice(1),
  }
}

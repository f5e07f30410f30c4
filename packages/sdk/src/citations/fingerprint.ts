import type { Citation } from '@mootbook/core'
import { measureNesting, type Nesting } from './nesting.js'
import type { Source } from './source.js'

/** A line that stood once in the file, and its distance from the first cited line. */
export interface Landmark {
  mark: number
  offset: number
}

/** Counts and distances are in lines that are not blank. */
export interface Fingerprint {
  length: number
  hash: number
  /** How often the cited lines stood in their file, and which of those was meant, from 0. */
  copies: number
  copy: number
  /** Whether they say enough to be known without their surroundings, as `}` does not. */
  isTelling: boolean
  /** In the order of the file: before the cited lines, among them, and after them. */
  landmarks: Landmark[]
  /** Absent where indentation has no meaning, and in fingerprints of earlier releases. */
  nesting?: Nesting
  /** See `project-marks.ts`. Empty in a store that only one project reads. */
  project: string[]
}

const VERSION = '1'
const RADIX = 36
const MARK_DIGITS = 4
const MARKS: number = RADIX ** MARK_DIGITS
const MULTIPLIER = 0x9e3779b1
const LANDMARKS_BESIDE = 3
const LANDMARKS_WITHIN = 6
const TELLING_LETTERS = 24
const FORMAT: RegExp =
  /^1((?:\.[\da-z]{1,7}){5})((?:\.[\da-z]{4}-?[\da-z]{1,5}){0,32})((?:~[\da-z]{1,7}){5})?((?:@\w{1,40}){0,4})$/

/** For lines of a file that was not there, as when it is on another branch. No code matches it. */
export const UNSEEN: Fingerprint = {
  length: 1,
  hash: 0,
  copies: 0,
  copy: 0,
  isTelling: false,
  landmarks: [],
  project: [],
}

export function isUnseen({ length, copies }: Fingerprint): boolean {
  return length > 0 && copies === 0
}

export function markOf(lineHash: number): number {
  return lineHash % MARKS
}

export function hashOfRun(hashes: readonly number[]): number {
  return hashes.reduce((sum, hash) => (Math.imul(sum, MULTIPLIER) + hash) >>> 0, 0)
}

/** Each place at which a run of lines has this hash, found in one pass. */
export function placesOf({ code }: Source, { length, hash }: Pick<Fingerprint, 'length' | 'hash'>): number[] {
  const { hashes } = code
  if (length > hashes.length) return []
  let leaving = 1
  for (let step = 0; step < length; step++) leaving = Math.imul(leaving, MULTIPLIER)
  const places: number[] = []
  for (let at = 1, sum = 0; at < hashes.length - 1; at++) {
    const left = at > length ? Math.imul(hashes[at - length] ?? 0, leaving) : 0
    sum = (Math.imul(sum, MULTIPLIER) + (hashes[at] ?? 0) - left) >>> 0
    if (sum === hash && at >= length) places.push(at - length + 1)
  }
  return places
}

function spread<Item>(items: readonly Item[], count: number): Item[] {
  if (items.length <= count) return [...items]
  const step = (items.length - 1) / (count - 1)
  return Array.from({ length: count }, (_, index) => items[Math.round(index * step)] as Item)
}

function landmarksOf({ code }: Source, place: number, length: number): Landmark[] {
  const all = code.hashes.map((hash, at): Landmark => ({ mark: markOf(hash), offset: at - place }))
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

export function fingerprintOf(source: Source, citation: Citation): Fingerprint {
  const { start = 1, end = source.lines.length } = citation
  const { hashes, numbers } = source.code
  const place = numbers.findIndex((number) => number >= start)
  const length = numbers.findIndex((number) => number > end) - place
  const hash = hashOfRun(hashes.slice(place, place + length))
  const places = placesOf(source, { length, hash })
  const letters = source.lines
    .slice(start - 1, end)
    .join('')
    .replace(/[\0-/:-@[-`{-\x7f]+/g, '')
  return {
    length,
    hash,
    copies: places.length,
    copy: Math.max(0, places.indexOf(place)),
    isTelling: letters.length >= TELLING_LETTERS,
    landmarks: landmarksOf(source, place, length),
    nesting: measureNesting(source, citation),
    project: [],
  }
}

export function formatFingerprint(print: Fingerprint): string {
  const numbers = [print.length, print.hash, print.copies, print.copy, Number(print.isTelling)]
  const landmarks = print.landmarks.map(
    ({ mark, offset }) => mark.toString(RADIX).padStart(MARK_DIGITS, '0') + offset.toString(RADIX),
  )
  const code = [VERSION, ...numbers.map((number) => number.toString(RADIX)), ...landmarks].join('.')
  const { nesting } = print
  const nested = nesting ? [nesting.shape, nesting.indent, nesting.parent, nesting.sibling, nesting.tabs] : []
  return [[code, ...nested.map((number) => number.toString(RADIX))].join('~'), ...print.project].join('@')
}

/** Nothing for one that is damaged, or from a later release. */
export function parseFingerprint(text: unknown): Fingerprint | undefined {
  const [, head, body = '', nested, tail = ''] = (typeof text === 'string' && FORMAT.exec(text)) || []
  if (head === undefined) return undefined
  const numberOf = (digits: string): number => Number.parseInt(digits, RADIX)
  const [, length = 0, hash = 0, copies = 0, copy = 0, telling] = head.split('.').map(numberOf)
  const landmarks = body
    .split('.')
    .slice(1)
    .map((each) => ({
      mark: numberOf(each.slice(0, MARK_DIGITS)),
      offset: numberOf(each.slice(MARK_DIGITS)),
    }))
  const [, shape = 0, indent = 0, parent = 0, sibling = 0, tabs = 0] = nested?.split('~').map(numberOf) ?? []
  return {
    length,
    hash,
    copies,
    copy,
    isTelling: telling === 1,
    landmarks,
    ...(nested && { nesting: { shape, indent, parent, sibling, tabs } }),
    project: tail.split('@').slice(1),
  }
}

// Finds fingerprinted code in a file: exactly if it is unchanged, and by its landmarks if it has changed.
import type { Citation } from '@mootbook/core'
import { addToGroup } from '@mootbook/core/driver'
import { type Fingerprint, findRuns, hashRun, keepsNesting, type Landmark, toMark } from './fingerprint.js'
import { FILE_END, FILE_START, hashLine, type Source } from './source.js'

/** The lines of a citation. Both are absent for a whole file. */
export type Lines = Omit<Citation, 'path'>

/** A landmark that still occurs exactly once in the file. */
interface Found extends Landmark {
  place: number
}

/** Changed code is taken to have grown by at most its own length and this many lines, at either end. */
const GROWTH = 12

function findMarks({ code }: Source): Map<number, number[]> {
  if (code.placesByMark) return code.placesByMark
  code.placesByMark = new Map()
  for (const [place, hash] of code.hashes.entries()) addToGroup(code.placesByMark, toMark(hash), place)
  return code.placesByMark
}

function findLandmarks(source: Source, landmarks: readonly Landmark[]): Found[] {
  const places = findMarks(source)
  return landmarks.flatMap((landmark) => {
    const [place, another] = places.get(landmark.mark) ?? []
    return place === undefined || another !== undefined ? [] : { ...landmark, place }
  })
}

/** The nearest landmarks before and after the cited lines. */
function neighbours(found: readonly Found[], length: number): [Found | undefined, Found | undefined] {
  return [found.findLast(({ offset }) => offset < 0), found.find(({ offset }) => offset >= length)]
}

/** Where the cited lines begin, if nothing between them and the landmark has changed. */
function impliedStart({ place, offset }: Found): number {
  return place - offset
}

/** Picks the copy of the lines that was cited. Returns undefined if it is none of them. */
function pickCopy(source: Source, print: Fingerprint, places: number[], start: number): number | undefined {
  const { hashes, numbers } = source.code
  const { length, landmarks } = print
  const distance = (place: number): number => Math.abs((numbers[place] ?? 0) - start)
  const nearestFirst = places.toSorted((a, b) => distance(a) - distance(b))
  const sameCopy = places.length === print.copies ? places[print.copy] : undefined
  const untouched = nearestFirst.find((place) =>
    landmarks.every(({ mark, offset }) => toMark(hashes[place + offset] ?? 0) === mark),
  )
  if (untouched !== undefined) return untouched

  const [before, after] = neighbours(findLandmarks(source, landmarks), length)
  const [low, high] = [before?.place ?? 0, after?.place ?? hashes.length]
  const isBetween = (place: number): boolean => low > high || (place > low && place + length <= high)
  const gap = ({ offset }: Found): number => (offset < 0 ? -offset - 1 : offset - length)
  const pointed = [before ?? [], after ?? []]
    .flat()
    .sort((a, b) => gap(a) - gap(b))
    .map(impliedStart)
    .find((place) => places.includes(place) && isBetween(place))
  if (pointed !== undefined) return pointed
  if (print.isDistinctive && print.copies === 1) return nearestFirst.find(isBetween) ?? nearestFirst[0]
  if (sameCopy === undefined) return undefined
  // With no copy lost, distinctive lines are all still there. A lone `}` must also be where it belongs.
  return print.isDistinctive || (before && after && isBetween(sameCopy)) ? sameCopy : undefined
}

function linesAt({ code: { numbers } }: Source, first: number, last: number): Lines {
  return { start: numbers[first], end: numbers[last] }
}

/** Finds the cited code unchanged in this file. Returns `cited` itself if it has not moved. */
export function locate(source: Source, print: Fingerprint, cited: Lines): Lines | undefined {
  const lines = locateText(source, print, cited)
  return lines && print.nesting && !keepsNesting(source, print.nesting, lines) ? undefined : lines
}

/** As `locate`, but ignores indentation. */
export function locateText(source: Source, print: Fingerprint, cited: Lines): Lines | undefined {
  const { start, end } = cited
  const lines = source.lines.slice(start === undefined ? 0 : start - 1, end).map((line) => line.trim())
  const own = lines.filter((line) => line !== '').map(hashLine)
  const isInPlace = own.length === print.length && hashRun(own) === print.hash
  if (start === undefined) return isInPlace ? cited : undefined
  if (isInPlace && print.isDistinctive && print.copies === 1) return cited

  const places = print.length > 0 ? findRuns(source, print) : []
  const place = places.length > 0 ? pickCopy(source, print, places, start) : undefined
  if (place === undefined) return undefined
  const found = linesAt(source, place, place + print.length - 1)
  const isWithin = (found.start ?? 0) >= start && (found.end ?? 0) <= (end ?? 0)
  return isInPlace && isWithin ? cited : found
}

/** The share of the landmarks that a file has: of those beside the cited lines, or of all. */
export function likeness(source: Source, print: Fingerprint, of: 'surroundings' | 'all'): number | undefined {
  const landmarks = print.landmarks.filter(
    ({ mark, offset }) =>
      mark !== FILE_START && mark !== FILE_END && (of === 'all' || offset < 0 || offset >= print.length),
  )
  if (landmarks.length === 0) return undefined
  const wanted = new Set(landmarks.map(({ mark }) => mark))
  const marks = findMarks(source)
  return 1 - [...wanted].filter((mark) => !marks.has(mark)).length / wanted.size
}

/** The landmarks that agree with most others, so that a line which went elsewhere does not drag the range along. */
function largestCluster(found: readonly Found[], reach: number): Found[] {
  const near = (one: Found): Found[] =>
    found.filter((other) => Math.abs(impliedStart(one) - impliedStart(other)) <= reach)
  return found.map(near).reduce((best, group) => (group.length > best.length ? group : best), [])
}

/** Estimates by its landmarks where changed code is now. Returns undefined if it seems to be gone. */
export function estimate(source: Source, print: Fingerprint): Lines | undefined {
  const { length } = print
  const reach = length + GROWTH
  const found = findLandmarks(source, print.landmarks)
  const within = largestCluster(
    found.filter(({ offset }) => offset >= 0 && offset < length),
    reach,
  )
  const [before, after] = neighbours(found, length)
  const [top, bottom] = [within[0], within.at(-1)]
  let first: number
  let last: number
  if (top && bottom) {
    // At each end, the landmark that was nearest to it is the best guide.
    const fits = (outer: Found, inner: Found): boolean =>
      Math.abs(impliedStart(outer) - impliedStart(inner)) <= reach &&
      outer.place < inner.place === outer.offset < inner.offset
    const upper = before && fits(before, top) && -before.offset - 1 < top.offset ? before : top
    const lower =
      after && fits(after, bottom) && after.offset - length < length - 1 - bottom.offset ? after : bottom
    first = Math.min(impliedStart(upper), ...within.map(({ place }) => place))
    last = Math.max(impliedStart(lower) + length - 1, ...within.map(({ place }) => place))
  } else if (before && after && impliedStart(after) - impliedStart(before) <= reach) {
    first = impliedStart(before)
    last = impliedStart(after) + length - 1
  } else return undefined
  first = Math.max(first, 1)
  last = Math.min(last, source.code.hashes.length - 2)
  return first <= last ? linesAt(source, first, last) : undefined
}

import type { Phrase } from './query-node.js'
import type { Stems } from './stems.js'
import { stem } from './words.js'

/**
 * What stands in a field of `Stems` where an entry has the phrase. A stem can be shorter than the
 * beginning that was typed, so `stemsAfter` gives those of the words that begin so.
 */
export function needlesOf(
  { words, prefix }: Phrase,
  stemsAfter: (start: string) => readonly string[],
): string[] {
  if (!prefix) return [` ${words.map(stem).join(' ')} `]
  const leading = ['', ...words.slice(0, -1).map(stem), ''].join(' ')
  const start = words.at(-1) ?? ''
  const others = stemsAfter(start).filter((each) => !each.startsWith(start))
  return [leading + start, ...others.map((last) => `${leading}${last} `)]
}

/** Like `indexOf`, which stops at every space for a needle that begins with one. */
function findNeedle(field: string, needle: string, from: number = 0): number {
  const rest = needle.slice(1)
  let at = field.indexOf(rest, from + 1)
  while (at >= 0 && field[at - 1] !== ' ') at = field.indexOf(rest, at + 1)
  return at < 0 ? at : at - 1
}

export function hasAny(needles: readonly string[], { topics, text }: Stems): boolean {
  return needles.some((each) => findNeedle(text, each) >= 0 || findNeedle(topics, each) >= 0)
}

/** The offset of each occurrence, in order. */
export function placesOf(needles: readonly string[], field: string): number[] {
  const places: number[] = []
  for (const needle of needles)
    for (let at = findNeedle(field, needle); at >= 0; at = findNeedle(field, needle, at + 1)) places.push(at)
  return needles.length > 1 ? places.sort((a, b) => a - b) : places
}

/** Whether a place of one list is at most `reach` words from a place of the other. */
export function areNear(
  field: string,
  first: readonly number[],
  second: readonly number[],
  reach: number,
): boolean {
  for (let i = 0, j = 0; i < first.length && j < second.length; ) {
    const a = first[i] ?? 0
    const b = second[j] ?? 0
    let at = Math.min(a, b)
    for (let step = 0; step < reach && at >= 0; step++) {
      at = field.indexOf(' ', at + 1)
      if (at === Math.max(a, b)) return true
    }
    if (a < b) i++
    else j++
  }
  return false
}

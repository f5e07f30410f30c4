import { type Phrase, type QueryNode, wantedPhrases } from './query-node.js'
import { STOP_WORDS } from './stop-words.js'
import { analyse, isUnspaced, runPattern, stem } from './words.js'

const SNIPPET_LENGTH = 200
const LEAD_IN = 40

/** A stretch of text that a query asked for, in UTF-16 offsets. */
export interface Match {
  start: number
  end: number
  /** Tells different words of the query apart. */
  term: string
}

function spacedTerms(phrases: readonly Phrase[]): { stems: Set<string>; prefixes: string[] } {
  const words = phrases.flatMap((phrase) => phrase.words).filter((word) => !isUnspaced(word))
  const telling = words.filter((word) => !STOP_WORDS.has(word))
  return {
    stems: new Set((telling.length > 0 ? telling : words).map(stem)),
    prefixes: phrases.flatMap((phrase) => (phrase.prefix ? phrase.words.slice(-1) : [])),
  }
}

/** Where the words of a query stand in a text, in order and without overlap. */
export function findMatches(text: string, query: QueryNode): Match[] {
  const phrases = wantedPhrases(query)
  const { stems, prefixes } = spacedTerms(phrases)
  const unspaced = phrases.filter(({ words }) => words.every(isUnspaced)).map(({ words }) => words.join(''))
  const matches: Match[] = []
  for (const { 0: run, index } of text.matchAll(runPattern(text))) {
    const inside = unspaced.flatMap((term) => {
      const start = index + run.indexOf(term)
      return start < index ? [] : [{ start, end: start + term.length, term }]
    })
    for (const match of inside.sort((a, b) => a.start - b.start)) {
      const previous = matches.at(-1)
      if (previous && previous.end >= match.start) previous.end = Math.max(previous.end, match.end)
      else matches.push(match)
    }
    if (inside.length > 0) continue
    const { words, parts } = analyse(run)
    const asked = (word: string): boolean =>
      stems.has(stem(word)) || prefixes.some((prefix) => word.startsWith(prefix))
    const word = words.find(asked) ?? parts.find(asked)
    if (word !== undefined) matches.push({ start: index, end: index + run.length, term: stem(word) })
  }
  return matches
}

/** The first place from which a snippet takes in the most different words. */
function richestStart(matches: readonly Match[]): number {
  let best = {
    start: 0,
    terms: new Set(matches.filter(({ end }) => end <= SNIPPET_LENGTH).map(({ term }) => term)).size,
  }
  for (const [index, { start }] of matches.entries()) {
    const near = matches.slice(index, index + 50).filter(({ end }) => end <= start + SNIPPET_LENGTH - LEAD_IN)
    const terms = new Set(near.map(({ term }) => term)).size
    if (terms > best.terms) best = { start: Math.max(0, start - LEAD_IN), terms }
  }
  return best.start
}

/** Moves a cut back to a space if one is near, and never into a surrogate pair. */
function cleanCut(line: string, at: number): number {
  if (at <= 0 || at >= line.length) return Math.min(Math.max(at, 0), line.length)
  const space = line.slice(Math.max(0, at - 20), at + 1).lastIndexOf(' ')
  if (space >= 0) return Math.max(0, at - 20) + space
  return /[\udc00-\udfff]/.test(line.charAt(at)) ? at - 1 : at
}

/** About 200 characters of plain text on one line: the part that fits the query best, or the beginning. */
export function snippetOf(text: string, query?: QueryNode | null): string {
  const line = text.replace(/\s+/g, ' ').trim()
  if (line.length <= SNIPPET_LENGTH) return line
  const wanted = query ? richestStart(findMatches(line, query)) : 0
  const start = cleanCut(line, Math.min(wanted, line.length - SNIPPET_LENGTH))
  const end = wanted + SNIPPET_LENGTH >= line.length ? line.length : cleanCut(line, wanted + SNIPPET_LENGTH)
  return `${start > 0 ? '…' : ''}${line.slice(start, end).trim()}${end < line.length ? '…' : ''}`
}

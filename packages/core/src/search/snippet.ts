// Finds where a query's words occur in a text, to highlight them and to choose a snippet.

import { LIMITS } from '../input.js'
import { boundary } from '../text.js'
import { type Phrase, type QueryNode, wantedPhrases } from './query.js'
import { isUnspaced, mayHaveStem, STOP_WORDS, spacedRuns, stem, wordForms } from './words.js'

const SNIPPET_LENGTH = 200
const LEAD_IN = 40
const NEAR_MATCHES = 50

/** A stretch of text that a query asked for, in UTF-16 offsets. */
export interface Match {
  start: number
  end: number
  /** The word of the query that it matches. */
  term: string
}

function spacedTerms(phrases: readonly Phrase[]): { stems: Set<string>; prefixes: string[] } {
  const words = phrases.flatMap((phrase) => phrase.words).filter((word) => !isUnspaced(word))
  const meaningful = words.filter((word) => !STOP_WORDS.has(word))
  return {
    stems: new Set((meaningful.length > 0 ? meaningful : words).map(stem)),
    prefixes: phrases.flatMap((phrase) => (phrase.prefix ? phrase.words.slice(-1) : [])),
  }
}

function spacedMatches(text: string, phrases: readonly Phrase[]): Match[] {
  const { stems, prefixes } = spacedTerms(phrases)
  const isAsked = (form: { word: string; stem: string }): boolean =>
    stems.has(form.stem) || prefixes.some((prefix) => form.word.startsWith(prefix))
  const mayBeAsked = prefixes.length > 0 ? () => true : mayHaveStem(stems)
  const matches: Match[] = []
  let end = 0
  for (const run of spacedRuns(text)) {
    const start = text.indexOf(run, end)
    end = start + run.length
    const form = mayBeAsked(run) && wordForms(run).find(isAsked)
    if (form) matches.push({ start, end, term: form.stem })
  }
  return matches
}

/** Finds the query's words in scripts without spaces, such as Chinese. The matches may overlap. */
function unspacedMatches(text: string, phrases: readonly Phrase[]): Match[] {
  const stretches = phrases.flatMap(({ words }) =>
    words
      .map((word) => (isUnspaced(word) ? word : ' '))
      .join('')
      .split(' '),
  )
  // Only letters, so nothing needs escaping. The longest comes first, to be preferred.
  const terms = [...new Set(stretches)].filter(Boolean).sort((a, b) => b.length - a.length)
  if (terms.length === 0) return []
  const found = text.matchAll(new RegExp(`(?=(${terms.join('|')}))`, 'gu'))
  return Array.from(found, ({ 1: term = '', index }) => ({ start: index, end: index + term.length, term }))
}

/** Returns where the words of a query occur in a text, in order and without overlap. */
export function findMatches(text: string, query: QueryNode): Match[] {
  const phrases = wantedPhrases(query)
  const found = spacedMatches(text, phrases).concat(unspacedMatches(text, phrases))
  const matches: Match[] = []
  for (const match of found.sort((a, b) => a.start - b.start)) {
    const previous = matches.at(-1)
    if (previous && previous.end > match.start) previous.end = Math.max(previous.end, match.end)
    else matches.push(match)
  }
  return matches
}

/** Returns the first offset at which a snippet includes the most distinct words of the query. */
function findBestStart(matches: readonly Match[]): number {
  // A match may be longer than a snippet, so it counts if the query's word would fit.
  const termsBefore = (limit: number, from: number): number =>
    new Set(
      matches
        .slice(from, from + NEAR_MATCHES)
        .filter(({ start, term }) => start + term.length <= limit)
        .map(({ term }) => term),
    ).size
  const most = new Set(matches.map(({ term }) => term)).size
  let best = { start: 0, terms: termsBefore(SNIPPET_LENGTH, 0) }
  for (const [index, { start }] of matches.entries()) {
    if (best.terms === most) break
    const terms = termsBefore(start + SNIPPET_LENGTH - LEAD_IN, index)
    if (terms > best.terms) best = { start: Math.max(0, start - LEAD_IN), terms }
  }
  return best.start
}

/** Moves a cut back to a space if one is near, and never into a surrogate pair. */
function cleanCut(line: string, at: number): number {
  if (at <= 0 || at >= line.length) return Math.min(Math.max(at, 0), line.length)
  const space = line.slice(Math.max(0, at - 20), at + 1).lastIndexOf(' ')
  if (space >= 0) return Math.max(0, at - 20) + space
  return boundary(line, at)
}

/** Returns about 200 characters on one line: the part that fits the query best, or else the beginning. */
export function makeSnippet(text: string, query?: QueryNode | null): string {
  const line = text
    .slice(0, LIMITS.textBytes)
    .replace(/\s{2,}|[^\S ]/g, ' ')
    .trim()
  if (line.length <= SNIPPET_LENGTH) return line
  const wanted = query ? findBestStart(findMatches(line, query)) : 0
  const start = cleanCut(line, Math.min(wanted, line.length - SNIPPET_LENGTH))
  const end = wanted + SNIPPET_LENGTH >= line.length ? line.length : cleanCut(line, wanted + SNIPPET_LENGTH)
  return `${start > 0 ? '…' : ''}${line.slice(start, end).trim()}${end < line.length ? '…' : ''}`
}

// What callers do with a widened search: say so, highlight by it, and join the results of several KBs.

import type { Entry } from '../model/entry.js'
import { addAlternatives, type Phrase, parseQuery, type QueryNode } from './query.js'
import { rankEntries } from './rank.js'

/** A word that no entry has, with what was searched for in its place: a `prefix*`, or other spellings. */
export interface Widening {
  word: string
  to: string[]
}

interface Outcome {
  relaxed?: true
  widened?: Widening[]
}

/** Returns the query that a result answers, which is not always the one that was typed. */
export function parseAnswered(text: string, { relaxed, widened = [] }: Outcome): QueryNode | null {
  const { plain, strict } = parseQuery(text)
  const toPhrases = ({ word, to }: Widening): Phrase[] =>
    to.map((each) => ({
      type: 'phrase',
      words: [each.replace('*', '')],
      formOf: word,
      ...(each.endsWith('*') && { prefix: true }),
    }))
  if (strict && !relaxed) return strict
  return plain && addAlternatives(plain, new Map(widened.map((each) => [each.word, toPhrases(each)])))
}

/** Says how the search differs from the query. Returns undefined if it does not. */
export function describeOutcome({ relaxed, widened = [] }: Outcome): string | undefined {
  const sentences = widened.map(
    ({ word, to }) => `Nothing matches "${word}", so the search was widened to ${to.join(', ')}.`,
  )
  if (relaxed) sentences.unshift('Nothing matches the query exactly. These entries have some of its words.')
  return sentences.join(' ') || undefined
}

/** As in one store, a word is widened only if no KB has it. Takes out the hits that only such a widening found. */
export function joinWidenings<Hit extends { entry: Entry }>(
  text: string,
  results: readonly (Outcome & { hits: Hit[] })[],
): { lists: Hit[][]; widened: Widening[] } {
  const entries = results.flatMap(({ hits }) => hits.map(({ entry }) => entry))
  const isUnknown = ({ word }: Widening): boolean =>
    rankEntries(entries, { type: 'phrase', words: [word] }).length === 0
  const spellings = new Map<string, string[]>()
  const lists = results.map(({ hits, relaxed, widened: tried = [] }) => {
    const widened = tried.filter(isUnknown)
    for (const { word, to } of widened)
      spellings.set(word, [...new Set(to.concat(spellings.get(word) ?? []))])
    const query = widened.length < tried.length && parseAnswered(text, { relaxed, widened })
    return query ? hits.filter(({ entry }) => rankEntries([entry], query).length > 0) : hits
  })
  return { lists, widened: Array.from(spellings, ([word, to]) => ({ word, to })) }
}

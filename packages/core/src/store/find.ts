// The steps from a parsed query to hits, which a search and a task's context share.

import type { Entry } from '../model/entry.js'
import { detectLanguages, isEnglish, isLanguage, type Language } from '../search/language.js'
import {
  addAlternatives,
  loneStemOf,
  loneWordOf,
  phrasesOf,
  type QueryNode,
  wantedPhrases,
} from '../search/query.js'
import { makeSnippet } from '../search/snippet.js'
import { STOP_WORDS, stem } from '../search/words.js'
import type * as api from './api.js'
import type { DriverMatch } from './driver.js'
import type { Reader } from './reader.js'
import { countValues, type SearchFilter, searchDriver } from './reads.js'

/** How many entries are read to learn the language of a query, and the forms of its words. */
const LANGUAGES_READ = 5
const FORMS_READ = 50

type Sampler = (query: QueryNode) => Promise<Entry[]>

/** A match, folded. `entry` is the one to show: the one that `matched`, or its replacement. */
export interface Found {
  entry: Entry
  matched: Entry
  match: DriverMatch
}

export interface FindRequest {
  query: QueryNode
  /** The query as typed. */
  text: string
  limit: number
  accepts?(found: Found): boolean
}

/** Matches, with the query that found them. */
export interface Answer {
  query: QueryNode
  found: Found[]
  /** The languages other than English that the query may be in, judged by its matches too. */
  languages?: Language[]
}

/** Returns up to `limit` distinct entries for a parsed query, best first. */
export async function find(
  reader: Reader,
  filter: SearchFilter,
  { query, text, limit, accepts }: FindRequest,
): Promise<Found[]> {
  // Several matches can lead to one replacement, or to none, so ask for more until there are enough.
  for (let asked = limit; ; asked *= 4) {
    const matches = await searchDriver(reader.driver, filter, { query, text, limit: asked })
    const keys = matches.map(({ key }) => key)
    const { entries } = await reader.load(keys, matches)
    const found = new Map<string, Found>()
    for (const match of matches) {
      const matched = entries.get(match.key)
      const entry = matched && filter.answerFor(matched, entries)
      // A purged entry has no text to hide, and a match on one shows a fault of the index.
      if (!entry || (entry.status === 'removed' && entry.text !== '') || found.has(entry.key)) continue
      if (!accepts || accepts({ entry, matched, match })) found.set(entry.key, { entry, matched, match })
    }
    if (found.size >= limit || matches.length < asked) return [...found.values()].slice(0, limit)
  }
}

/** Makes matches ready for a caller. `query` chooses the snippets. */
export async function toHits(
  reader: Reader,
  found: readonly Found[],
  query: QueryNode | null,
): Promise<api.SearchResult['hits']> {
  const present = await reader.presenter(
    found.flatMap(({ entry, matched }) => [entry, matched]),
    found.map(({ match }) => match),
  )
  return found.map(({ entry, matched, match: { score } }) => ({
    entry: present(entry),
    score,
    snippet: makeSnippet(entry.text, query),
    ...(matched !== entry && { via: present(matched).id }),
  }))
}

/** Returns the entries whose text best matches a query, to learn which words they have. */
export function createSampler(reader: Reader, filter: SearchFilter, text: string, limit: number): Sampler {
  return async (query) => (await find(reader, filter, { query, text, limit })).map(({ matched }) => matched)
}

/** Returns the lone words of a query that no entry has. A store that reports no `terms` has none once it matches. */
export function findUnknownWords({ query, found }: Answer): string[] {
  const terms = found.length === 0 ? [] : found[0]?.match.terms
  if (!terms) return []
  const known = new Set(
    terms.flatMap(({ phrase }) => [loneStemOf(phrase), phrase.formOf && stem(phrase.formOf)]),
  )
  const words = wantedPhrases(query).flatMap((phrase) => (phrase.formOf ? [] : (loneWordOf(phrase) ?? [])))
  return words.filter((word) => !known.has(stem(word)) && !STOP_WORDS.has(word))
}

/**
 * As `find`, but a word in a language other than English finds its other forms too. They are looked for only if the
 * query or a match is in such a language, or if a word is unknown and the store has entries in one.
 */
export async function findAnyForm(
  reader: Reader,
  filter: SearchFilter,
  request: FindRequest,
  run: typeof find = find,
): Promise<Answer> {
  const { query, text } = request
  const answer = { query, found: await run(reader, filter, request) }
  if (isEnglish(text)) return answer
  const words = phrasesOf(query).flatMap((phrase) => loneWordOf(phrase) ?? [])
  const unknown = findUnknownWords(answer)
  const own = detectLanguages(text)
  const ofMatches = answer.found
    .slice(0, LANGUAGES_READ)
    .flatMap(({ matched }) => detectLanguages(matched.text))
  const languages = [...new Set([...own, ...ofMatches])]
  if (languages.length === 0 && unknown.length > 0)
    for (const { value } of await countValues(reader, 'language'))
      if (isLanguage(value)) languages.push(value)
  if (languages.length === 0) return answer

  const { findForms } = await import('../search/forms.js')
  const sample = createSampler(reader, filter, text, FORMS_READ)
  const forms = await findForms({ text, words, languages, lenient: own.length > 0 ? words : unknown, sample })
  if (forms.size === 0) return { ...answer, languages }
  const inflected = addAlternatives(query, forms)
  return { query: inflected, found: await run(reader, filter, { ...request, query: inflected }), languages }
}

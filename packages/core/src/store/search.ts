// A store's search: parses the query, asks the driver, and folds its matches into hits.

import { checkFlag, checkLimit, checkRequest, checkString, LIMITS } from '../input.js'
import type { Entry } from '../model/entry.js'
import { detectLanguages, findFunctionWords, isEnglish, isLanguage } from '../search/language.js'
import {
  addAlternatives,
  literalNots,
  loneStemOf,
  loneWordOf,
  type Phrase,
  parseQuery,
  phrasesOf,
  type QueryNode,
  wantedPhrases,
} from '../search/query.js'
import { rankEntries } from '../search/rank.js'
import { makeSnippet } from '../search/snippet.js'
import { STOP_WORDS, stem } from '../search/words.js'
import type * as api from './api.js'
import type { DriverMatch } from './driver.js'
import type { Reader } from './reader.js'
import { countValues, FILTER_FIELDS, parseSearchFilter, type SearchFilter, searchDriver } from './reads.js'

/** How many entries are read to learn the language of a query, the forms of its words, and a word's spellings. */
const LANGUAGES_READ = 5
const FORMS_READ = 50
const SPELLINGS_READ = 10
/** A query with more words, or more unknown ones, is pasted text or about something else, and is not widened. */
const SHORT_QUERY = 12
const MAX_WIDENED = 3

type Sampler = (query: QueryNode) => Promise<Entry[]>

/** A match, folded. `entry` is the one to show: the one that `matched`, or its replacement. */
export interface Found {
  entry: Entry
  matched: Entry
  match: DriverMatch
}

interface FindRequest {
  query: QueryNode
  /** The query as typed. */
  text: string
  limit: number
  accepts?(found: Found): boolean
}

/** Matches, with the query that found them. */
interface Answer {
  query: QueryNode
  found: Found[]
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
      if (!entry || entry.status === 'removed' || found.has(entry.key)) continue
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
function createSampler(reader: Reader, filter: SearchFilter, text: string, limit: number): Sampler {
  return async (query) => (await find(reader, filter, { query, text, limit })).map(({ matched }) => matched)
}

/** Returns the lone words of a query that no entry has. A store that reports no `terms` has none once it matches. */
function findUnknownWords({ query, found }: Answer): string[] {
  const terms = found.length === 0 ? [] : found[0]?.match.terms
  if (!terms) return []
  const known = new Set(
    terms.flatMap(({ phrase }) => [loneStemOf(phrase), phrase.formOf && stem(phrase.formOf)]),
  )
  const words = wantedPhrases(query).flatMap((phrase) => loneWordOf(phrase) ?? [])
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
  if (forms.size === 0) return answer
  const inflected = addAlternatives(query, forms)
  return { query: inflected, found: await run(reader, filter, { ...request, query: inflected }) }
}

function hasExclusions(query: QueryNode): boolean {
  return phrasesOf(query).length > wantedPhrases(query).length
}

function removeExclusions(node: QueryNode): QueryNode {
  if (node.type === 'phrase') return node
  return node.type === 'not' ? removeExclusions(node.include) : { ...node, of: node.of.map(removeExclusions) }
}

/** Whether a match meets a query, where what follows a `NOT` is looked for in the entry that is shown. */
function isWanted(node: QueryNode, found: Found): boolean {
  const has = (entry: Entry, query: QueryNode): boolean => rankEntries([entry], query).length > 0
  if (node.type === 'phrase') return has(found.matched, node)
  if (node.type === 'not') return isWanted(node.include, found) && !has(found.entry, node.exclude)
  return node.of[node.type === 'and' ? 'every' : 'some']((child) => isWanted(child, found))
}

/** As `find`, but `NOT` and the filter are applied to a replacement, and not to the superseded entry that matched. */
async function findShown(reader: Reader, filter: SearchFilter, request: FindRequest): Promise<Found[]> {
  const { query, limit } = request
  const excludes = hasExclusions(query)
  const accepts = (each: Found): boolean => !excludes || each.entry === each.matched || isWanted(query, each)
  const found = await find(reader, filter, { ...request, accepts })
  if (found.length === limit || !filter.redirects) return found
  if (!excludes && filter.matchable.labels.length === 0 && !filter.paths) return found
  // The store has left out the superseded entries that fail these tests themselves.
  const superseded: SearchFilter = {
    ...filter,
    paths: undefined,
    matchable: { statuses: ['superseded'], labels: [] },
  }
  const more = await find(reader, superseded, {
    ...request,
    query: removeExclusions(query),
    limit: limit - found.length,
    accepts: (each) => accepts(each) && !found.some(({ entry }) => entry.key === each.entry.key),
  })
  const least = found.at(-1)?.match.score ?? Number.POSITIVE_INFINITY
  return found.concat(
    more.map((each) => ({ ...each, match: { ...each.match, score: Math.min(least, each.match.score) } })),
  )
}

/** Tries a prefix or a typo for the words of a short query that no entry has. */
async function widen(
  reader: Reader,
  filter: SearchFilter,
  { text, limit }: Omit<FindRequest, 'query'>,
  answer: Answer,
): Promise<Answer & Pick<api.SearchResult, 'widened'>> {
  const unknown = findUnknownWords(answer)
  const asked = wantedPhrases(answer.query).filter((phrase) => loneWordOf(phrase) && !phrase.formOf)
  if (unknown.length === 0 || unknown.length > MAX_WIDENED || asked.length > SHORT_QUERY) return answer
  const { widenWord } = await import('../search/widen.js')
  const sample = createSampler(reader, filter, text, SPELLINGS_READ)
  const alternatives = new Map<string, Phrase[]>()
  for (const word of unknown) {
    const phrases = await widenWord(word, reader.driver.capabilities.ranking === 'bm25', sample)
    if (phrases.length > 0) alternatives.set(word, phrases)
  }
  if (alternatives.size === 0) return answer
  const query = addAlternatives(answer.query, alternatives)
  const widened = Array.from(alternatives, ([word, phrases]) => ({
    word,
    to: phrases.map(({ words, prefix }) => words.join(' ') + (prefix ? '*' : '')),
  }))
  return { query, found: await findShown(reader, filter, { query, text, limit }), widened }
}

export async function search(reader: Reader, request: api.SearchRequest): Promise<api.SearchResult> {
  checkRequest(request, ['query', 'limit', 'wordsOnly', ...FILTER_FIELDS])
  const wordsOnly = checkFlag(request.wordsOnly, 'wordsOnly')
  const text = checkString(request.query, 'query', LIMITS.queryLength)
  const filter = parseSearchFilter(request)
  const limit = checkLimit(request.limit)
  const { plain, strict } = parseQuery(text, await findFunctionWords(text))
  if (!plain) return { hits: [] }
  const ask = (query: QueryNode): Promise<Answer> =>
    findAnyForm(reader, filter, { query, text, limit }, findShown)

  if (strict) {
    // In `failed: NOT NULL constraint` the NOT is no operator, and must not hide an entry that has those words.
    const pasted = literalNots(text)
    const isPasted = pasted && (await find(reader, filter, { query: pasted, text, limit: 1 })).length > 0
    const { query, found } = await ask(
      isPasted ? { type: 'or', of: [strict, { type: 'and', of: [pasted, plain] }] } : strict,
    )
    if (found.length > 0) return { hits: await toHits(reader, found, query) }
    // The operators did find something, whose replacement they rule out. Plain words would bring it back.
    if (hasExclusions(query) && (await find(reader, filter, { query, text, limit: 1 })).length > 0)
      return { hits: [] }
  }
  const asTyped = await ask(plain)
  const { query, found, ...widened } = wordsOnly
    ? asTyped
    : await widen(reader, filter, { text, limit }, asTyped)
  if (found.length === 0) return { hits: [] }
  return { hits: await toHits(reader, found, query), ...(strict && { relaxed: true }), ...widened }
}

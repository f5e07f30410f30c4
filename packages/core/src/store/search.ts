// A store's search: tries the query's operators, then its plain words, then prefixes and typos.

import { checkFlag, checkLimit, checkRequest, checkString, LIMITS } from '../input.js'
import type { Entry } from '../model/entry.js'
import { findFunctionWords } from '../search/language.js'
import {
  addAlternatives,
  literalNots,
  loneWordOf,
  type Phrase,
  parseQuery,
  phrasesOf,
  type QueryNode,
  wantedPhrases,
} from '../search/query.js'
import { rankEntries } from '../search/rank.js'
import type * as api from './api.js'
import {
  type Answer,
  createSampler,
  type FindRequest,
  type Found,
  find,
  findAnyForm,
  findUnknownWords,
  toHits,
} from './find.js'
import type { Reader } from './reader.js'
import { FILTER_FIELDS, parseSearchFilter, type SearchFilter } from './reads.js'
import { searchForTask } from './task-search.js'

/** How many entries are read to learn how a word is spelt. */
const SPELLINGS_READ = 10
/** A query with more words, or more unknown ones, is pasted text or about something else, and is not widened. */
const SHORT_QUERY = 12
const MAX_WIDENED = 3

type Widened = Answer & Pick<api.SearchResult, 'widened'>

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
): Promise<Widened> {
  const unknown = findUnknownWords(answer)
  const asked = wantedPhrases(answer.query).filter((phrase) => loneWordOf(phrase) && !phrase.formOf)
  if (unknown.length === 0 || unknown.length > MAX_WIDENED || asked.length > SHORT_QUERY) return answer
  const { widenWord } = await import('../search/widen.js')
  const options = {
    withTypos: reader.driver.capabilities.ranking === 'bm25',
    isLastResort: answer.found.length === 0,
    sample: createSampler(reader, filter, text, SPELLINGS_READ),
  }
  const alternatives = new Map<string, Phrase[]>()
  for (const word of unknown) {
    const phrases = await widenWord(word, options)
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
  checkRequest(request, ['query', 'files', 'limit', 'wordsOnly', 'timeoutMs', ...FILTER_FIELDS])
  const wordsOnly = checkFlag(request.wordsOnly, 'wordsOnly')
  const text = checkString(request.query, 'query', LIMITS.queryLength)
  if (request.files !== undefined) return searchForTask(reader, request)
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
  const { query, found, widened }: Widened = wordsOnly
    ? asTyped
    : await widen(reader, filter, { text, limit }, asTyped)
  if (found.length === 0) return { hits: [] }
  return {
    hits: await toHits(reader, found, query),
    ...(strict && { relaxed: true }),
    ...(widened && { widened }),
  }
}

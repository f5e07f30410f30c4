// A store's search: parses the query, asks the driver, and folds its matches into hits.

import { checkFlag, checkLimit, checkRequest, checkString, LIMITS } from '../input.js'
import type { Entry } from '../model/entry.js'
import { literalNots, parseQuery, type QueryNode } from '../search/query.js'
import { makeSnippet } from '../search/snippet.js'
import type * as api from './api.js'
import type { DriverMatch } from './driver.js'
import type { Reader } from './reader.js'
import { FILTER_FIELDS, parseSearchFilter, type SearchFilter } from './reads.js'

/** A match, folded. `entry` is the one to show: the one that `matched`, or its replacement. */
export interface Found {
  entry: Entry
  matched: Entry
  match: DriverMatch
}

/** Returns up to `limit` distinct entries for a parsed query, best first. `text` is the query as typed. */
export async function find(
  reader: Reader,
  { matchable, answerFor }: SearchFilter,
  { query, text, limit }: { query: QueryNode; text: string; limit: number },
): Promise<Found[]> {
  // Several matches can lead to one replacement, or to none, so ask for more until there are enough.
  for (let asked = limit; ; asked *= 4) {
    const matches = await reader.driver.search({ ...matchable, query, text, limit: asked })
    const keys = matches.map(({ key }) => key)
    const { entries } = await reader.load(keys, matches)
    const found = new Map<string, Found>()
    for (const match of matches) {
      const matched = entries.get(match.key)
      const entry = matched && answerFor(matched, entries)
      if (entry && !found.has(entry.key)) found.set(entry.key, { entry, matched, match })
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

export async function search(reader: Reader, request: api.SearchRequest): Promise<api.SearchResult> {
  checkRequest(request, ['query', 'limit', 'wordsOnly', ...FILTER_FIELDS])
  checkFlag(request.wordsOnly, 'wordsOnly')
  const text = checkString(request.query, 'query', LIMITS.queryLength)
  const filter = parseSearchFilter(request)
  const limit = checkLimit(request.limit)
  const { plain, strict } = parseQuery(text)
  if (!plain) return { hits: [] }

  let query = strict ?? plain
  // In `failed: NOT NULL constraint` the NOT is no operator, and must not hide an entry that has those words.
  const pasted = strict && literalNots(text)
  if (pasted && (await find(reader, filter, { query: pasted, text, limit: 1 })).length > 0)
    query = { type: 'or', of: [query, { type: 'and', of: [pasted, plain] }] }
  let found = await find(reader, filter, { query, text, limit })
  const isRelaxed = strict !== null && found.length === 0
  if (isRelaxed) found = await find(reader, filter, { query: plain, text, limit })

  const hits = await toHits(reader, found, isRelaxed ? plain : query)
  return isRelaxed && hits.length > 0 ? { hits, relaxed: true } : { hits }
}

// Search for a store with an index of its own. The index picks likely candidates cheaply, and the scorer ranks
// them, so every store gives the same order.

import type { QueryNode } from './query.js'
import { bestFirst, type Corpus, type Ranked, Scorer, type Stems } from './rank.js'

const SPARE_CANDIDATES = 30
/** Keeps a count within what SQL's LIMIT takes. */
const MAX_CANDIDATES: number = 2 ** 31

/** An entry as the index holds it. A store may add fields, which come back with the match. */
export interface Candidate extends Stems {
  key: string
  createdAt: string
}

export interface Candidates<Row> {
  /** The most promising rows that pass the request's filter, including any returned for a smaller count. */
  rows: readonly Row[]
  /** Whether a greater count could return more. */
  hasMore: boolean
}

/** `Answer` is `Candidates<Row>`, or a promise of it. */
export interface SearchIndex<Answer> {
  corpus: Corpus
  /** Whether every candidate is known to match the query. If not, each is checked. */
  isExact: boolean
  /**
   * Ways to fetch about `count` candidates, from the cheapest to the widest. The next one is tried only if the
   * one before runs out with too few matches.
   */
  pools(scorer: Scorer): Iterable<(count: number) => Answer>
}

interface Request {
  query: QueryNode
  limit: number
}

/** How many candidates are fetched at first. An index's estimate is rough, so it is well over the limit. */
export function candidateCount(limit: number): number {
  return Math.min(2 * limit + SPARE_CANDIDATES, MAX_CANDIDATES)
}

/** Yields each answer of the index and is sent its value, so that one algorithm serves both kinds of index. */
function* search<Row extends Candidate, Answer>(
  { query, limit }: Request,
  index: SearchIndex<Answer>,
): Generator<Answer, (Ranked & { row: Row })[], Candidates<Row>> {
  const scorer = new Scorer(query, index.corpus)
  const wanted = candidateCount(limit)
  let matches: readonly Row[] = []
  for (const fetch of index.pools(scorer)) {
    // A filter may reject most candidates, so ask for more until enough are left.
    for (let count = wanted; matches.length < wanted / 2; count *= 4) {
      const { rows, hasMore } = yield fetch(count)
      matches = index.isExact ? rows : rows.filter((row) => scorer.matches(row))
      if (!hasMore) break
    }
    if (matches.length >= wanted / 2) break
  }
  return matches
    .map((row) => ({
      key: row.key,
      createdAt: row.createdAt,
      score: scorer.score(row),

      row,
    }))
    .sort(bestFirst)
    .slice(0, limit)
    .map((match) => ({ ...match, terms: scorer.explain(match.row), corpusSize: index.corpus.entries }))
}

/** Returns up to `limit` matches, best first, each with the row that the index gave for it. */
export async function searchIndex<Row extends Candidate>(
  request: Request,
  index: SearchIndex<Promise<Candidates<Row>>>,
): Promise<(Ranked & { row: Row })[]> {
  const steps = search<Row, Promise<Candidates<Row>>>(request, index)
  let step = steps.next()
  while (!step.done) step = steps.next(await step.value)
  return step.value
}

/** As `searchIndex`, for an index that must be read within one synchronous transaction. */
export function searchIndexSync<Row extends Candidate>(
  request: Request,
  index: SearchIndex<Candidates<Row>>,
): (Ranked & { row: Row })[] {
  const steps = search<Row, Candidates<Row>>(request, index)
  let step = steps.next()
  while (!step.done) step = steps.next(step.value)
  return step.value
}

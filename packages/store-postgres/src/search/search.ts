import {
  bestFirst,
  type Driver,
  isAnyOf,
  type QueryNode,
  type Ranked,
  Scorer,
  type Term,
} from '@mootbook/core'
import type { Database } from '../database/database.js'
import type { Kb } from '../kb.js'
import { fromSortable } from '../sortable.js'
import { type Candidate, candidatesOf } from './candidates.js'
import { corpusFor } from './corpus.js'

/** How many matches the rarest terms may have between them. A long query costs more for each, and gets fewer. */
const MOST_MATCHES = 20_000
const FEWEST_MATCHES = 2000
const MOST_WORK = 150_000
/** Twice the limit are scored in full, and this many more. */
const SPARE = 30
const MOST_ROWS: number = 2 ** 31

/** Ever wider choices of the terms that bring candidates: first the rarest, and at last all. */
function* widening(terms: readonly Term[]): Generator<QueryNode> {
  let budget = Math.min(MOST_MATCHES, Math.max(FEWEST_MATCHES, MOST_WORK / terms.length))
  let matches = 0
  const chosen: QueryNode[] = []
  for (const { phrase, holders } of terms.toSorted((a, b) => a.holders - b.holders)) {
    matches += holders
    if (matches > budget) {
      if (chosen.length > 0) yield { type: 'or', of: [...chosen] }
      budget = 2 * matches
    }
    chosen.push(phrase)
  }
  if (chosen.length > 0) yield { type: 'or', of: chosen }
}

/** PostgreSQL picks the candidates, and core's scorer puts them in the order that every store gives. */
export async function search(
  database: Database,
  kb: Kb,
  request: Parameters<Driver['search']>[0],
): Promise<Ranked[]> {
  const { query, limit, statuses, labels } = request
  const corpus = await corpusFor(database, kb, query)
  if (!corpus) return []
  const scorer = new Scorer(query, corpus)
  const wanted = Math.min(2 * limit + SPARE, MOST_ROWS)
  let matches: Candidate[] = []
  for (const among of isAnyOf(query) ? widening(scorer.terms) : [query]) {
    for (let count = wanted; ; count *= 4) {
      const [rows] = await database.read<[Candidate]>(
        candidatesOf({ kb, corpus, scorer, among, count, statuses, labels }),
      )
      matches = rows.filter((row) => scorer.matches(row))
      if (rows.length < count || matches.length >= wanted / 2) break
    }
    if (matches.length >= wanted / 2) break
  }
  return matches
    .map((row) => ({
      key: fromSortable(row.key),
      createdAt: fromSortable(row.createdAt),
      score: scorer.score(row),
    }))
    .sort(bestFirst)
    .slice(0, limit)
    .map(({ key, score }) => ({ key, score }))
}

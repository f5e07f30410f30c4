import {
  bestFirst,
  type Driver,
  isAnyOf,
  loneStemOf,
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
import { Queries } from './lexemes.js'

/** How many matches the rarest terms may have between them. A long query costs more for each, and gets fewer. */
const MOST_MATCHES = 20_000
const FEWEST_MATCHES = 2000
const MOST_WORK = 150_000
const COMMON = 5000
/** Twice the limit are scored in full, and this many more. */
const SPARE = 30
const MOST_ROWS: number = 2 ** 31

/** Of a common word's matches, the best are those that have another of the terms too, or else that stress it. */
function* bestOf({ phrase, holders }: Term, terms: readonly Term[], queries: Queries): Generator<string> {
  if (holders <= COMMON) return
  const others = terms.map((term) => term.phrase).filter((other) => other !== phrase)
  const word = loneStemOf(phrase)
  if (others.length > 0) yield queries.filter({ type: 'and', of: [phrase, { type: 'or', of: others }] })
  else if (word !== undefined) yield queries.stressing(word)
}

/** Ever wider tsqueries for the candidates: first by the rarest terms, and at last by all. */
function* widening(terms: readonly Term[], queries: Queries): Generator<string> {
  const sorted = terms.toSorted((a, b) => a.holders - b.holders)
  const chosen: QueryNode[] = []
  let budget = Math.min(MOST_MATCHES, Math.max(FEWEST_MATCHES, MOST_WORK / terms.length))
  let matches = 0
  for (const [at, term] of sorted.entries()) {
    chosen.push(term.phrase)
    matches += term.holders
    if (matches + (sorted[at + 1]?.holders ?? Number.POSITIVE_INFINITY) <= budget) continue
    if (at === 0) yield* bestOf(term, terms, queries)
    yield queries.filter({ type: 'or', of: chosen })
    budget = 2 * (matches + (sorted[at + 1]?.holders ?? 0))
  }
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
  const queries = new Queries(kb, corpus.stemsAfter)
  const wanted = Math.min(2 * limit + SPARE, MOST_ROWS)
  let matches: Candidate[] = []
  for (const among of isAnyOf(query) ? widening(scorer.terms, queries) : [queries.filter(query)]) {
    for (let count = wanted; ; count *= 4) {
      const [rows] = await database.read<[Candidate]>(
        candidatesOf({ kb, queries, scorer, among, count, statuses, labels }),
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

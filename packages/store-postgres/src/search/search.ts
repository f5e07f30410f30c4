import {
  bestFirst,
  type Driver,
  type DriverMatch,
  isAnyOf,
  loneStemOf,
  type QueryNode,
  Scorer,
  type Term,
} from '@mootbook/core'
import type { Database } from '../database/database.js'
import { storedIn } from '../events.js'
import type { Kb } from '../kb.js'
import { fromSortable } from '../sortable.js'
import { type Candidate, candidatesOf } from './candidates.js'
import { corpusFor } from './corpus.js'
import { Queries } from './lexemes.js'
import { COMMON, findWord, onlyWordOf } from './one-word.js'

/** How many matches the rarest terms may have between them. A long query costs more for each, and gets fewer. */
const MOST_MATCHES = 20_000
const FEWEST_MATCHES = 2000
const MOST_WORK = 150_000
/** Twice the limit are scored in full, and this many more. */
const SPARE = 30
const LIKELY_SPARE = 3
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

function bestAmong(rows: readonly Candidate[], scorer: Scorer, kb: Kb, limit: number): DriverMatch[] {
  return rows
    .map((row) => ({
      key: fromSortable(row.key),
      createdAt: fromSortable(row.createdAt),
      score: scorer.score(row),
      row,
    }))
    .sort(bestFirst)
    .slice(0, limit)
    .map(({ key, score, row: { events, hasOwnAlias } }) => ({
      key,
      score,
      stored: events ? storedIn(kb, events) : undefined,
      hasOwnAlias: hasOwnAlias === true,
    }))
}

/** PostgreSQL picks the candidates, and core's scorer puts them in the order that every store gives. */
export async function search(
  database: Database,
  kb: Kb,
  request: Parameters<Driver['search']>[0],
): Promise<DriverMatch[]> {
  const { query, limit, statuses, labels } = request
  const wanted = Math.min(2 * limit + SPARE, MOST_ROWS)
  const word = onlyWordOf(query)
  // For one word the estimate is close to the score. For several it misses which of them stand together.
  const likely = word === undefined ? wanted : Math.min(limit + LIKELY_SPARE, wanted)
  const hunt = { kb, statuses, labels, likely }
  const first =
    word === undefined ? undefined : await findWord(database, word, query, { ...hunt, count: wanted })
  const corpus = word === undefined ? await corpusFor(database, kb, query) : first?.corpus
  if (!corpus) return []
  const scorer = new Scorer(query, corpus)
  let matches = first?.rows?.filter((row) => scorer.matches(row)) ?? []
  const isEnough = (): boolean => matches.length >= wanted / 2
  if (first?.rows && (first.rows.length < wanted || isEnough())) return bestAmong(matches, scorer, kb, limit)

  const queries = new Queries(kb, corpus.stemsAfter)
  for (const among of isAnyOf(query) ? widening(scorer.terms, queries) : [queries.filter(query)]) {
    for (let count = wanted; ; count *= 4) {
      const [rows] = await database.read<[Candidate]>(
        candidatesOf({ ...hunt, queries, scorer, among, count }),
      )
      matches = rows.filter((row) => scorer.matches(row))
      if (rows.length < count || isEnough()) break
    }
    if (isEnough()) break
  }
  return bestAmong(matches, scorer, kb, limit)
}

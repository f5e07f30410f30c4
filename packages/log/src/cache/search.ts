import {
  bestFirst,
  type Driver,
  isAnyOf,
  loneStemOf,
  type Ranked,
  Scorer,
  type Stems,
  type Term,
} from '@mootbook/core'
import { Estimates } from './estimates.js'
import { bindings, SELECTED } from './lookups.js'
import { Postings } from './postings.js'
import type { Tables } from './tables.js'
import { ROWS_PER_ENTRY } from './word-index.js'

/** How many matches a query may read to choose its candidates, or as many as there are entries if that is more. */
const BUDGET = 100_000
/** A query of more terms says one thing many times over, so its budget shrinks. */
const LONG_QUERY = 12
/** A word of no more entries than this is always read. */
const RARE = 500
/** Twice the limit are scored in full, and this many more. */
const SPARE = 30

type Request = Parameters<Driver['search']>[0]
type Candidate = Stems & { key: string; createdAt: string }

/** The terms whose matches take no more of the budget than they have of the terms' weight. */
function affordable(terms: readonly Term[], entries: number): Term[] {
  const budget = Math.max(BUDGET, entries) * Math.min(1, LONG_QUERY / terms.length) ** 2
  const whole = terms.reduce((sum, { weight }) => sum + weight, 0)
  return terms.filter(({ holders, weight }) => holders <= Math.max(RARE, (budget * weight) / whole))
}

/** The words that cost too much to read, rarest first. A long query still reads all that its rarest terms would alone. */
function commonAmong(terms: readonly Term[], entries: number): Term[] {
  const sorted = [...terms].sort((a, b) => a.holders - b.holders)
  const read = new Set([...affordable(terms, entries), ...affordable(sorted.slice(0, LONG_QUERY), entries)])
  return sorted.filter((term) => loneStemOf(term.phrase) && !read.has(term))
}

function selectedAmong(tables: Tables, rows: readonly number[], request: Request): Candidate[] {
  return tables.all(
    `SELECT entries.key, created_at AS createdAt, topics, title, text, length FROM json_each(@rows) AS candidate
     CROSS JOIN entries ON entries.id = candidate.value / ${ROWS_PER_ENTRY}
     CROSS JOIN search ON search.rowid = candidate.value WHERE ${SELECTED}`,
    { ...bindings(request), rows: JSON.stringify(rows) },
  )
}

/** Rare terms choose the candidates, and all terms score them. A common word is read only when they find too few. */
export function search(tables: Tables, request: Request): Ranked[] {
  const { query, limit } = request
  const postings = new Postings(tables)
  const scorer = new Scorer(query, postings)
  const wanted = 2 * limit + SPARE
  const matches = isAnyOf(query) ? undefined : postings.rowsMatching(query)
  const estimates = new Estimates(postings, scorer, matches)
  // Operators have chosen the candidates. Every term then tells them apart, unless all can be scored anyway.
  const common = matches ? [] : commonAmong(scorer.terms, postings.entries)
  if (!matches || matches.length > wanted)
    for (const term of scorer.terms) if (!common.includes(term)) estimates.add(term)

  const ranked: (Ranked & { createdAt: string })[] = []
  const seen = new Set<number>()
  // A filter may turn away most candidates, so take more until enough are left.
  for (let count = wanted; ranked.length < wanted / 2; count *= 4) {
    while (common.length > 0 && estimates.size < count) estimates.add(common.shift() as Term)
    const rows = estimates.best(count).filter((row) => !seen.has(row))
    for (const row of rows) seen.add(row)
    for (const candidate of selectedAmong(tables, rows, request))
      ranked.push({ key: candidate.key, createdAt: candidate.createdAt, score: scorer.score(candidate) })
    if (common.length === 0 && seen.size === estimates.size) break
  }
  return ranked
    .sort(bestFirst)
    .slice(0, limit)
    .map(({ key, score }) => ({ key, score }))
}

import { type Corpus, loneStemOf, type QueryNode, Scorer } from '@mootbook/core'
import type { Database } from '../database/database.js'
import type { Statement } from '../database/transaction.js'
import { type Candidate, candidatesOf, type Hunt } from './candidates.js'
import { Queries, shortened } from './lexemes.js'

/** A word that more entries have is not ranked in all of them. */
export const COMMON = 5000

/** The statement ranks at most `COMMON` entries, which is too few to start parallel workers for. */
const ONE_PROCESS: Statement = { text: 'SET LOCAL max_parallel_workers_per_gather = 0' }

interface Counts {
  entries: number
  words: number
  holders: number
}

function corpusOf({ entries, words, holders }: Counts): Corpus {
  return { entries, words, holders: () => holders, stemsAfter: () => [] }
}

/** The stem of a query that is one whole word. */
export function onlyWordOf(query: QueryNode): string | undefined {
  if (query.type === 'phrase') return loneStemOf(query)
  const [only, second] = query.type === 'not' ? [] : query.of
  return only && !second ? onlyWordOf(only) : undefined
}

/**
 * The counts and the candidates in one statement, since a word's weight does not matter where it has no rival.
 * A common word gets no candidates. Nothing if the KB has no entries.
 */
export async function findWord(
  database: Database,
  word: string,
  query: QueryNode,
  hunt: Omit<Hunt, 'queries' | 'scorer' | 'among'>,
): Promise<{ corpus: Corpus; rows: Candidate[] | undefined } | undefined> {
  const unit = corpusOf({ entries: 1, words: 1, holders: 1 })
  const queries = new Queries(hunt.kb, unit.stemsAfter)
  const { text, values } = candidatesOf({
    ...hunt,
    queries,
    scorer: new Scorer(query, unit),
    among: queries.filter(query),
    stretch: 'counts.average',
  })
  const [, rows] = await database.read<[never, Counts & (Candidate | { key: null })]>(ONE_PROCESS, {
    text: `SELECT counts.entries, counts.words, counts.holders, found.* FROM (
        SELECT entries::float8, words::float8, greatest(words, 1)::float8 / entries AS average,
          coalesce((SELECT entries FROM mootbook.stems WHERE kb = $1 AND stem = $${values.length + 1}), 0) AS holders
        FROM mootbook.kbs WHERE kb = $1 AND entries > 0 OFFSET 0) AS counts
      LEFT JOIN LATERAL (${text} WHERE counts.holders <= ${COMMON}) AS found ON true`,
    values: [...values, shortened(word)],
  })
  const [counts] = rows
  if (!counts) return undefined
  const found = rows.filter((row): row is Counts & Candidate => row.key !== null)
  return { corpus: corpusOf(counts), rows: counts.holders <= COMMON ? found : undefined }
}

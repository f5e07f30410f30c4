import { ALIAS_LENGTH, loneStemOf, type Scorer, type Selection, type Stems } from '@mootbook/core'
import type { Statement } from '../database/transaction.js'
import type { EventRow } from '../events.js'
import { IN_KB, type Kb } from '../kb.js'
import { labelsIn } from '../projection.js'
import { PAST_THE_END } from '../sortable.js'
import type { Queries } from './lexemes.js'

/** For `ts_rank`: the text, nothing, the title and the topics. */
const WEIGHTS = "'{0.5, 0, 0.69, 0.72}'"
/** What `ts_rank` then gives for one occurrence in the text. The cube of a rank over this is about the count that the scorer sees. */
const ONCE = 0.304
/** With more terms, unpacking a long tsvector once is cheaper than reading it in parallel. */
const FEW_TERMS = 12

export interface Candidate extends Stems {
  key: string
  createdAt: string
  /** These two come with the likely hits alone. */
  events: EventRow[] | null
  hasOwnAlias: boolean | null
}

export interface Hunt extends Selection {
  kb: Kb
  queries: Queries
  scorer: Scorer
  /** The tsquery that a candidate must match. */
  among: string
  count: number
  /** How many of the best come with their events. */
  likely: number
  /** SQL for the factor by which the true average length exceeds the scorer's. */
  stretch?: string
}

/** The count at which the scorer gives a term half of the most that it can earn. It grows evenly with the length. */
function halfwayAt(length: number, { scorer }: Hunt): number {
  const [term] = scorer.terms
  if (!term) return 1
  const share = (text: number): number => scorer.share(term, { topics: 0, title: 0, text, length })
  return share(Number.MAX_SAFE_INTEGER) / share(1) - 1
}

/** SQL that orders entries about as their scores do. */
function estimateOf(hunt: Hunt, vector: string, bound: (value: unknown) => string): string {
  const { queries, scorer, stretch } = hunt
  if (scorer.terms.length === 0) return 'length'
  const [base, slope] = [halfwayAt(0, hunt), halfwayAt(1, hunt) - halfwayAt(0, hunt)]
  const halfway = `(${bound(base * ONCE ** 3)}::float8 + ${bound(slope * ONCE ** 3)}::float8${stretch ? ` / ${stretch}` : ''} * length)`
  const shares = scorer.terms.map(({ phrase, weight }) => {
    const query = `${bound(queries.of(phrase))}::tsquery`
    const rank = loneStemOf(phrase)
      ? `ts_rank(${WEIGHTS}, ${vector}, ${query})::float8`
      : `(${vector} @@ ${query})::int * ${ONCE}::float8`
    const ratio = `power(${rank}, 3) / ${halfway}`
    return scorer.terms.length === 1 ? ratio : `${bound(weight)}::float8 * (1 - 1 / (1 + ${ratio}))`
  })
  return shares.join(' + ')
}

/** Finds matches by the full-text index, and gives those with the best estimate of their score. */
export function candidatesOf(hunt: Hunt): Required<Statement> {
  const { kb, scorer, among, count, likely, statuses, labels } = hunt
  const values: unknown[] = [kb.name, among, statuses, count, likely, PAST_THE_END]
  const bound = (value: unknown): string => `$${values.push(value)}`
  const vector = scorer.terms.length > FEW_TERMS ? 'unpacked' : 'lexemes'
  const labelled = labels.length > 0 ? `AND label_digests @> ${bound(labelsIn(kb, labels))}::text[]` : ''
  const unpacking =
    vector === 'unpacked' ? ", LATERAL (SELECT lexemes || ''::tsvector AS unpacked OFFSET 0) AS once" : ''
  const alias = `left(best.key, ${ALIAS_LENGTH})`
  const isLikely = 'row_number() OVER () <= $5'
  return {
    text: `SELECT key, created_at AS "createdAt", length, topic_stems AS topics, title_stems AS title, text_stems AS text,
        CASE WHEN ${isLikely} THEN (
          SELECT json_agg(json_build_object('seq', seq::text, 'body', body)) FROM mootbook.events
          WHERE (key = best.key OR second_key = best.key) AND ${IN_KB}) END AS events,
        CASE WHEN ${isLikely} THEN NOT EXISTS (
          SELECT FROM mootbook.entries
          WHERE key >= ${alias} AND key < ${alias} || $6 AND key <> best.key AND ${IN_KB}) END AS "hasOwnAlias"
      FROM (
        SELECT key, created_at, length, topic_stems, title_stems, text_stems FROM mootbook.entries${unpacking}
        WHERE lexemes @@ $2::tsquery AND ${IN_KB} AND status || '' = ANY ($3) ${labelled}
        ORDER BY ${estimateOf(hunt, vector, bound)} DESC, created_at, key LIMIT $4) AS best`,
    values,
  }
}

import { loneStemOf, type Scorer, type Selection, type Stems } from '@mootbook/core'
import type { Statement } from '../database/transaction.js'
import { IN_KB, type Kb } from '../kb.js'
import { labelsIn } from '../projection.js'
import type { Queries } from './lexemes.js'

/** For `ts_rank`: the text, nothing, the title and the topics. */
const WEIGHTS = "'{0.5, 0, 0.69, 0.72}'"
/** What `ts_rank` then gives for one occurrence in the text. The cube of a rank over this is about the count that the scorer sees. */
const ONCE = 0.304
/** With more terms, unpacking a long tsvector once is cheaper than reading it in parallel. */
const FEW_TERMS = 12

export type Candidate = Stems & { key: string; createdAt: string }

export interface Hunt extends Selection {
  kb: Kb
  queries: Queries
  scorer: Scorer
  /** The tsquery that a candidate must match. */
  among: string
  count: number
}

/** The count at which the scorer gives a term half of the most that it can earn. It grows evenly with the length. */
function halfwayAt(length: number, { scorer }: Hunt): number {
  const [term] = scorer.terms
  if (!term) return 1
  const share = (text: number): number => scorer.share(term, { topics: 0, title: 0, text, length })
  return share(Number.MAX_SAFE_INTEGER) / share(1) - 1
}

/** Finds matches by the full-text index, and gives those with the best estimate of their score. */
export function candidatesOf(hunt: Hunt): Statement {
  const { kb, queries, scorer, among, count, statuses, labels } = hunt
  const values: unknown[] = [kb.name, among, statuses, count]
  const bound = (value: unknown): string => `$${values.push(value)}`
  const { terms } = scorer
  const vector = terms.length > FEW_TERMS ? 'unpacked' : 'lexemes'
  const [base, slope] = [halfwayAt(0, hunt), halfwayAt(1, hunt) - halfwayAt(0, hunt)]
  const halfway =
    terms.length > 0 && `(${bound(base * ONCE ** 3)}::float8 + ${bound(slope * ONCE ** 3)}::float8 * length)`
  const shares = terms.map(({ phrase, weight }) => {
    const query = `${bound(queries.of(phrase))}::tsquery`
    const rank = loneStemOf(phrase)
      ? `ts_rank(${WEIGHTS}, ${vector}, ${query})::float8`
      : `(${vector} @@ ${query})::int * ${ONCE}::float8`
    return `${bound(weight)}::float8 * (1 - 1 / (1 + power(${rank}, 3) / ${halfway}))`
  })
  const labelled = labels.length > 0 ? `AND label_digests @> ${bound(labelsIn(kb, labels))}::text[]` : ''
  const unpacking =
    vector === 'unpacked' ? ", LATERAL (SELECT lexemes || ''::tsvector AS unpacked OFFSET 0) AS once" : ''
  return {
    text: `SELECT key, created_at AS "createdAt", length, topic_stems AS topics, title_stems AS title, text_stems AS text
      FROM mootbook.entries WHERE ${IN_KB} AND key = ANY (ARRAY(
        SELECT key FROM mootbook.entries${unpacking}
        WHERE lexemes @@ $2::tsquery AND ${IN_KB} AND status || '' = ANY ($3) ${labelled}
        ORDER BY ${shares.join(' + ') || 'length'} DESC, created_at, key LIMIT $4))`,
    values,
  }
}

import {
  type Corpus,
  loneStemOf,
  type QueryNode,
  type Scorer,
  type Selection,
  type Stems,
  type Term,
} from '@mootbook/core'
import type { Statement } from '../database/transaction.js'
import { IN_KB, type Kb } from '../kb.js'
import { labelsIn } from '../projection.js'
import { Queries } from './lexemes.js'

/** For `ts_rank`: the text, nothing, the title and the topics. */
const WEIGHTS = "'{0.5, 0, 0.8, 0.85}'"
/** What `ts_rank` then gives for one occurrence in the text. */
const ONCE = 0.304
/** With more terms, unpacking a long tsvector once is cheaper than reading it in parallel. */
const FEW_TERMS = 12

export type Candidate = Stems & { key: string; createdAt: string }

export interface Hunt extends Selection {
  kb: Kb
  corpus: Corpus
  scorer: Scorer
  /** What a candidate must match. */
  among: QueryNode
  count: number
}

/** The scorer divides a term's share by one plus this much for each word of the entry. */
function costOfLength(scorer: Scorer, term: Term): number {
  const share = (length: number): number => scorer.share(term, { topics: 0, title: 0, text: 1, length })
  return share(0) / share(1) - 1
}

/** Finds matches by the full-text index, and gives those with the best estimate of their score. */
export function candidatesOf({ kb, corpus, scorer, among, count, statuses, labels }: Hunt): Statement {
  const queries = new Queries(kb, corpus.stemsAfter)
  const values: unknown[] = [kb.name, queries.filter(among), statuses, count]
  const bound = (value: unknown): string => `$${values.push(value)}`
  const { terms } = scorer
  const vector = terms.length > FEW_TERMS ? 'unpacked' : 'lexemes'
  const shares = terms.map(({ phrase, weight }) => {
    const query = `${bound(queries.of(phrase))}::tsquery`
    return loneStemOf(phrase)
      ? `${bound(weight)}::float8 * ts_rank(${WEIGHTS}, ${vector}, ${query})`
      : `${bound(weight * ONCE)}::float8 * (${vector} @@ ${query})::int`
  })
  const cost = bound(terms[0] ? costOfLength(scorer, terms[0]) : 0)
  const labelled = labels.length > 0 ? `AND label_digests @> ${bound(labelsIn(kb, labels))}::text[]` : ''
  const unpacking =
    vector === 'unpacked' ? ", LATERAL (SELECT lexemes || ''::tsvector AS unpacked OFFSET 0) AS once" : ''
  return {
    text: `SELECT key, created_at AS "createdAt", length, topic_stems AS topics, title_stems AS title, text_stems AS text
      FROM mootbook.entries WHERE ${IN_KB} AND key = ANY (ARRAY(
        SELECT key FROM mootbook.entries${unpacking}
        WHERE lexemes @@ $2::tsquery AND ${IN_KB} AND status || '' = ANY ($3) ${labelled}
        ORDER BY (${shares.join(' + ') || '0'}) / (1 + ${cost}::float8 * length) DESC, created_at, key LIMIT $4))`,
    values,
  }
}

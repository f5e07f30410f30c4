import { type Corpus, loneStemOf, type Phrase, phrasesOf, type QueryNode, stem } from '@mootbook/core'
import type { Database } from '../database/database.js'
import { IN_KB, type Kb } from '../kb.js'
import { PAST_THE_END } from '../sortable.js'
import { Queries, shortened } from './lexemes.js'

/** A phrase is counted this far. Past it, it is taken to be as common as its rarest word. */
const MOST_COUNTED = 5000
const MOST_COMPLETIONS = 100

interface Totals {
  entries: number
  words: number
  stems: Record<string, number> | null
  completions: Record<string, string[]> | null
}

async function totalsFor(
  database: Database,
  kb: Kb,
  phrases: readonly Phrase[],
): Promise<Totals | undefined> {
  const stems = new Set(phrases.flatMap(({ words }) => words.map((word) => shortened(stem(word)))))
  const starts = new Set(phrases.flatMap(({ words, prefix }) => (prefix ? words.slice(-1) : [])))
  const completions = `SELECT json_object_agg(start, ARRAY(
      SELECT DISTINCT stem FROM mootbook.words
      WHERE kb = $1 AND word >= start AND word < start || $4 AND NOT starts_with(stem, start)
      LIMIT ${MOST_COMPLETIONS})) FROM unnest($3::text[]) AS start`
  const [[totals]] = await database.read<[Totals]>({
    text: `SELECT entries::float8, words::float8, (${starts.size > 0 ? completions : 'NULL'}) AS completions,
      (SELECT json_object_agg(stem, entries) FROM mootbook.stems WHERE kb = $1 AND stem = ANY ($2)) AS stems
      FROM mootbook.kbs WHERE kb = $1`,
    values: [kb.name, [...stems], ...(starts.size > 0 ? [[...starts], PAST_THE_END] : [])],
  })
  return totals
}

/** What this KB, and no other, says about the words of a query. Nothing if it has no entries. */
export async function corpusFor(database: Database, kb: Kb, query: QueryNode): Promise<Corpus | undefined> {
  const phrases = phrasesOf(query)
  const totals = await totalsFor(database, kb, phrases)
  if (!totals?.entries) return undefined
  const { entries, words } = totals
  const stems = new Map(Object.entries(totals.stems ?? {}))
  const completions = new Map(Object.entries(totals.completions ?? {}))
  const stemsAfter = (start: string): string[] => completions.get(start) ?? []
  const atMost = ({ words, prefix }: Phrase): number =>
    Math.min(
      entries,
      ...(prefix ? words.slice(0, -1) : words).map((word) => stems.get(shortened(stem(word))) ?? 0),
    )

  const counted = new Map<Phrase, number>()
  const unknown = phrases.filter((phrase) => !loneStemOf(phrase) && atMost(phrase) > 0)
  if (unknown.length > 0) {
    const queries = new Queries(kb, stemsAfter)
    const [counts] = await database.read<[{ count: number }]>({
      text: `SELECT (SELECT count(*)::int FROM (
          SELECT FROM mootbook.entries WHERE lexemes @@ query AND ${IN_KB} LIMIT ${MOST_COUNTED}) AS found) AS count
        FROM unnest($2::tsquery[]) WITH ORDINALITY AS asked (query, place) ORDER BY place`,
      values: [kb.name, unknown.map((phrase) => queries.filter(phrase))],
    })
    for (const [at, phrase] of unknown.entries()) {
      const count = counts[at]?.count ?? 0
      // A lone prefix has no rarest word to go by.
      if (count < MOST_COUNTED || phrase.words.length === 1) counted.set(phrase, count)
    }
  }
  return { entries, words, stemsAfter, holders: (phrase) => counted.get(phrase) ?? atMost(phrase) }
}

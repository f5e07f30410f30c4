// PostgreSQL picks candidates by its full-text index and an estimate of their score. Core then ranks them.
import {
  ALIAS_LENGTH,
  type Corpus,
  type Driver,
  type DriverMatch,
  isAnyOf,
  loneStemOf,
  type Phrase,
  phrasesOf,
  type QueryNode,
  Scorer,
  stem,
  type Term,
} from '@mootbook/core'
import { type Candidate, type Candidates, candidateCount, searchIndex } from '@mootbook/core/driver'
import type { CurrentTables } from './catch-up.js'
import { type EventRow, parseEvents } from './events.js'
import { digestLabels, fromSortable, IN_KB, type Kb, MAX_CHARACTER } from './kb.js'
import { shortenStem, TsQueries } from './lexemes.js'

/** A word that more entries have is not ranked in all of them. */
const COMMON = 5000
/** How many matches the rarest terms may have between them. A long query costs more for each, and gets fewer. */
const MAX_MATCHES = 20_000
const MIN_MATCHES = 2000
const MAX_WORK = 150_000
/** A phrase is counted this far. Past it, it is taken to be as common as its rarest word. */
const MAX_COUNTED = 5000
const MAX_COMPLETIONS = 100
/** The weights for `ts_rank` of the text, nothing, the title and the topics. */
const WEIGHTS = "'{0.5, 0, 0.69, 0.72}'"
/** What `ts_rank` then gives for one occurrence in the text. (rank / ONCE)³ is about the count that the scorer sees. */
const ONCE = 0.304
/** With more terms, unpacking a long tsvector once is cheaper than reading it in parallel. */
const FEW_TERMS = 12

type Request = Parameters<Driver['search']>[0]

interface Row extends Candidate {
  /** Only the likely hits come with these two. */
  events: EventRow[] | null
  hasOwnAlias: boolean | null
}

interface Totals {
  entries: number
  words: number
}

export async function search(database: CurrentTables, kb: Kb, request: Request): Promise<DriverMatch[]> {
  const { query, limit } = request
  const word = findOnlyWord(query)
  const first = word === undefined ? undefined : await searchWord(database, kb, request, word)
  const corpus = first ? first.corpus : await readCorpus(database, kb, query)
  if (!corpus) return []
  const queries = new TsQueries(kb, corpus.stemsAfter)
  const best = await searchIndex<Row>(request, {
    corpus,
    isExact: false,
    *pools(scorer) {
      const rows = first?.rows
      if (rows) yield async () => decodeRows(rows, false)
      if (rows && rows.length < candidateCount(limit)) return
      for (const filter of isAnyOf(query) ? widenFilters(scorer.terms, queries) : [queries.filter(query)])
        yield async (count) => {
          const [text, values] = selectCandidates(kb, request, { queries, scorer, filter, count })
          const found = await database.query<Row>(text, ...values)
          return decodeRows(found, found.length >= count)
        }
    },
  })
  return best.map(({ key, score, terms, corpusSize, row: { events, hasOwnAlias } }) => ({
    key,
    score,
    terms,
    corpusSize,
    stored: events ? parseEvents(kb, events) : undefined,
    hasOwnAlias: hasOwnAlias === true,
  }))
}

function decodeRows(rows: readonly Row[], hasMore: boolean): Candidates<Row> {
  return {
    rows: rows.map((row) => ({ ...row, key: fromSortable(row.key), createdAt: fromSortable(row.createdAt) })),
    hasMore,
  }
}

/** Reads what this KB, and no other, says about the words of a query. Returns nothing if it has no entries. */
async function readCorpus(database: CurrentTables, kb: Kb, query: QueryNode): Promise<Corpus | undefined> {
  const phrases = phrasesOf(query)
  const wantedStems = new Set(phrases.flatMap(({ words }) => words.map((word) => shortenStem(stem(word)))))
  const prefixes = [...new Set(phrases.flatMap(({ words, prefix }) => (prefix ? words.slice(-1) : [])))]
  const completing = `SELECT json_object_agg(start, ARRAY(
      SELECT DISTINCT stem FROM mootbook.words
      WHERE kb = $1 AND word >= start AND word < start || $4 AND NOT starts_with(stem, start)
      LIMIT ${MAX_COMPLETIONS})) FROM unnest($3::text[]) AS start`
  const [totals] = await database.query<Totals & Record<'stems' | 'completions', object | null>>(
    `SELECT entries::float8, words::float8, (${prefixes.length > 0 ? completing : 'NULL'}) AS completions,
      (SELECT json_object_agg(stem, entries) FROM mootbook.stems WHERE kb = $1 AND stem = ANY ($2)) AS stems
      FROM mootbook.kbs WHERE kb = $1`,
    kb.name,
    [...wantedStems],
    ...(prefixes.length > 0 ? [prefixes, MAX_CHARACTER] : []),
  )
  if (!totals?.entries) return undefined
  const { entries, words } = totals
  const stems = new Map<string, number>(Object.entries(totals.stems ?? {}))
  const completions = new Map<string, string[]>(Object.entries(totals.completions ?? {}))
  const stemsAfter = (start: string): string[] => completions.get(start) ?? []
  const countWord = (word: string): number => stems.get(shortenStem(stem(word))) ?? 0
  const atMost = ({ words, prefix }: Phrase): number =>
    Math.min(entries, ...(prefix ? words.slice(0, -1) : words).map(countWord))

  // The table of stems has no count for a prefix or a phrase of several words.
  const counted = new Map<Phrase, number>()
  const uncounted = phrases.filter((phrase) => !loneStemOf(phrase) && atMost(phrase) > 0)
  if (uncounted.length > 0) {
    const queries = new TsQueries(kb, stemsAfter)
    const counts = await database.query<{ count: number }>(
      `SELECT (SELECT count(*)::int FROM (
          SELECT FROM mootbook.entries WHERE lexemes @@ query AND ${IN_KB} LIMIT ${MAX_COUNTED}) AS found) AS count
        FROM unnest($2::tsquery[]) WITH ORDINALITY AS asked (query, place) ORDER BY place`,
      kb.name,
      uncounted.map((phrase) => queries.filter(phrase)),
    )
    for (const [at, phrase] of uncounted.entries()) {
      const count = counts[at]?.count ?? 0
      // A lone prefix has no rarest word to go by.
      if (count < MAX_COUNTED || phrase.words.length === 1) counted.set(phrase, count)
    }
  }
  return { entries, words, stemsAfter, holders: (phrase) => counted.get(phrase) ?? atMost(phrase) }
}

/** Yields ever wider tsqueries for the candidates: first by the rarest terms, and at last by all. */
function* widenFilters(terms: readonly Term[], queries: TsQueries): Generator<string> {
  const sorted = terms.toSorted((a, b) => a.holders - b.holders)
  const chosen: QueryNode[] = []
  let budget = Math.min(MAX_MATCHES, Math.max(MIN_MATCHES, MAX_WORK / terms.length))
  let matches = 0
  for (const [at, { phrase, holders }] of sorted.entries()) {
    chosen.push(phrase)
    matches += holders
    if (matches + (sorted[at + 1]?.holders ?? Number.POSITIVE_INFINITY) <= budget) continue
    if (at === 0 && holders > COMMON) {
      // The best matches of a common word have another of the terms too, or else stress it.
      const others = terms.map((term) => term.phrase).filter((other) => other !== phrase)
      const word = loneStemOf(phrase)
      if (others.length > 0) yield queries.filter({ type: 'and', of: [phrase, { type: 'or', of: others }] })
      else if (word !== undefined) yield queries.stressed(word)
    }
    yield queries.filter({ type: 'or', of: chosen })
    budget = 2 * (matches + (sorted[at + 1]?.holders ?? 0))
  }
}

interface Shortlist {
  queries: TsQueries
  scorer: Scorer
  /** The tsquery that a candidate must match. */
  filter: string
  count: number
  /** SQL for the factor by which the true average length exceeds the scorer's. */
  stretch?: string
}

/** Returns SQL that orders entries about as their scores do. `bind` turns a value into a parameter. */
function estimateScore(
  { queries, scorer, stretch }: Shortlist,
  vector: string,
  bind: (value: unknown) => string,
): string {
  const [first] = scorer.terms
  if (!first) return 'length'
  // The count at which the scorer gives a term half of the most that it can earn. It is linear in the length.
  const halfwayAt = (length: number): number => {
    const share = (text: number): number => scorer.share(first, { topics: 0, title: 0, text, length })
    return share(Number.MAX_SAFE_INTEGER) / share(1) - 1
  }
  const [base, slope] = [halfwayAt(0), halfwayAt(1) - halfwayAt(0)].map((each) => bind(each * ONCE ** 3))
  const halfway = `(${base}::float8 + ${slope}::float8${stretch ? ` / ${stretch}` : ''} * length)`
  const shares = scorer.terms.map(({ phrase, weight }) => {
    const query = `${bind(queries.translate(phrase))}::tsquery`
    const rank = loneStemOf(phrase)
      ? `ts_rank(${WEIGHTS}, ${vector}, ${query})::float8`
      : `(${vector} @@ ${query})::int * ${ONCE}::float8`
    const ratio = `power(${rank}, 3) / ${halfway}`
    return scorer.terms.length === 1 ? ratio : `${bind(weight)}::float8 * (1 - 1 / (1 + ${ratio}))`
  })
  return shares.join(' + ')
}

/** Returns the statement for the matches with the best estimates. The likely hits come with their events. */
function selectCandidates(
  kb: Kb,
  { query, limit, statuses, labels }: Request,
  shortlist: Shortlist,
): [string, unknown[]] {
  // For one word the estimate is close to the score. For several it misses which of them stand together.
  const wanted = candidateCount(limit)
  const likely = findOnlyWord(query) === undefined ? wanted : Math.min(limit + 3, wanted)
  const values: unknown[] = [kb.name, shortlist.filter, statuses, shortlist.count, likely, MAX_CHARACTER]
  const bind = (value: unknown): string => `$${values.push(value)}`
  const isLong = shortlist.scorer.terms.length > FEW_TERMS
  const labelled = labels.length > 0 ? `AND label_digests @> ${bind(digestLabels(kb, labels))}::text[]` : ''
  const unpacking = isLong ? ", LATERAL (SELECT lexemes || ''::tsvector AS unpacked OFFSET 0) AS once" : ''
  const alias = `left(best.key, ${ALIAS_LENGTH})`
  const isLikely = 'row_number() OVER () <= $5'
  const text = `SELECT key, created_at AS "createdAt", length, topic_stems AS topics, title_stems AS title, text_stems AS text,
      CASE WHEN ${isLikely} THEN (
        SELECT json_agg(json_build_object('seq', seq::text, 'body', body)) FROM mootbook.events
        WHERE (key = best.key OR second_key = best.key) AND ${IN_KB}) END AS events,
      CASE WHEN ${isLikely} THEN NOT EXISTS (
        SELECT FROM mootbook.entries
        WHERE key >= ${alias} AND key < ${alias} || $6 AND key <> best.key AND ${IN_KB}) END AS "hasOwnAlias"
    FROM (
      SELECT key, created_at, length, topic_stems, title_stems, text_stems FROM mootbook.entries${unpacking}
      WHERE lexemes @@ $2::tsquery AND ${IN_KB} AND status || '' = ANY ($3) ${labelled}
      ORDER BY ${estimateScore(shortlist, isLong ? 'unpacked' : 'lexemes', bind)} DESC, created_at, key LIMIT $4) AS best`
  return [text, values]
}

/** Returns the stem of a query that is one whole word. */
function findOnlyWord(query: QueryNode): string | undefined {
  if (query.type === 'phrase') return loneStemOf(query)
  const [only, second] = query.type === 'not' ? [] : query.of
  return only && !second ? findOnlyWord(only) : undefined
}

/**
 * Reads the counts and the candidates of one word in one round trip instead of two. That works because a lone
 * word's weight does not affect the order. A common word gets no `rows`, and a KB without entries no `corpus`.
 */
async function searchWord(
  database: CurrentTables,
  kb: Kb,
  request: Request,
  word: string,
): Promise<{ corpus?: Corpus; rows?: Row[] }> {
  const toCorpus = ({ entries, words }: Totals, holders: number): Corpus => ({
    entries,
    words,
    holders: () => holders,
    stemsAfter: () => [],
  })
  const queries = new TsQueries(kb)
  const [candidates, values] = selectCandidates(kb, request, {
    queries,
    scorer: new Scorer(request.query, toCorpus({ entries: 1, words: 1 }, 1)),
    filter: queries.filter(request.query),
    count: candidateCount(request.limit),
    stretch: 'counts.average',
  })
  const text = `SELECT counts.entries, counts.words, counts.holders, found.* FROM (
      SELECT entries::float8, words::float8, greatest(words, 1)::float8 / entries AS average,
        coalesce((SELECT entries FROM mootbook.stems WHERE kb = $1 AND stem = $${values.push(shortenStem(word))}), 0) AS holders
      FROM mootbook.kbs WHERE kb = $1 AND entries > 0 OFFSET 0) AS counts
    LEFT JOIN LATERAL (${candidates} WHERE counts.holders <= ${COMMON}) AS found ON true`
  const rows = await database.read<Row & Totals & { holders: number }>((transaction) => {
    // The statement ranks at most `COMMON` entries, which is too few to start parallel workers for.
    transaction.send('SET LOCAL max_parallel_workers_per_gather = 0')
    return transaction.query(text, ...values)
  })
  const [counts] = rows
  if (!counts) return {}
  // Without candidates, the join gives one row with a null key.
  const found = counts.holders <= COMMON ? rows.filter(({ key }) => key !== null) : undefined
  return { corpus: toCorpus(counts, counts.holders), rows: found }
}

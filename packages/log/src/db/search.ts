// Chooses the candidates of a search from the word lists alone. Core then scores and ranks them.
import {
  type Corpus,
  type Counts,
  type Driver,
  isAnyOf,
  loneStemOf,
  type Phrase,
  type QueryNode,
  type Ranked,
  type Scorer,
  stem,
  type Term,
} from '@mootbook/core'
import { type Candidate, type Candidates, candidateCount, searchIndexSync } from '@mootbook/core/driver'
import type { Database } from '@mootbook/node/sqlite'
import { RebuildNeeded } from './connection.js'
import { bindSelection, IS_SELECTED, LAST_CHARACTER } from './lookups.js'
import { ROUGH_LENGTHS, ROWS_PER_ENTRY } from './words.js'

/** How many matches a query may read to choose its candidates, or as many as there are entries if that is more. */
const BUDGET = 100_000
/** A query with more terms than this gets a smaller budget, since its terms mostly find the same entries. */
const LONG_QUERY = 12
/** The matches of a word are always read if there are at most this many. */
const RARE = 500
/** Entries that tie for the last place are all taken, up to this many, so that the order of indexing decides nothing. */
const MAX_TIED = 200
/** An occurrence is read as one number: its row times this, plus its field. */
const FIELDS = 3

/** `budget` takes the place of `BUDGET`. */
type Request = Parameters<Driver['search']>[0] & { budget?: number }

export function search(tables: Database, request: Request): Ranked[] {
  const postings = new Postings(tables)
  return searchIndexSync(request, {
    corpus: postings,
    isExact: true,
    pools: (scorer) => [chooseCandidates(tables, request, postings, scorer)],
  }).map(({ key, score, terms, corpusSize }) => ({ key, score, terms, corpusSize }))
}

/** Rare terms choose the candidates. A common word is read only when they find too few. */
function chooseCandidates(
  tables: Database,
  request: Request,
  postings: Postings,
  scorer: Scorer,
): (count: number) => Candidates<Candidate> {
  const matches = isAnyOf(request.query) ? undefined : postings.findRows(request.query)
  const estimates = new Estimates(postings, scorer, matches)
  // If AND or NOT has fixed the matches, all terms estimate their scores. With few matches, no estimate is needed.
  const unread = matches
    ? []
    : findCommonWords(scorer.terms, request.budget ?? Math.max(BUDGET, postings.entries))
  if (!matches || matches.length > candidateCount(request.limit))
    for (const term of scorer.terms) if (!unread.includes(term)) estimates.add(term)

  const seen = new Set<number>()
  let rows: Candidate[] = []
  return (count) => {
    while (unread.length > 0 && estimates.size < count) estimates.add(unread.shift() as Term)
    const fresh = estimates.best(count).filter((row) => !seen.has(row))
    for (const row of fresh) seen.add(row)
    const selected = tables.all<Candidate>(
      `SELECT entries.key, created_at AS createdAt, topics, title, text, length FROM json_each(@rows) AS candidate
       CROSS JOIN entries ON entries.id = candidate.value / ${ROWS_PER_ENTRY}
       CROSS JOIN search ON search.rowid = candidate.value WHERE ${IS_SELECTED}`,
      { ...bindSelection(request), rows: JSON.stringify(fresh) },
    )
    // SQLite notices no damage to the last page of a long value. Whole stems end with a space.
    if (selected.some(({ text }) => text !== '' && !text.endsWith(' ')))
      throw new RebuildNeeded("an entry's words are damaged")
    rows = rows.concat(selected)
    return { rows, hasMore: unread.length > 0 || seen.size < estimates.size }
  }
}

/** Returns the terms whose share of the budget is no greater than their share of the terms' weight. */
function findAffordable(terms: readonly Term[], most: number): Term[] {
  const budget = most * Math.min(1, LONG_QUERY / terms.length) ** 2
  const whole = terms.reduce((sum, { weight }) => sum + weight, 0)
  return terms.filter(({ holders, weight }) => holders <= Math.max(RARE, (budget * weight) / whole))
}

/** Returns the words that cost too much to read, rarest first. A long query reads all that its rarest terms would alone. */
function findCommonWords(terms: readonly Term[], budget: number): Term[] {
  const sorted = [...terms].sort((a, b) => a.holders - b.holders)
  const read = new Set([
    ...findAffordable(terms, budget),
    ...findAffordable(sorted.slice(0, LONG_QUERY), budget),
  ])
  return sorted.filter((term) => loneStemOf(term.phrase) && !read.has(term))
}

/** Looks up the counts and the matching rows of one query's words. */
class Postings implements Corpus {
  readonly entries: number
  readonly words: number
  /** The highest id of an entry. */
  readonly lastId: number
  private readonly tables: Database
  private readonly matches: Map<string, number[]> = new Map()

  constructor(tables: Database) {
    const totals = tables.one<{ entries: number; words: number; lastId: number | null }>(
      'SELECT *, (SELECT max(id) FROM entries) AS lastId FROM totals',
    )
    this.tables = tables
    this.entries = totals?.entries ?? 0
    this.words = totals?.words ?? 0
    this.lastId = totals?.lastId ?? 0
  }

  holders(phrase: Phrase): number {
    const lone = loneStemOf(phrase)
    if (lone === undefined) return this.findRows(phrase).length
    return this.tables.column<number>('SELECT entries FROM stems WHERE stem = ?', lone)[0] ?? 0
  }

  stemsAfter(start: string): string[] {
    return this.tables.column(
      'SELECT DISTINCT stem FROM words WHERE word >= @start AND word < @end AND NOT (stem >= @start AND stem < @end) LIMIT 100',
      { start, end: start + LAST_CHARACTER },
    )
  }

  findRows(query: QueryNode): number[] {
    const fts = this.toFts(query)
    const rows = this.matches.get(fts) ?? this.readList('SELECT json_group_array(rowid) FROM search(?)', fts)
    this.matches.set(fts, rows)
    return rows
  }

  /** Visits each row that has the phrase. Only a single word is counted: any other is taken to be once in the text. */
  visitRows(phrase: Phrase, visit: (row: number, counts: Counts) => void): void {
    const counts: Counts = { topics: 0, title: 0, text: 0, length: 0 }
    const lone = loneStemOf(phrase)
    const found =
      lone === undefined
        ? this.findRows(phrase).map((row) => row * FIELDS)
        : this.readList(
            `SELECT json_group_array(doc * ${FIELDS} + CASE col WHEN 'text' THEN 0 WHEN 'title' THEN 1 ELSE 2 END)
             FROM occurrences WHERE term = ?`,
            lone,
          )
    for (let at = 0; at < found.length; ) {
      const row = Math.floor((found[at] ?? 0) / FIELDS)
      counts.topics = counts.title = counts.text = 0
      for (; at < found.length; at++) {
        const field = (found[at] ?? 0) - row * FIELDS
        if (field === 0) counts.text++
        else if (field === 1) counts.title++
        else if (field === 2) counts.topics++
        else break
      }
      counts.length = ROUGH_LENGTHS[row % ROWS_PER_ENTRY] ?? 0
      visit(row, counts)
    }
  }

  /** A long list costs far less as one JSON value than as rows. */
  private readList(sql: string, value: string): number[] {
    return JSON.parse(this.tables.column<string>(sql, value)[0] ?? '[]')
  }

  /** Every word is quoted, so nothing that a user types is FTS5 syntax. */
  private toFts(node: QueryNode): string {
    if (node.type !== 'phrase') {
      const operands = node.type === 'not' ? [node.include, node.exclude] : node.of
      return `(${operands.map((operand) => this.toFts(operand)).join(` ${node.type.toUpperCase()} `)})`
    }
    const quote = (words: readonly string[]): string => `"${words.join(' ').replaceAll('"', '""')}"`
    if (!node.prefix) return quote(node.words.map(stem))
    const leading = node.words.slice(0, -1).map(stem)
    const start = node.words.at(-1) ?? ''
    const others = this.stemsAfter(start).map((last) => quote([...leading, last]))
    return `(${[`${quote([...leading, start])}*`, ...others].join(' OR ')})`
  }
}

function toEntryId(row: number): number {
  return Math.floor(row / ROWS_PER_ENTRY)
}

/** Rough scores from the word lists, which say what is worth scoring in full. */
class Estimates {
  private readonly postings: Postings
  private readonly scorer: Scorer
  /** By the entry's id. Only those of `rows` count. */
  private readonly scores: Float32Array
  private readonly rows: number[]
  private readonly hasFixedRows: boolean

  /** With `rows`, those are the candidates. Otherwise each term brings its own. */
  constructor(postings: Postings, scorer: Scorer, rows?: number[]) {
    this.postings = postings
    this.scorer = scorer
    this.scores = new Float32Array(postings.lastId + 1)
    this.rows = rows ?? []
    this.hasFixedRows = rows !== undefined
  }

  get size(): number {
    return this.rows.length
  }

  add(term: Term): void {
    const { scores, rows, scorer, hasFixedRows } = this
    this.postings.visitRows(term.phrase, (row, counts) => {
      const id = toEntryId(row)
      const score = scores[id] ?? 0
      if (score === 0 && !hasFixedRows) rows.push(row)
      scores[id] = score + scorer.share(term, counts)
    })
  }

  /** Returns the best `count` rows and those that tie with them, in no order. */
  best(count: number): number[] {
    const { scores, rows } = this
    let kept: { row: number; score: number }[] = []
    let floor = 0
    let room = 2 * count + MAX_TIED
    function trim(): void {
      kept.sort((a, b) => b.score - a.score)
      floor = kept[count - 1]?.score ?? 0
      kept = kept.filter(({ score }, at) => score >= floor && at < count + MAX_TIED)
      room = kept.length + count + MAX_TIED
    }
    for (const row of rows) {
      const score = scores[toEntryId(row)] ?? 0
      if (score >= floor && kept.push({ row, score }) >= room) trim()
    }
    trim()
    return kept.map(({ row }) => row)
  }
}

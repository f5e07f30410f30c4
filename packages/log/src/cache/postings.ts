import { type Corpus, type Counts, loneStemOf, type Phrase, type QueryNode, stem } from '@mootbook/core'
import { LAST_CHARACTER } from './lookups.js'
import type { Tables } from './tables.js'
import { ROUGH_LENGTHS, ROWS_PER_ENTRY } from './word-index.js'

/** An occurrence is read as one number: its row times this, plus its field. */
const FIELDS = 3

function quote(words: readonly string[]): string {
  return `"${words.join(' ').replaceAll('"', '""')}"`
}

/** What the index knows of one query's words. Lists come as one JSON value, which costs far less than rows do. */
export class Postings implements Corpus {
  readonly entries: number
  readonly words: number
  /** The highest id of an entry. */
  readonly lastId: number
  private readonly tables: Tables
  private readonly matches: Map<string, number[]> = new Map()

  constructor(tables: Tables) {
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
    if (lone === undefined) return this.rowsMatching(phrase).length
    return this.tables.column<number>('SELECT entries FROM stems WHERE stem = ?', lone)[0] ?? 0
  }

  stemsAfter(start: string): string[] {
    return this.tables.column(
      'SELECT DISTINCT stem FROM words WHERE word >= @start AND word < @end AND NOT (stem >= @start AND stem < @end) LIMIT 100',
      { start, end: start + LAST_CHARACTER },
    )
  }

  rowsMatching(query: QueryNode): number[] {
    const fts = this.toFts(query)
    const rows = this.matches.get(fts) ?? this.list('SELECT json_group_array(rowid) FROM search(?)', fts)
    this.matches.set(fts, rows)
    return rows
  }

  /** Visits each row that has the phrase. Only a lone word is counted; more is taken to be once in the text. */
  each(phrase: Phrase, visit: (row: number, counts: Counts) => void): void {
    const counts: Counts = { topics: 0, title: 0, text: 0, length: 0 }
    const lone = loneStemOf(phrase)
    const found =
      lone === undefined
        ? this.rowsMatching(phrase).map((row) => row * FIELDS)
        : this.list(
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

  private list(sql: string, value: string): number[] {
    return JSON.parse(this.tables.column<string>(sql, value)[0] ?? '[]')
  }

  /** Every word is quoted, so nothing that a user types is FTS5 syntax. */
  private toFts(node: QueryNode): string {
    if (node.type !== 'phrase') {
      const operands = node.type === 'not' ? [node.include, node.exclude] : node.of
      return `(${operands.map((operand) => this.toFts(operand)).join(` ${node.type.toUpperCase()} `)})`
    }
    if (!node.prefix) return quote(node.words.map(stem))
    const leading = node.words.slice(0, -1).map(stem)
    const start = node.words.at(-1) ?? ''
    const others = this.stemsAfter(start).map((last) => quote([...leading, last]))
    return `(${[`${quote([...leading, start])}*`, ...others].join(' OR ')})`
  }
}

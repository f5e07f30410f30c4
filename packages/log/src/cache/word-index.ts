import { type Entry, type Stems, stem, stemsOf } from '@mootbook/core'
import { StemCache } from './stem-cache.js'
import type { Tables } from './tables.js'

const REMEMBERED_WORDS = 50_000
/** A row of `search` is numbered by its entry's id and its rough length, so that a match tells both without a look-up. */
export const ROWS_PER_ENTRY = 64
const STEPS_PER_DOUBLING = 4

export const ROUGH_LENGTHS: readonly number[] = Array.from(
  { length: ROWS_PER_ENTRY },
  (_, step) => 2 ** (step / STEPS_PER_DOUBLING),
)

function rowOf(id: number, length: number): number {
  const step = Math.round(STEPS_PER_DOUBLING * Math.log2(Math.max(1, length)))
  return id * ROWS_PER_ENTRY + Math.min(step, ROWS_PER_ENTRY - 1)
}

/** Keeps the words of entries, and the counts that ranking needs, within one transaction. */
export class WordIndex {
  private readonly tables: Tables
  /** The words that this transaction has already put in the `words` table, with their stems. */
  private readonly stemOf: Map<string, string> = new Map()
  private readonly cache: StemCache = new StemCache((word) => this.stemOf.get(word) ?? this.learn(word))
  /** How many entries each stem has gained since the last flush. */
  private readonly gains: Map<string, number> = new Map()
  private totals: { entries: number; words: number } = { entries: 0, words: 0 }

  constructor(tables: Tables) {
    this.tables = tables
  }

  /** In a first build the stems are left to `recount`. */
  add(id: number, entry: Entry, isFirst: boolean): void {
    const stems = stemsOf(entry, (text) => this.cache.stemsOf(text))
    const { topics, title, text, length } = stems
    this.tables.run(
      'INSERT INTO search (rowid, topics, title, text, length) VALUES (?, ?, ?, ?, ?)',
      rowOf(id, length),
      topics,
      title,
      text,
      length,
    )
    this.totals.entries++
    this.totals.words += length
    if (!isFirst) this.count(stems, 1)
  }

  remove(id: number): void {
    const row = this.tables.one<Stems & { rowid: number }>(
      'SELECT rowid, * FROM search WHERE rowid >= CAST(? AS INTEGER) AND rowid < CAST(? AS INTEGER)',
      id * ROWS_PER_ENTRY,
      (id + 1) * ROWS_PER_ENTRY,
    )
    if (!row) return
    this.tables.run('DELETE FROM search WHERE rowid = ?', row.rowid)
    this.totals.entries--
    this.totals.words -= row.length
    this.count(row, -1)
  }

  /** Counts every stem in one pass over the index. */
  recount(): void {
    this.tables.run('INSERT OR REPLACE INTO stems SELECT term, doc FROM vocabulary')
  }

  /** Writes the counts, which until then are behind. */
  flush(): void {
    const { tables, gains, totals } = this
    const sql =
      'INSERT INTO stems VALUES (?, ?) ON CONFLICT DO UPDATE SET entries = entries + excluded.entries'
    for (const [each, gain] of gains) if (gain !== 0) tables.run(sql, each, gain)
    if (totals.entries !== 0 || totals.words !== 0)
      tables.run('UPDATE totals SET entries = entries + @entries, words = words + @words', totals)
    gains.clear()
    this.totals = { entries: 0, words: 0 }
  }

  private count({ topics, title, text }: Stems, gain: number): void {
    const { gains } = this
    for (const each of new Set((topics + title + text).split(' ')))
      if (each !== '') gains.set(each, (gains.get(each) ?? 0) + gain)
    if (gains.size >= REMEMBERED_WORDS) this.flush()
  }

  private learn(word: string): string {
    const stemmed = stem(word)
    if (stemmed !== word) this.tables.run('INSERT OR IGNORE INTO words VALUES (?, ?)', word, stemmed)
    if (this.stemOf.size >= REMEMBERED_WORDS) this.stemOf.clear()
    this.stemOf.set(word, stemmed)
    return stemmed
  }
}

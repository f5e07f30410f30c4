import type { Scorer, Term } from '@mootbook/core'
import type { Postings } from './postings.js'
import { ROWS_PER_ENTRY } from './word-index.js'

/** Entries that tie for the last place are all taken, up to this many, so that the order of indexing decides nothing. */
const MOST_TIED = 200

function entryOf(row: number): number {
  return Math.floor(row / ROWS_PER_ENTRY)
}

/** Rough scores from the index alone, which say what is worth scoring in full. */
export class Estimates {
  private readonly postings: Postings
  private readonly scorer: Scorer
  /** By the entry's id. Only those of `rows` count. */
  private readonly scores: Float32Array
  private readonly rows: number[]
  private readonly isClosed: boolean

  /** With `rows`, those are the candidates. Otherwise each term brings its own. */
  constructor(postings: Postings, scorer: Scorer, rows?: number[]) {
    this.postings = postings
    this.scorer = scorer
    this.scores = new Float32Array(postings.lastId + 1)
    this.rows = rows ?? []
    this.isClosed = rows !== undefined
  }

  get size(): number {
    return this.rows.length
  }

  add(term: Term): void {
    const { scores, rows, scorer, isClosed } = this
    this.postings.each(term.phrase, (row, counts) => {
      const id = entryOf(row)
      const score = scores[id] ?? 0
      if (score === 0 && !isClosed) rows.push(row)
      scores[id] = score + scorer.share(term, counts)
    })
  }

  /** The best `count` rows and those that tie with them, in no order. */
  best(count: number): number[] {
    const { scores, rows } = this
    let kept: { row: number; score: number }[] = []
    let floor = 0
    let room = 2 * count + MOST_TIED
    function trim(): void {
      kept.sort((a, b) => b.score - a.score)
      floor = kept[count - 1]?.score ?? 0
      kept = kept.filter(({ score }, at) => score >= floor && at < count + MOST_TIED)
      room = kept.length + count + MOST_TIED
    }
    for (const row of rows) {
      const score = scores[entryOf(row)] ?? 0
      if (score >= floor && kept.push({ row, score }) >= room) trim()
    }
    trim()
    return kept.map(({ row }) => row)
  }
}

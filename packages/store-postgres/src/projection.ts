import { setImmediate } from 'node:timers/promises'
import { type AnalysedEntry, analyseEntry, digest, type Entry, labelsOf, stem } from '@mootbook/core'
import type { Transaction } from './database/transaction.js'
import { IN_KB, type Kb } from './kb.js'
import { shortened, vectorOf, wordsIn } from './search/lexemes.js'
import { toSortable } from './sortable.js'

/** Entries in one statement. The server stores them while the next are prepared. */
const CHUNK = 250
/** What a B-tree can hold of a label. A topic, a kind or an author is far shorter. */
const LONGEST_COUNTED = 600
const NO_WORDS: AnalysedEntry = { topics: '', title: '', text: '', length: 0, inflected: [] }

interface OldRow {
  status: string
  labels: string
  length: number
  topic_stems: string
  text_stems: string
}

/** Labels can be long and hold any character. Core checks each entry again, so a clash of digests does no harm. */
export function labelsIn({ name }: Kb, labels: readonly string[]): string[] {
  return labels.map((label) => digest(`${name} ${label}`))
}

function add(counts: Map<string, number>, name: string, gain: number): void {
  counts.set(name, (counts.get(name) ?? 0) + gain)
}

/** Replaces the rows of some entries, and keeps the KB's counts in step. The KB must be locked. */
export class Projection {
  private readonly transaction: Transaction
  private readonly kb: Kb
  private readonly old: Promise<OldRow[]>
  private readonly totals: { entries: number; words: number } = { entries: 0, words: 0 }
  private readonly stems: Map<string, number> = new Map()
  /** By status, a space, and the label. */
  private readonly labels: Map<string, number> = new Map()
  private readonly words: Set<string> = new Set()
  private readonly keys: string[]

  /** Asks for the present rows at once, to share a round trip with what the caller reads. */
  constructor(transaction: Transaction, kb: Kb, keys: readonly string[]) {
    this.transaction = transaction
    this.kb = kb
    this.keys = keys.map(toSortable)
    this.old = transaction.ask({
      text: `SELECT status, labels, length, topic_stems, text_stems FROM mootbook.entries WHERE key = ANY ($2) AND ${IN_KB}`,
      values: [kb.name, this.keys],
    })
  }

  async replaceWith(entries: readonly Entry[]): Promise<void> {
    const old = await this.old
    for (const { status, labels, length, topic_stems, text_stems } of old) {
      const stems = new Set([...wordsIn(topic_stems), ...wordsIn(text_stems)].map(shortened))
      this.count(status, JSON.parse(labels), length, stems, -1)
    }
    if (old.length > 0) this.send(`DELETE FROM mootbook.entries WHERE key = ANY ($2) AND ${IN_KB}`, this.keys)
    for (let start = 0; start < entries.length; start += CHUNK) {
      if (start > 0) await setImmediate()
      this.insert(entries.slice(start, start + CHUNK))
    }
    this.saveStems()
    this.saveLabels()
    const { entries: gained, words } = this.totals
    this.send(
      'UPDATE mootbook.kbs SET entries = entries + $2, words = words + $3 WHERE kb = $1',
      gained,
      words,
    )
  }

  private send(text: string, ...values: unknown[]): void {
    this.transaction.send({ text, values: [this.kb.name, ...values] })
  }

  private count(
    status: string,
    labels: readonly string[],
    length: number,
    stems: Iterable<string>,
    gain: number,
  ): void {
    for (const label of labels) add(this.labels, `${status} ${label.slice(0, LONGEST_COUNTED)}`, gain)
    for (const each of stems) add(this.stems, each, gain)
    if (status !== 'removed') this.totals.entries += gain
    this.totals.words += gain * length
  }

  private insert(entries: readonly Entry[]): void {
    const columns: string[][] = []
    for (const entry of entries) {
      const { key, status, createdAt } = entry
      const labels = labelsOf(entry)
      const words = status === 'removed' ? NO_WORDS : analyseEntry(entry)
      const { vector, stems } = vectorOf(this.kb, words)
      this.count(status, labels, words.length, stems, 1)
      for (const word of words.inflected) this.words.add(word)
      const digests = labelsIn(this.kb, labels).join(' ')
      const row = [toSortable(key), toSortable(createdAt), status, String(words.length), vector, digests]
      for (const [at, value] of [
        ...row,
        JSON.stringify(labels),
        words.topics,
        words.title,
        words.text,
      ].entries()) {
        columns[at] ??= []
        columns[at].push(value)
      }
    }
    this.send(
      `INSERT INTO mootbook.entries (kb, key, created_at, status, length, lexemes, label_digests, labels, topic_stems, title_stems, text_stems)
      SELECT $1, key, created_at, status, length, lexemes, string_to_array(digests, ' '), labels, topic_stems, title_stems, text_stems
      FROM unnest($2::text[], $3::text[], $4::text[], $5::int[], $6::tsvector[], $7::text[], $8::text[], $9::text[], $10::text[], $11::text[])
        AS given (key, created_at, status, length, lexemes, digests, labels, topic_stems, title_stems, text_stems)`,
      ...columns,
    )
  }

  private saveStems(): void {
    const changed = [...this.stems].filter(([, gain]) => gain !== 0)
    if (changed.length > 0)
      this.send(
        `INSERT INTO mootbook.stems SELECT $1, * FROM unnest($2::text[], $3::int[])
        ON CONFLICT (kb, stem) DO UPDATE SET entries = stems.entries + excluded.entries`,
        changed.map(([each]) => each),
        changed.map(([, gain]) => gain),
      )
    const lowered = changed.filter(([, gain]) => gain < 0).map(([each]) => each)
    if (lowered.length > 0)
      this.send('DELETE FROM mootbook.stems WHERE kb = $1 AND stem = ANY ($2) AND entries <= 0', lowered)
    const words = [...this.words]
    if (words.length > 0)
      this.send(
        'INSERT INTO mootbook.words SELECT $1, * FROM unnest($2::text[], $3::text[]) ON CONFLICT DO NOTHING',
        words,
        words.map((word) => stem(word)),
      )
  }

  private saveLabels(): void {
    const changed = [...this.labels].flatMap(([name, gain]) => {
      const gap = name.indexOf(' ')
      return gain === 0 ? [] : { status: name.slice(0, gap), label: toSortable(name.slice(gap + 1)), gain }
    })
    if (changed.length > 0)
      this.send(
        `INSERT INTO mootbook.labels SELECT $1, * FROM unnest($2::text[], $3::text[], $4::int[])
        ON CONFLICT (kb, label, status) DO UPDATE SET entries = labels.entries + excluded.entries`,
        changed.map(({ label }) => label),
        changed.map(({ status }) => status),
        changed.map(({ gain }) => gain),
      )
    const lowered = changed.filter(({ gain }) => gain < 0).map(({ label }) => label)
    if (lowered.length > 0)
      this.send('DELETE FROM mootbook.labels WHERE kb = $1 AND label = ANY ($2) AND entries <= 0', lowered)
  }
}

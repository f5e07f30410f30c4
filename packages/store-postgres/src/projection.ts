// Keeps the tables that are derived from the events: a row for each entry, and the KB's counts of stems and labels.
// The KB must be locked.
import { setImmediate } from 'node:timers/promises'
import {
  type AnalysedEntry,
  analyseEntry,
  type Entry,
  labelsOf,
  type MemoryEvent,
  stem,
  wordsOf,
} from '@mootbook/core'
import type { Transaction } from './database/connection.js'
import { readHistories } from './events.js'
import { digestLabels, fromSortable, IN_KB, type Kb, toSortable } from './kb.js'
import { shortenStem, splitStems, TsQueries, toTsVector } from './lexemes.js'

/**
 * Marks a row that has this release's words and labels. An earlier release that shares the database writes rows
 * without it. When words or labels change again, move this mark to `EARLIER_MARKS`.
 */
export const CURRENT_ROW = 'projection:3'
/** Without these, an earlier release would take our rows for old ones, and derive them again. */
const EARLIER_MARKS: readonly string[] = ['projection:2']

/** Entries in one statement. The server stores them while the next are prepared. */
const CHUNK = 250
/** What a B-tree can hold of a label. A topic, a kind or an author is far shorter. */
const MAX_LABEL_LENGTH = 600
/** Keeps a tsquery within the server's limits. */
const PURGE_WORDS = 500
const PURGE_ENTRIES = 1000
const NO_WORDS: AnalysedEntry = { topics: '', title: '', text: '', length: 0, inflected: [] }
const INSERT_ENTRIES = `INSERT INTO mootbook.entries (kb, key, created_at, status, length, lexemes, label_digests, labels, topic_stems, title_stems, text_stems)
  SELECT $1, key, created_at, status, length, lexemes, string_to_array(digests, ' '), labels, topic_stems, title_stems, text_stems
  FROM unnest($2::text[], $3::text[], $4::text[], $5::int[], $6::tsvector[], $7::text[], $8::text[], $9::text[], $10::text[], $11::text[])
    AS given (key, created_at, status, length, lexemes, digests, labels, topic_stems, title_stems, text_stems)`

interface EntryRow {
  key: string
  status: string
  labels: string
  length: number
  topic_stems: string
  text_stems: string
}

/** Sends a statement whose parameters are the KB and an array for each column, unless there are no rows. */
function sendRows(transaction: Transaction, kb: Kb, text: string, rows: readonly unknown[][]): void {
  const columns = rows[0]?.map((_, at) => rows.map((row) => row[at]))
  if (columns) transaction.send(text, kb.name, ...columns)
}

/** How the counts of a KB change. */
class Counts {
  /** The words that differ from their stems. These are only listed, not counted. */
  readonly inflected = new Set<string>()
  private entries = 0
  private words = 0
  private readonly stems = new Map<string, number>()
  /** By status, a space, and the label. */
  private readonly labels = new Map<string, number>()

  /** Counts an entry in with a `sign` of 1, or out with -1. */
  add(sign: 1 | -1, status: string, labels: string[], length: number, stems: Iterable<string>): void {
    for (const label of labels) {
      const name = `${status} ${label.slice(0, MAX_LABEL_LENGTH)}`
      this.labels.set(name, (this.labels.get(name) ?? 0) + sign)
    }
    for (const each of stems) this.stems.set(each, (this.stems.get(each) ?? 0) + sign)
    if (status !== 'removed') this.entries += sign
    this.words += sign * length
  }

  save(transaction: Transaction, kb: Kb): void {
    const send = (text: string, rows: unknown[][]): void => sendRows(transaction, kb, text, rows)
    const stems = [...this.stems].filter(([, delta]) => delta !== 0)
    send(
      `INSERT INTO mootbook.stems SELECT $1, * FROM unnest($2::text[], $3::int[])
      ON CONFLICT (kb, stem) DO UPDATE SET entries = stems.entries + excluded.entries`,
      stems,
    )
    const fewerStems = stems.flatMap(([each, delta]) => (delta < 0 ? [[each]] : []))
    send('DELETE FROM mootbook.stems WHERE kb = $1 AND stem = ANY ($2) AND entries <= 0', fewerStems)
    send(
      'INSERT INTO mootbook.words SELECT $1, * FROM unnest($2::text[], $3::text[]) ON CONFLICT DO NOTHING',
      [...this.inflected].map((word) => [word, stem(word)]),
    )

    const labels = [...this.labels].flatMap(([name, delta]): [string, string, number][] => {
      const space = name.indexOf(' ')
      return delta === 0 ? [] : [[toSortable(name.slice(space + 1)), name.slice(0, space), delta]]
    })
    send(
      `INSERT INTO mootbook.labels SELECT $1, * FROM unnest($2::text[], $3::text[], $4::int[])
      ON CONFLICT (kb, label, status) DO UPDATE SET entries = labels.entries + excluded.entries`,
      labels,
    )
    const fewerLabels = labels.flatMap(([label, , delta]) => (delta < 0 ? [[label]] : []))
    send('DELETE FROM mootbook.labels WHERE kb = $1 AND label = ANY ($2) AND entries <= 0', fewerLabels)

    const totals = 'UPDATE mootbook.kbs SET entries = entries + $2, words = words + $3 WHERE kb = $1'
    transaction.send(totals, kb.name, this.entries, this.words)
  }
}

/** Call this early and pass the promise on, so that it shares a round trip with other statements. */
export function readEntryRows(
  transaction: Transaction,
  kb: Kb,
  keys: readonly string[],
): Promise<EntryRow[]> {
  const text = `SELECT key, status, labels, length, topic_stems, text_stems FROM mootbook.entries WHERE key = ANY ($2) AND ${IN_KB}`
  return transaction.query(text, kb.name, keys.map(toSortable))
}

export async function replaceEntryRows(
  transaction: Transaction,
  kb: Kb,
  oldRows: Promise<EntryRow[]>,
  entries: readonly Entry[],
): Promise<void> {
  const counts = new Counts()

  const oldKeys = (await oldRows).map(({ key, status, labels, length, topic_stems, text_stems }) => {
    const stems = [...splitStems(topic_stems), ...splitStems(text_stems)].map(shortenStem)
    counts.add(-1, status, JSON.parse(labels), length, new Set(stems))
    return [key]
  })
  sendRows(transaction, kb, `DELETE FROM mootbook.entries WHERE key = ANY ($2) AND ${IN_KB}`, oldKeys)

  for (let start = 0; start < entries.length; start += CHUNK) {
    if (start > 0) await setImmediate()
    const rows = entries.slice(start, start + CHUNK).map((entry) => {
      const labels = [...labelsOf(entry), ...EARLIER_MARKS, CURRENT_ROW]
      const words = entry.status === 'removed' ? NO_WORDS : analyseEntry(entry)
      const { vector, stems } = toTsVector(kb, words)
      counts.add(1, entry.status, labels, words.length, stems)
      for (const word of words.inflected) counts.inflected.add(word)
      const facts = [toSortable(entry.key), toSortable(entry.createdAt), entry.status, words.length, vector]
      const labelColumns = [digestLabels(kb, labels).join(' '), JSON.stringify(labels)]
      return [...facts, ...labelColumns, words.topics, words.title, words.text]
    })
    sendRows(transaction, kb, INSERT_ENTRIES, rows)
  }
  counts.save(transaction, kb)
}

/** Returns the words of every string in a value, at any depth. */
function collectWords(value: unknown): string[] {
  if (typeof value === 'string') return wordsOf(value)
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(collectWords) : []
}

/**
 * Deletes from the table of words each one that only purged text had. That table keeps no counts, so a word is
 * looked for in the entries that have its stem. `before` holds the events as they were before the purge.
 */
export async function deletePurgedWords(
  transaction: Transaction,
  kb: Kb,
  before: readonly MemoryEvent[],
): Promise<void> {
  transaction.send(
    `DELETE FROM mootbook.words WHERE kb = $1
      AND NOT EXISTS (SELECT FROM mootbook.stems WHERE kb = $1 AND stem = words.stem OFFSET 0)`,
    kb.name,
  )
  const where = 'FROM mootbook.words WHERE kb = $1 AND word = ANY ($2)'
  const purged = [...new Set(collectWords(before))]
  const rows = await transaction.query<{ word: string }>(`SELECT word ${where}`, kb.name, purged)
  const words = rows.map(({ word }) => word)
  const unused = new Set(words)
  const nextPage = `SELECT key FROM mootbook.entries WHERE lexemes @@ $2::tsquery AND ${IN_KB} AND key || '' > $3
    ORDER BY key || '' LIMIT ${PURGE_ENTRIES}`
  for (let start = 0; start < words.length; start += PURGE_WORDS) {
    const sought = words.slice(start, start + PURGE_WORDS).filter((word) => unused.has(word))
    const phrases = sought.map((word) => ({ type: 'phrase' as const, words: [word] }))
    const query = new TsQueries(kb).filter({ type: 'or', of: phrases })
    let after: string | undefined = ''
    while (after !== undefined && sought.some((word) => unused.has(word))) {
      const page: { key: string }[] = await transaction.query(nextPage, kb.name, query, after)
      const keys = page.map(({ key }) => fromSortable(key))
      for (const word of collectWords(await readHistories(transaction, kb, keys))) unused.delete(word)
      after = page[PURGE_ENTRIES - 1]?.key
    }
  }
  transaction.send(`DELETE ${where}`, kb.name, [...unused])
}

// Writes the words of entries to the FTS5 table, and keeps the counts that ranking needs.
import { type Entry, type Stems, stem, stemsOf, wordsOf } from '@mootbook/core'
import { analyseText } from '@mootbook/core/driver'
import type { Database } from '@mootbook/node/sqlite'

/** A row of `search` is numbered by its entry's id and its rough length, so that a match tells both without a look-up. */
export const ROWS_PER_ENTRY = 64
const STEPS_PER_DOUBLING = 4
export const ROUGH_LENGTHS: readonly number[] = Array.from(
  { length: ROWS_PER_ENTRY },
  (_, step) => 2 ** (step / STEPS_PER_DOUBLING),
)
/** Bounds the memory that one transaction takes. */
const MAX_CACHED_WORDS = 50_000
/** For fewer entries than about this, filling a `StemCache` costs more than it saves. */
const ENTRIES_BEFORE_CACHE = 1000

function toRow(id: number, length: number): number {
  const step = Math.round(STEPS_PER_DOUBLING * Math.log2(Math.max(1, length)))
  return id * ROWS_PER_ENTRY + Math.min(step, ROWS_PER_ENTRY - 1)
}

/** Lives for one transaction. */
export class WordIndex {
  private readonly tables: Database
  /** The stem of each word that this transaction has already put in the `words` table. */
  private readonly stems: Map<string, string> = new Map()
  /** How many entries each stem has gained since the last flush. */
  private readonly gains: Map<string, number> = new Map()
  private totals: { entries: number; words: number } = { entries: 0, words: 0 }
  private added: number = 0
  private cache: StemCache | undefined

  constructor(tables: Database) {
    this.tables = tables
  }

  /** In a first build, the stems are counted all at once at the end. */
  add(id: number, entry: Entry, isFirst: boolean): void {
    if (++this.added > ENTRIES_BEFORE_CACHE) this.cache ??= new StemCache((word) => this.stemWord(word))
    const stems = stemsOf(entry, (text) => this.stemText(text))
    const { topics, title, text, length } = stems
    const sql = 'INSERT INTO search (rowid, topics, title, text, length) VALUES (?, ?, ?, ?, ?)'
    this.tables.run(sql, toRow(id, length), topics, title, text, length)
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

  /** Writes the counts, which are out of date until then. */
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
    if (gains.size >= MAX_CACHED_WORDS) this.flush()
  }

  private stemText(text: string): string {
    return (
      this.cache?.stemText(text) ?? wordsOf(text).reduce((all, word) => `${all}${this.stemWord(word)} `, '')
    )
  }

  private stemWord(word: string): string {
    const known = this.stems.get(word)
    if (known !== undefined) return known
    const stemmed = stem(word)
    if (stemmed !== word) this.tables.run('INSERT OR IGNORE INTO words VALUES (?, ?)', word, stemmed)
    if (this.stems.size >= MAX_CACHED_WORDS) this.stems.clear()
    this.stems.set(word, stemmed)
    return stemmed
  }
}

const SPACE = 0x20
const SLOTS: number = 2 ** 19
const BYTES_PER_SLOT = 24
/** A record starts with the lengths of its piece, its words and its parts, a byte each. Those three follow. */
const HEADER = 3
const MAX_PIECE_BYTES = 255

/** Bytes that grow at the end. */
class ByteList {
  bytes: Buffer = Buffer.allocUnsafe(4096)
  length: number = 0

  /** For a few bytes, a loop is quicker than a call into Node. */
  add(source: Uint8Array, start: number, count: number): void {
    this.reserve(count)
    const { bytes, length } = this
    for (let at = 0; at < count; at++) bytes[length + at] = source[start + at] as number
    this.length += count
  }

  addWord(word: string): void {
    this.reserve(3 * word.length + 1)
    this.length += this.bytes.write(word, this.length)
    this.bytes[this.length++] = SPACE
  }

  private reserve(count: number): void {
    if (this.length + count > this.bytes.length)
      this.bytes = Buffer.concat([this.bytes], 2 * (this.length + count))
  }
}

/**
 * Remembers the stems of each piece of text between spaces. It is a hash table of bytes, because making a string and
 * looking it up in a `Map` for each word was a third of the time of building a large index.
 */
export class StemCache {
  private readonly stemWord: (word: string) => string
  /** Pairs of a piece's hash and the end of its record's header. An end of 0 marks an empty slot. */
  private readonly slots: Int32Array = new Int32Array(2 * SLOTS)
  private readonly records: ByteList = new ByteList()
  private count: number = 0
  private readonly words: ByteList = new ByteList()
  private readonly parts: ByteList = new ByteList()

  /** `stemWord` is called for every word at least once. */
  constructor(stemWord: (word: string) => string) {
    this.stemWord = stemWord
  }

  /** Returns the stems with a space after each. Parts of identifiers come last, so that they break no phrase. */
  stemText(text: string): string {
    const { words, parts } = this
    const bytes = Buffer.from(text)
    const { length } = bytes
    words.length = 0
    parts.length = 0
    for (let start = 0; start < length; ) {
      let hash = 0x811c9dc5 | 0
      let end = start
      for (; end < length && (bytes[end] as number) > SPACE; end++)
        hash = Math.imul(hash ^ (bytes[end] as number), 0x01000193)
      if (end > start) this.addPiece(bytes, start, end - start, hash)
      start = end + 1
    }
    words.add(parts.bytes, 0, parts.length)
    return words.bytes.toString('utf8', 0, words.length)
  }

  private addPiece(bytes: Buffer, start: number, length: number, hash: number): void {
    const { slots } = this
    const records = this.records.bytes
    const mask = slots.length - 2
    let slot = (hash ^ (hash >>> 15)) & mask
    for (; slots[slot + 1] !== 0; slot = (slot + 2) & mask) {
      const place = slots[slot + 1] as number
      if (slots[slot] !== hash || records[place - HEADER] !== length) continue
      let same = 0
      while (same < length && records[place + same] === bytes[start + same]) same++
      if (same < length) continue
      const wordBytes = records[place - 2] as number
      const partBytes = records[place - 1] as number
      this.words.add(records, place + length, wordBytes)
      if (partBytes > 0) this.parts.add(records, place + length + wordBytes, partBytes)
      return
    }
    this.addNewPiece(bytes, start, length, hash, slot)
  }

  private addNewPiece(bytes: Buffer, start: number, length: number, hash: number, slot: number): void {
    const { words, parts, records, slots } = this
    const [wordsBefore, partsBefore] = [words.length, parts.length]
    const piece = bytes.toString('utf8', start, start + length)
    const all = wordsOf(piece)
    // The parts of an identifier follow its whole word, so a single word has none.
    const wordCount = all.length > 1 ? analyseText(piece).words.length : all.length
    for (const [at, word] of all.entries()) (at < wordCount ? words : parts).addWord(this.stemWord(word))

    const [wordBytes, partBytes] = [words.length - wordsBefore, parts.length - partsBefore]
    if (Math.max(length, wordBytes, partBytes) > MAX_PIECE_BYTES) return
    records.add(Uint8Array.of(length, wordBytes, partBytes), 0, HEADER)
    slots[slot] = hash
    slots[slot + 1] = records.length
    records.add(bytes, start, length)
    records.add(words.bytes, wordsBefore, wordBytes)
    records.add(parts.bytes, partsBefore, partBytes)
    if (++this.count <= SLOTS / 2 && records.length <= SLOTS * BYTES_PER_SLOT) return
    // A full table is emptied. The common pieces soon come back.
    slots.fill(0)
    records.length = 0
    this.count = 0
  }
}

import { wordsOf } from '@mootbook/core'
import { analyseText } from '@mootbook/core/driver'

const SPACE = 0x20
const FEWEST_SLOTS = 1024
const MOST_SLOTS: number = 2 ** 19
const BYTES_PER_SLOT = 24
/** A record starts with the lengths of its piece, its words and its parts, a byte each. */
const HEADER = 3
const LONGEST = 255

/** For a few bytes, a loop is quicker than a call into Node. Returns where the copy ends. */
function copy(source: Uint8Array, start: number, count: number, target: Uint8Array, place: number): number {
  for (let at = 0; at < count; at++) target[place + at] = source[start + at] as number
  return place + count
}

/** Bytes that are added to word by word. */
class Output {
  bytes: Buffer = Buffer.allocUnsafe(4096)
  length: number = 0

  add(source: Uint8Array, start: number, count: number): void {
    this.reserve(count)
    this.length = copy(source, start, count, this.bytes, this.length)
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
 * Turns texts into their stems, as core's `wordsOf` splits them. It remembers the answer for each
 * piece between spaces, in a hash table of bytes: a string and a `Map` look-up for each word were
 * nearly half of the time of building an index.
 */
export class StemCache {
  private readonly learn: (word: string) => string
  /** Pairs of a piece's hash and its record's place. Place 0 is an empty slot. */
  private slots: Int32Array = new Int32Array(2 * FEWEST_SLOTS)
  private records: Uint8Array = new Uint8Array(FEWEST_SLOTS * BYTES_PER_SLOT)
  private end: number = 1
  private count: number = 0
  private readonly words: Output = new Output()
  private readonly parts: Output = new Output()

  /** `learn` gives a word's stem. It is called for every word at least once. */
  constructor(learn: (word: string) => string) {
    this.learn = learn
  }

  /** With a space after each. Parts of identifiers come last, so that they break no phrase. */
  stemsOf(text: string): string {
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
    const { slots, records } = this
    const mask = slots.length - 2
    let slot = (hash ^ (hash >>> 15)) & mask
    for (; slots[slot + 1] !== 0; slot = (slot + 2) & mask) {
      const place = slots[slot + 1] as number
      if (slots[slot] !== hash || records[place] !== length) continue
      let same = 0
      while (same < length && records[place + HEADER + same] === bytes[start + same]) same++
      if (same < length) continue
      const wordBytes = records[place + 1] as number
      this.words.add(records, place + HEADER + length, wordBytes)
      const partBytes = records[place + 2] as number
      if (partBytes > 0) this.parts.add(records, place + HEADER + length + wordBytes, partBytes)
      return
    }
    this.addNewPiece(bytes, start, length, hash, slot)
  }

  private addNewPiece(bytes: Buffer, start: number, length: number, hash: number, slot: number): void {
    const { words, parts, records } = this
    const [wordsBefore, partsBefore] = [words.length, parts.length]
    const piece = bytes.toString('utf8', start, start + length)
    const all = wordsOf(piece)
    // A part comes only after its whole word.
    const wordCount = all.length > 1 ? analyseText(piece).words.length : all.length
    for (const [at, word] of all.entries()) (at < wordCount ? words : parts).addWord(this.learn(word))

    const [wordBytes, partBytes] = [words.length - wordsBefore, parts.length - partsBefore]
    if (Math.max(length, wordBytes, partBytes) > LONGEST) return
    this.slots[slot] = hash
    this.slots[slot + 1] = this.end
    records[this.end++] = length
    records[this.end++] = wordBytes
    records[this.end++] = partBytes
    this.end = copy(bytes, start, length, records, this.end)
    this.end = copy(words.bytes, wordsBefore, wordBytes, records, this.end)
    this.end = copy(parts.bytes, partsBefore, partBytes, records, this.end)
    const isFull =
      ++this.count > this.slots.length / 4 || this.end + HEADER + 3 * LONGEST > this.records.length
    if (isFull) this.startAgain()
  }

  /** The common pieces soon come back. */
  private startAgain(): void {
    const slots = Math.min(MOST_SLOTS, (this.slots.length / 2) * 32)
    this.slots = new Int32Array(2 * slots)
    this.records = new Uint8Array(slots * BYTES_PER_SLOT)
    this.end = 1
    this.count = 0
  }
}

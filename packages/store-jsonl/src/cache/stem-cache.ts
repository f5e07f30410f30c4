import { analyseText, wordsOf } from '@mootbook/core'

const SPACE = 0x20
const FEWEST_SLOTS = 1024
const MOST_SLOTS: number = 2 ** 19
const BYTES_PER_SLOT = 24
/** A record starts with the lengths of its piece, its words and its parts, a byte each. */
const HEADER = 3
const LONGEST = 255

function spaced(words: readonly string[]): Buffer {
  return Buffer.from(words.map((word) => `${word} `).join(''))
}

/** Bytes that are added to one by one. */
class Output {
  bytes: Buffer = Buffer.allocUnsafe(4096)
  length: number = 0

  add(source: Uint8Array, start: number, count: number): void {
    if (this.length + count > this.bytes.length)
      this.bytes = Buffer.concat([this.bytes], 2 * (this.length + count))
    const { bytes, length } = this
    for (let at = 0; at < count; at++) bytes[length + at] = source[start + at] as number
    this.length += count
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
      this.parts.add(records, place + HEADER + length + wordBytes, records[place + 2] as number)
      return
    }
    this.addNewPiece(bytes.subarray(start, start + length), hash, slot)
  }

  private addNewPiece(piece: Buffer, hash: number, slot: number): void {
    const text = piece.toString()
    const stems = wordsOf(text).map(this.learn)
    const parts = spaced(stems.splice(analyseText(text).words.length))
    const words = spaced(stems)
    this.words.add(words, 0, words.length)
    this.parts.add(parts, 0, parts.length)

    const lengths = [piece.length, words.length, parts.length]
    if (Math.max(...lengths) > LONGEST) return
    this.slots[slot] = hash
    this.slots[slot + 1] = this.end
    for (const field of [lengths, piece, words, parts]) {
      this.records.set(field, this.end)
      this.end += field.length
    }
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

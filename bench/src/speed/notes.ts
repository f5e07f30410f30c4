import { idAt, type Note } from '../peers/peer.js'
import { pick, type Random, seeded, type Texts, textsFrom } from '../text.js'

const TOPICS: readonly string[] = Array.from({ length: 200 }, (_, index) => `subject${index}`)
const PHRASE: RegExp = /(?<=^| )[A-Za-z]+( [A-Za-z]+){5,7}(?=[ .,?!]|$)/
export const LANDMARK_STEP = 1000
/** Beyond any store's size. */
const FIRST_FRESH = 100_000_000

/** A note that no store holds yet, and a query that tells it from all others. */
export interface Fresh {
  note: Note
  marker: string
  query: string
}

/** The same notes and queries for every store, each made from its number so that none is held in memory. */
export class Notes {
  private random: Random = seeded(1)
  private readonly texts: Texts

  constructor(corpus: string | undefined) {
    this.texts = textsFrom(corpus, () => this.random())
  }

  at(index: number): Note {
    // Near seeds would start alike.
    const mixed = Math.imul(index + 1, 0x9e3779b1)
    this.random = seeded(Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 0)
    const topics = [...new Set([pick(TOPICS, this.random), pick(TOPICS, this.random)])]
    const text = this.texts.entry()
    return { topics, text: (index + 1) % LANDMARK_STEP === 0 ? `${text} landmark${idAt(index)}` : text }
  }

  /** The last of `size` notes to have a word of its own. Sentences recur, so they name no one note. */
  lastLandmark(size: number): { id: string; query: string } {
    const id = idAt(size - (size % LANDMARK_STEP) - 1)
    return { id, query: `landmark${id}` }
  }

  *range(first: number, count: number): Generator<Note> {
    for (let index = first; index < first + count; index++) yield this.at(index)
  }

  /** Six to eight words that stand together in one of the first `size` notes, so that every peer finds some. */
  query(size: number, round: number): string {
    for (let step = 0; step < size; step++) {
      const phrase = PHRASE.exec(this.at((round * 37 + step) % size).text)?.[0]
      if (phrase) return phrase.toLowerCase()
    }
    throw new Error('The text has no six plain words in a row. Give a corpus of prose.')
  }

  fresh(serial: number): Fresh {
    const { topics, text } = this.at(FIRST_FRESH + serial)
    const marker = `marker${idAt(serial)}`
    const query = `${marker} ${this.query(1000, serial)}`
    return { note: { topics, text: `${query}. ${text}` }, marker, query }
  }
}

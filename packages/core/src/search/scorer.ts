import { areNear, hasAny, needlesOf, placesOf } from './needles.js'
import { type Phrase, type QueryNode, satisfies, wantedPhrases } from './query-node.js'
import type { Stems } from './stems.js'

/** BM25's k1 and b. An entry is long because it says more, not because it repeats itself, so b is low. */
const SATURATION = 1.2
const LENGTH_BIAS = 0.4
/** How many words of the text one word of a topic is worth. */
const TOPIC_WEIGHT = 3
/** The share of its weight that a term earns again in the title. */
const TITLE_BONUS = 0.5
/** Neighbours in the query that are within `NEAR` words in the text earn this share of the lighter one's weight. */
const NEAR_BONUS = 0.5
const NEAR = 3

/** What a store knows of all its entries. */
export interface Corpus {
  entries: number
  /** The sum of their lengths. */
  words: number
  /** How many of them have the phrase. */
  holders(phrase: Phrase): number
  /** The stems of their words that begin so, each once. Those that begin so themselves may be left out. */
  stemsAfter(start: string): readonly string[]
}

/** A phrase that the query wants and some entry has. */
export interface Term {
  phrase: Phrase
  holders: number
  /** Above 0. The rarer, the higher. */
  weight: number
}

/** How often an entry has a term in each field, and the entry's length. */
export type Counts = Record<keyof Stems, number>

interface Sought extends Term {
  needles: string[]
}

function saturated(count: number, damping: number): number {
  return (count * (SATURATION + 1)) / (count + SATURATION * damping)
}

/** Phrases with the same stems are one term, which counts for more the more often it is asked for. */
function termsOf(query: QueryNode, corpus: Corpus): Sought[] {
  const asked = new Map<string, { phrase: Phrase; needles: string[]; repeats: number }>()
  for (const phrase of wantedPhrases(query)) {
    const needles = needlesOf(phrase, (start) => corpus.stemsAfter(start))
    const term = asked.get(needles.join()) ?? { phrase, needles, repeats: 0 }
    term.repeats += phrase.repeats ?? 1
    asked.set(needles.join(), term)
  }
  return [...asked.values()].flatMap(({ phrase, needles, repeats }) => {
    const holders = corpus.holders(phrase)
    const rarity = Math.log(1 + (corpus.entries - holders + 0.5) / (holders + 0.5))
    return holders > 0 ? { phrase, needles, holders, weight: rarity * saturated(repeats, 1) } : []
  })
}

/** The one ranking of every store: BM25, with more for a topic, a title, and words that stand together. */
export class Scorer {
  private readonly sought: readonly Sought[]
  private readonly averageLength: number
  private readonly query: QueryNode
  private readonly corpus: Corpus

  constructor(query: QueryNode, corpus: Corpus) {
    this.query = query
    this.corpus = corpus
    this.sought = termsOf(query, corpus)
    this.averageLength = corpus.words / corpus.entries
  }

  /** In the order of the query. */
  get terms(): readonly Term[] {
    return this.sought
  }

  /** What one term adds to a score. An index can sum these to pick the entries that are worth scoring. */
  share({ weight }: Term, { topics, title, text, length }: Counts): number {
    const damping = 1 - LENGTH_BIAS + (LENGTH_BIAS * length) / this.averageLength
    return weight * (saturated(TOPIC_WEIGHT * topics + text, damping) + (title > 0 ? TITLE_BONUS : 0))
  }

  /** Whether the entry meets the query, operators and all. For an index that may pick too many. */
  matches(stems: Stems): boolean {
    const stemsAfter = (start: string): readonly string[] => this.corpus.stemsAfter(start)
    return satisfies(this.query, (phrase) => hasAny(needlesOf(phrase, stemsAfter), stems))
  }

  /** 0 for an entry that has no term. Whether it `matches` is not asked. */
  score({ topics, title, text, length }: Stems): number {
    let score = 0
    let before: { weight: number; places: number[] } | undefined
    for (const term of this.sought) {
      const { needles, weight, phrase } = term
      const places = placesOf(needles, text)
      const inTopics = placesOf(needles, topics).length
      if (places.length + inTopics > 0) {
        const inTitle = placesOf(needles, title).length
        score += this.share(term, { topics: inTopics, title: inTitle, text: places.length, length })
      }
      if (phrase.words.length > 1) continue
      if (before && areNear(text, before.places, places, NEAR))
        score += NEAR_BONUS * Math.min(before.weight, weight)
      before = { weight, places }
    }
    return score
  }
}

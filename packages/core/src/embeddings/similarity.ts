import type { Entry } from '../model/entry.js'
import { piecesOf, tellingWords } from './pieces.js'
import { dot } from './vectors.js'

/**
 * Sentences on unrelated subjects. Some models give such texts a cosine near 0 and others near 0.8, so
 * these show what "nothing in common" is for this model and this query.
 */
const STRANGERS: readonly string[] = [
  'The glacier retreated a little further up the valley each summer.',
  'Fold the egg whites gently into the batter before baking.',
  'The orchestra rehearsed the second movement twice.',
  'Medieval guilds set the wages of their apprentices.',
  'A late penalty decided the cup final.',
  'Owls hunt voles along the hedge at dusk.',
  'The dentist moved my appointment to Thursday.',
  'Wool blankets are half price until spring.',
]

type Vectors = ReadonlyMap<string, Float32Array>

/** Every text whose vector is needed to rank these entries. */
export function textsOf(entries: readonly Entry[]): string[] {
  const texts = new Set([...STRANGERS, ...tellingWords(STRANGERS.join(' '))])
  for (const { passages, words } of entries.map(piecesOf)) {
    for (const passage of passages) texts.add(passage)
    for (const word of words) texts.add(word)
  }
  return [...texts]
}

/** Puts cosines on a scale from 0, for the middle one of `unrelated` or less, to 1. */
function scaleFrom(unrelated: Iterable<number>): (cosine: number) => number {
  const sorted = Float32Array.from(unrelated).sort()
  const zero = sorted[sorted.length >> 1] ?? 0
  // A model that cannot tell the query from a stranger knows nothing about it.
  return zero > 0.9999 ? () => 0 : (cosine) => Math.max(0, (cosine - zero) / (1 - zero))
}

/** For each entry, how alike its nearest passage and the whole query are, from 0 to 1. */
export function similarities(query: Float32Array, entries: readonly Entry[], vectors: Vectors): number[] {
  const cosine = (text: string): number => dot(query, vectors.get(text) as Float32Array)
  const scale = scaleFrom(STRANGERS.map(cosine))
  return entries.map((entry) => scale(Math.max(...piecesOf(entry).passages.map(cosine))))
}

/**
 * For each entry, the share of the query's words that it has a near word for, from 0 to 1. A passage's one
 * vector blurs its details, which this keeps. As in BM25, a word counts for less the more entries have it.
 */
export function coverages(
  asked: readonly Float32Array[],
  entries: readonly Entry[],
  vectors: Vectors,
): number[] {
  const places = new Map<string, number>()
  const placeOf = (word: string): number => places.get(word) ?? places.set(word, places.size).size - 1
  const strangers = tellingWords(STRANGERS.join(' ')).map(placeOf)
  const held = entries.map((entry) => piecesOf(entry).words.map(placeOf))
  const vocabulary = [...places.keys()].map((word) => vectors.get(word) as Float32Array)

  let sums = entries.map(() => 0)
  let whole = 0
  for (const word of asked) {
    const cosines = vocabulary.map((vector) => dot(word, vector))
    const scale = scaleFrom(strangers.map((place) => cosines[place] as number))
    const nearest = held.map((own) =>
      scale(own.reduce((most, place) => Math.max(most, cosines[place] as number), -1)),
    )
    const holders = nearest.reduce((sum, nearness) => sum + nearness ** 2, 0)
    const rarity = Math.log(1 + entries.length / (1 + holders))
    sums = sums.map((sum, at) => sum + rarity * (nearest[at] as number))
    whole += rarity
  }
  return sums.map((sum) => sum / (whole || 1))
}

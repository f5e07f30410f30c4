// Scores entries against a query from their vectors, and combines that with the ranking by words.

import { normaliseText } from '../model/content.js'
import type { Entry } from '../model/entry.js'
import { makeSnippet } from '../search/snippet.js'
import { STOP_WORDS, wordsOf } from '../search/words.js'
import type { Hit } from '../store/api.js'
import { boundary } from '../text.js'
import { compareText } from '../util.js'

/** In characters. A small model reads only the start of so much. */
const PASSAGE = 4000
/** The rest of a very long text is found by its words only. */
const MAX_PASSAGES = 4
/** A shorter last passage means little alone, so it overlaps the one before. */
const MIN_PASSAGE: number = PASSAGE / 2
/** An entry starts with its subject. Further on, a long one has a word near to anything, by chance. */
const LEADING_WORDS = 40
/** Numbers, hashes and fragments have no meaning that a model knows. */
const WORD: RegExp = /^\D{3,20}$/

/** The parts of an entry that get a vector each. */
interface Pieces {
  passages: string[]
  words: string[]
}

const known: WeakMap<Entry, Pieces> = new WeakMap()

/** Moves a cut back to a space if one is near. */
function cutNear(text: string, at: number): number {
  if (at >= text.length) return text.length
  const space = text.lastIndexOf(' ', at)
  return space > at - 50 ? space : boundary(text, at)
}

function splitPassages(text: string): string[] {
  if (text.length <= PASSAGE) return [text]
  const passages: string[] = []
  for (let start = 0; start < text.length && passages.length < MAX_PASSAGES; ) {
    const end = cutNear(text, start + PASSAGE)
    passages.push(
      text.slice(end - start < MIN_PASSAGE ? cutNear(text, end - MIN_PASSAGE) : start, end).trim(),
    )
    start = end
  }
  return passages
}

export function significantWords(text: string): string[] {
  return [...new Set(wordsOf(text))].filter((word) => WORD.test(word) && !STOP_WORDS.has(word))
}

function splitEntry(entry: Entry): Pieces {
  let pieces = known.get(entry)
  if (!pieces) {
    const passages = splitPassages(normaliseText(entry.text))
    const words = significantWords([...entry.topics, passages[0]].join(' ')).slice(0, LEADING_WORDS)
    pieces = { passages, words }
    known.set(entry, pieces)
  }
  return pieces
}

/**
 * Sentences on unrelated subjects. Some models give such texts a cosine near 0 and others near 0.8, so
 * these show what "nothing in common" is for this model and this query.
 */
const UNRELATED: readonly string[] = [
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
export function textsToEmbed(entries: readonly Entry[]): string[] {
  const texts = new Set([...UNRELATED, ...significantWords(UNRELATED.join(' '))])
  for (const { passages, words } of entries.map(splitEntry)) {
    for (const passage of passages) texts.add(passage)
    for (const word of words) texts.add(word)
  }
  return [...texts]
}

export function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0
  for (let at = 0; at < a.length; at++) sum += (a[at] as number) * (b[at] as number)
  return sum
}

/** Returns a function that rescales a cosine, so that the median of `unrelated` is 0 and a perfect match is 1. */
function scaleFrom(unrelated: Iterable<number>): (cosine: number) => number {
  const sorted = Float32Array.from(unrelated).sort()
  const zero = sorted[sorted.length >> 1] ?? 0
  // A model that cannot tell the query from unrelated text knows nothing about it.
  return zero > 0.9999 ? () => 0 : (cosine) => Math.max(0, (cosine - zero) / (1 - zero))
}

/** For each entry, how alike its nearest passage and the whole query are, from 0 to 1. */
export function similarities(query: Float32Array, entries: readonly Entry[], vectors: Vectors): number[] {
  const cosine = (text: string): number => dot(query, vectors.get(text) as Float32Array)
  const scale = scaleFrom(UNRELATED.map(cosine))
  return entries.map((entry) => scale(Math.max(...splitEntry(entry).passages.map(cosine))))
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
  const indexWord = (word: string): number => places.get(word) ?? places.set(word, places.size).size - 1
  const baseline = significantWords(UNRELATED.join(' ')).map(indexWord)
  const held = entries.map((entry) => splitEntry(entry).words.map(indexWord))
  const vocabulary = [...places.keys()].map((word) => vectors.get(word) as Float32Array)

  let sums = entries.map(() => 0)
  let whole = 0
  for (const word of asked) {
    const cosines = vocabulary.map((vector) => dot(word, vector))
    const scale = scaleFrom(baseline.map((place) => cosines[place] as number))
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

/** What full similarity and full coverage are worth, where the best match by words is worth 1. */
const SIMILARITY_WEIGHT = 4
const COVERAGE_WEIGHT = 3
/** An entry that words did not find must be this similar. Some entry is always the nearest. */
const MIN_SIMILARITY = 0.3

/** How near an entry is to the query. `matched` is the entry itself, or one that it replaced. */
interface Judged {
  entry: Entry
  matched: Entry
  similarity: number
  coverage: number
}

function weigh(judged: Judged | undefined): number {
  return judged ? SIMILARITY_WEIGHT * judged.similarity + COVERAGE_WEIGHT * judged.coverage : 0
}

/**
 * Combines the hits by words with the model's scores. Entries that words did not find are added only with `widen`.
 */
export function fuse(hits: readonly Hit[], candidates: readonly Judged[], widen: boolean): Hit[] {
  const nearest = new Map<string, Judged>()
  for (const each of candidates)
    if (weigh(each) > weigh(nearest.get(each.entry.key))) nearest.set(each.entry.key, each)

  const best = hits[0]?.score ?? 0
  const fused = hits.map((hit, at): Hit => {
    // A store with its own engine may give an order and no scale.
    const byWords = best > 0 ? Math.max(0, hit.score) / best : 1 / (at + 1)
    const score = byWords + weigh(nearest.get(hit.entry.key))
    nearest.delete(hit.entry.key)
    return { ...hit, score }
  })
  const added = (widen ? [...nearest.values()] : [])
    .filter(({ similarity }) => similarity >= MIN_SIMILARITY)
    .sort((a, b) => compareText(a.entry.key, b.entry.key))
    .map((each) => ({
      entry: each.entry,
      score: weigh(each),
      snippet: makeSnippet(each.entry.text),
      ...(each.matched !== each.entry && { via: each.matched.id }),
    }))
  return [...fused, ...added].sort((a, b) => b.score - a.score)
}

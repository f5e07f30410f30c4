import type { Entry } from '../model/entry.js'
import { searchTextOf } from '../search/stems.js'
import type { MemoryStore } from '../store/memory-store.js'
import { MATCHING, type Offer } from './candidate.js'
import { EVERYDAY_WEIGHT, NAME_WEIGHT, namesIn, type Term, termsOf, tokensOf } from './terms.js'

const HITS_READ = 10
/** Each word adds to a search's time, and the most telling ones find the same entries. */
const WORDS_SOUGHT = 16
/** In words. A long text has many of a query's words by chance, but far apart. */
const PASSAGE = 60
const TOPIC_FACTOR = 1.5
/** What a word loses by being in every hit, as the project's own name is. */
const COMMON_DISCOUNT = 0.3
/** A hit that covers less than this share of what the best one does is only near the subject. */
const SHARE_OF_BEST = 0.6
/** With more hits than this, one shared word may well be chance, however it is spelt. */
const FEW_HITS = 5

/** Which of the query's terms an entry has, and where. */
interface Overlap {
  inTopics: Set<string>
  inText: { token: string; at: number }[]
  /** Those that are the whole of one of its topics. */
  topics: string[]
  /** Those that it spells as names. */
  names: string[]
  all: Set<string>
}

function overlapOf(entry: Entry, asked: ReadonlySet<string>): Overlap {
  const inText: Overlap['inText'] = []
  tokensOf(searchTextOf(entry)).forEach((token, at) => {
    if (asked.has(token)) inText.push({ token, at })
  })
  const isAsked = (token: string): boolean => asked.has(token)
  const ofTopics = entry.topics.map(tokensOf)
  const inTopics = new Set(ofTopics.flat().filter(isAsked))
  return {
    inTopics,
    inText,
    topics: ofTopics
      .filter(({ length }) => length === 1)
      .flat()
      .filter(isAsked),
    names: namesIn(entry.text).filter(isAsked),
    all: new Set([...inTopics, ...inText.map(({ token }) => token)]),
  }
}

function holdersOf(token: string, overlaps: readonly Overlap[]): number {
  return overlaps.filter(({ all }) => all.has(token)).length
}

function weightsAmong(overlaps: readonly Overlap[], terms: readonly Term[]): Map<string, number> {
  return new Map(
    terms.map(({ token, weight }) => {
      const others = Math.max(0, holdersOf(token, overlaps) - 1)
      return [token, weight * (1 - (COMMON_DISCOUNT * others) / (HITS_READ - 1))]
    }),
  )
}

/** What an entry is filed under or calls by name is its subject, so a short prompt needs no second word. */
function leastWeight({ token, weight }: Term, { topics, names }: Overlap, isAlone: boolean): number {
  const isTelling = weight > EVERYDAY_WEIGHT
  if (topics.includes(token)) return (isTelling ? NAME_WEIGHT : 1) / TOPIC_FACTOR
  return isTelling && (isAlone || names.includes(token)) ? NAME_WEIGHT : 0
}

/** The weight of the terms that are in the topics or in the best passage. */
function coverOf({ inTopics, inText }: Overlap, weights: ReadonlyMap<string, number>): number {
  const lastSeen = new Map<string, number>()
  let best = 0
  for (const { token, at } of inText) {
    if (inTopics.has(token)) continue
    lastSeen.set(token, at)
    let sum = 0
    for (const [each, place] of lastSeen) if (at - place < PASSAGE) sum += weights.get(each) ?? 0
    best = Math.max(best, sum)
  }
  return [...inTopics].reduce((sum, token) => sum + TOPIC_FACTOR * (weights.get(token) ?? 0), best)
}

/** Any-word search answers nearly every prompt, so only the hits that cover enough of its telling words are kept. */
export async function aboutQuery(store: MemoryStore, query: string): Promise<Offer> {
  const terms = termsOf(query)
  const telling = terms.filter(({ weight }) => weight > EVERYDAY_WEIGHT)
  const sought = (telling.length > 0 ? telling : terms)
    .toSorted((a, b) => b.weight - a.weight)
    .slice(0, WORDS_SOUGHT)
    .map(({ word }) => word)
  if (sought.length === 0) return { candidates: [], more: false }
  const { hits } = await store.search({ query: sought.join(' '), limit: HITS_READ, wordsOnly: true })

  const asked = new Set(terms.map(({ token }) => token))
  const overlaps = hits.map(({ entry }) => overlapOf(entry, asked))
  const weights = weightsAmong(overlaps, terms)
  const covers = overlaps.map((overlap) => {
    // Everyday words alone, as in "how do I run the tests?", find only what is filed under one of them.
    if (telling.length === 0 && overlap.topics.length === 0) return 0
    const own = new Map(weights)
    for (const term of hits.length <= FEW_HITS ? terms : [])
      own.set(
        term.token,
        Math.max(own.get(term.token) ?? 0, leastWeight(term, overlap, telling.length === 1)),
      )
    return coverOf(overlap, own)
  })
  const whole = [...weights.values()].reduce((sum, weight) => sum + weight, 0)
  // All of one word, two of four, three of nine: a long prompt says much that no entry would.
  const needed = Math.max(0.95 * Math.min(whole, Math.sqrt(whole)), SHARE_OF_BEST * Math.max(...covers))
  const candidates = hits.flatMap(({ entry, snippet }, at) =>
    (covers[at] ?? 0) >= needed ? [{ entry, snippet, tier: MATCHING, score: -at }] : [],
  )
  return { candidates, more: candidates.length === HITS_READ }
}

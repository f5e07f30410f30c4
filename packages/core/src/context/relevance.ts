import type { Entry } from '../model/entry.js'
import { searchTextOf } from '../search/rank.js'
import type { MemoryStore } from '../store/memory-store.js'
import { MATCHING, type Offer } from './candidate.js'
import { EVERYDAY_WEIGHT, type Term, termsOf, tokensOf } from './terms.js'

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

/** Which of the query's terms an entry has, and where. */
interface Overlap {
  inTopics: Set<string>
  inText: { token: string; at: number }[]
}

function overlapOf(entry: Entry, asked: ReadonlySet<string>): Overlap {
  const inText: Overlap['inText'] = []
  tokensOf(searchTextOf(entry)).forEach((token, at) => {
    if (asked.has(token)) inText.push({ token, at })
  })
  return { inTopics: new Set(tokensOf(entry.topics.join(' ')).filter((token) => asked.has(token))), inText }
}

function weightsAmong(overlaps: readonly Overlap[], terms: readonly Term[]): Map<string, number> {
  const holdings = overlaps.map(
    ({ inTopics, inText }) => new Set([...inTopics, ...inText.map(({ token }) => token)]),
  )
  return new Map(
    terms.map(({ token, weight }) => {
      const others = Math.max(0, holdings.filter((held) => held.has(token)).length - 1)
      return [token, weight * (1 - (COMMON_DISCOUNT * others) / (HITS_READ - 1))]
    }),
  )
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
  const telling = terms
    .filter(({ weight }) => weight > EVERYDAY_WEIGHT)
    .sort((a, b) => b.weight - a.weight)
    .slice(0, WORDS_SOUGHT)
    .map(({ word }) => word)
  if (telling.length === 0) return { candidates: [], more: false }
  const { hits } = await store.search({ query: telling.join(' '), limit: HITS_READ })

  const asked = new Set(terms.map(({ token }) => token))
  const overlaps = hits.map(({ entry }) => overlapOf(entry, asked))
  const weights = weightsAmong(overlaps, terms)
  const covers = overlaps.map((overlap) => coverOf(overlap, weights))
  const whole = [...weights.values()].reduce((sum, weight) => sum + weight, 0)
  // All of one word, two of four, three of nine: a long prompt says much that no entry would.
  const needed = Math.max(0.95 * Math.min(whole, Math.sqrt(whole)), SHARE_OF_BEST * Math.max(...covers))
  const candidates = hits.flatMap(({ entry, snippet }, at) =>
    (covers[at] ?? 0) >= needed ? [{ entry, snippet, tier: MATCHING, score: -at }] : [],
  )
  return { candidates, more: candidates.length === HITS_READ }
}

import type { Content } from '../model/entry.js'
import { STOP_WORDS } from '../search/stop-words.js'
import { isUnspaced, stem, wordsOf } from '../search/words.js'

/** A long text is judged by its beginning. */
const COMPARED_LENGTH = 4_000
const QUERY_WORDS = 32
/** The cosine of two sets of words from which texts are alike: under a common topic, and elsewhere. */
const ALIKE_IN_TOPIC = 0.4
const ALIKE_ELSEWHERE = 0.55
/** Under a common topic, a short text is also like a long one that has this share of its words. */
const CONTAINED: number = 2 / 3

/** Where words have no spaces between them, each pair of characters stands in for one. */
function tellingWords(text: string): string[] {
  const words = wordsOf(text.slice(0, COMPARED_LENGTH))
  const terms = words.flatMap((word, at) => {
    if (!isUnspaced(word)) return STOP_WORDS.has(word) ? [] : [word]
    const next = words[at + 1] ?? ''
    return isUnspaced(next) ? [word + next] : []
  })
  return [...new Set(terms)]
}

/** A query for texts like this one. Long words tend to be rare, and the more it has, the rarer those that an index can go by. */
export function queryFor(text: string): string {
  return tellingWords(text)
    .sort((a, b) => b.length - a.length)
    .slice(0, QUERY_WORDS)
    .join(' ')
}

/** From 0 to 1 when two entries seem to speak of one thing, whether or not they agree. Otherwise 0. */
export function likeness(a: Pick<Content, 'text' | 'topics'>, b: Pick<Content, 'text' | 'topics'>): number {
  const [first = new Set(), second = new Set()] = [a, b].map(
    ({ text }) => new Set(tellingWords(text).map(stem)),
  )
  const shared = [...first].filter((word) => second.has(word)).length
  const shorter = Math.min(first.size, second.size)
  if (shared < Math.min(2, Math.max(first.size, second.size)) || shorter === 0) return 0
  const cosine = shared / Math.sqrt(first.size * second.size)
  const isAlike = a.topics.some((topic) => b.topics.includes(topic))
    ? cosine >= ALIKE_IN_TOPIC || shared / shorter >= CONTAINED
    : cosine >= ALIKE_ELSEWHERE
  return isAlike ? cosine : 0
}

// Before a write, looks for live entries that say the same, or nearly the same.

import { CLAIM_PARTS, type Content, normaliseText, OPTIONAL_NAMES, sameContent } from '../model/content.js'
import { isExpired } from '../model/days.js'
import type { Entry } from '../model/entry.js'
import { isEnglish } from '../search/language.js'
import { isUnspaced, STOP_WORDS, stem, wordsOf } from '../search/words.js'
import type { MemoryStore } from '../store/api.js'
import type { KbHooks } from '../store/hooks.js'
import { type CheckedWrite, checkWrite } from '../store/requests.js'
import { createQueue } from '../util.js'

/** A long text is judged by its beginning. */
const COMPARED_LENGTH = 4_000
const QUERY_WORDS = 32
const CANDIDATES = 5
const MAX_SHOWN = 3
/** The cosine of their sets of words at which two texts are alike, with a common topic and without one. */
const ALIKE_IN_TOPIC = 0.4
export const ALIKE_ELSEWHERE = 0.55
/** Under a common topic, a short text is also like a long one that has this share of its words. */
const CONTAINED: number = 2 / 3

/** Where words have no spaces between them, each pair of characters stands in for one. */
function significantWords(text: string): string[] {
  const words = wordsOf(text.slice(0, COMPARED_LENGTH))
  const terms = words.flatMap((word, at) => {
    if (!isUnspaced(word)) return STOP_WORDS.has(word) ? [] : [word]
    const next = words[at + 1] ?? ''
    return isUnspaced(next) ? [word + next] : []
  })
  return [...new Set(terms)]
}

/** Builds a query for similar texts from the longest words, which tend to be the rarest. */
function toQuery(text: string): string {
  const query = significantWords(text)
    .sort((a, b) => b.length - a.length)
    .slice(0, QUERY_WORDS)
    .join(' ')
  // Stop words match nothing, but show the language. Without them, a new word's forms in other languages are sought.
  return query !== '' && isEnglish(text) ? `the that ${query}` : query
}

/** Returns up to 1 if two entries seem to be about one thing, whether or not they agree, and otherwise 0. */
export function similarity(a: Pick<Content, 'text' | 'topics'>, b: Pick<Content, 'text' | 'topics'>): number {
  const [first = new Set(), second = new Set()] = [a, b].map(
    ({ text }) => new Set(significantWords(text).map(stem)),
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

/** The same sentence can be two facts, under unrelated topics, with different claims, or for other files or days. */
function isRepeat(entry: Entry, { text, topics, claim, scope = [], pinned, until }: CheckedWrite): boolean {
  return (
    (until === entry.until || (until === undefined && !isExpired(entry))) &&
    scope.every((pattern) => entry.scope?.includes(pattern)) &&
    (!pinned || entry.pinned === true) &&
    normaliseText(entry.text) === normaliseText(text) &&
    topics.some((topic) => entry.topics.includes(topic)) &&
    (!claim || CLAIM_PARTS.every((part) => claim[part] === entry.claim?.[part]))
  )
}

/** Lists the fields of a repeat that say something which the earlier entry does not. */
function listUnsaved(entry: Entry, given: CheckedWrite): string[] {
  const { topics, evidence = [], related = [] } = given
  const differs = (field: keyof Content): boolean =>
    given[field] !== undefined && !sameContent(entry, { ...entry, [field]: given[field] })
  return [
    ...(topics.some((topic) => !entry.topics.includes(topic)) ? ['topics'] : []),
    ...(['kind', ...OPTIONAL_NAMES] as const).filter(differs),
    ...(related.some((id) => !entry.related.includes(String(id))) ? ['related'] : []),
    ...(evidence.some(({ ref }) => !entry.evidence.some((held) => held.ref === ref)) ? ['evidence'] : []),
  ]
}

/** Returns `sameText`, then the live entries that are most like `checked`. */
export async function findSimilar(
  store: MemoryStore,
  checked: Pick<Content, 'text' | 'topics'>,
  sameText: readonly Entry[],
): Promise<Entry[]> {
  const query = toQuery(checked.text)
  const { hits } = await store.search({ query, limit: CANDIDATES, wordsOnly: true })
  const alike = hits
    .map(({ entry }) => ({ entry, score: similarity(checked, entry) }))
    .filter(({ entry, score }) => score > 0 && !sameText.some(({ key }) => key === entry.key))
    .sort((a, b) => b.score - a.score)
  return [...sameText, ...alike.map(({ entry }) => entry)].slice(0, MAX_SHOWN)
}

/** Answers an exact repeat with the live entry, and adds the similar entries to the result of any other write. */
export function repeatHooks(store: MemoryStore): KbHooks {
  // One write at a time, so that a model's parallel calls see each other.
  const enqueue = createQueue()
  return {
    write: (request, save) =>
      enqueue(async () => {
        const checked = checkWrite(request)
        const { entries: sameText } = await store.list({ text: checked.text, limit: Number.MAX_SAFE_INTEGER })
        const earlier = sameText.findLast((entry) => isRepeat(entry, checked))
        if (earlier) return { entry: earlier, event: null, unsaved: listUnsaved(earlier, checked) }
        const similar = await findSimilar(store, checked, sameText)
        return { ...(await save()), ...(similar.length > 0 && { similar }) }
      }),
  }
}

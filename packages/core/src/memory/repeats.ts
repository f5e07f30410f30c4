import type { Content, Entry } from '../model/entry.js'
import { STOP_WORDS } from '../search/stop-words.js'
import { isUnspaced, stem, wordsOf } from '../search/words.js'
import type { KbHooks } from '../store/hooks.js'
import type { MemoryStore } from '../store/memory-store.js'
import { checkWrite } from '../store/requests.js'
import { CLAIM_PARTS, wordingOf } from '../store/selection.js'
import { createQueue } from '../util.js'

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

const CANDIDATES = 5
const MOST_SHOWN = 3

type Checked = ReturnType<typeof checkWrite>

/** One sentence can be two facts, under unrelated topics or with different claims. */
function isRepeatOf(entry: Entry, { text, topics, claim }: Checked): boolean {
  return (
    wordingOf(entry.text) === wordingOf(text) &&
    topics.some((topic) => entry.topics.includes(topic)) &&
    (!claim || CLAIM_PARTS.every((part) => claim[part] === entry.claim?.[part]))
  )
}

/** The fields of a repeat that say something which the earlier entry does not. */
function unsaved(entry: Entry, { topics, kind, confidence, evidence = [], related = [] }: Checked): string[] {
  const adds = {
    topics: topics.some((topic) => !entry.topics.includes(topic)),
    kind: kind !== undefined && kind !== entry.kind,
    confidence: confidence !== undefined && confidence !== entry.confidence,
    related: related.some((id) => !entry.related.includes(String(id))),
    evidence: evidence.some(({ ref }) => !entry.evidence.some((held) => held.ref === ref)),
  }
  return Object.entries(adds).flatMap(([field, isNew]) => (isNew ? [field] : []))
}

async function similarTo(store: MemoryStore, checked: Checked, sameText: readonly Entry[]): Promise<Entry[]> {
  const query = queryFor(checked.text)
  const { hits } = await store.search({ query, limit: CANDIDATES, wordsOnly: true })
  const alike = hits
    .map(({ entry }) => ({ entry, score: likeness(checked, entry) }))
    .filter(({ entry, score }) => score > 0 && !sameText.some(({ key }) => key === entry.key))
    .sort((a, b) => b.score - a.score)
  return [...sameText, ...alike.map(({ entry }) => entry)].slice(0, MOST_SHOWN)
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
        const earlier = sameText.findLast((entry) => isRepeatOf(entry, checked))
        if (earlier) return { entry: earlier, event: null, unsaved: unsaved(earlier, checked) }
        const similar = await similarTo(store, checked, sameText)
        return { ...(await save()), ...(similar.length > 0 && { similar }) }
      }),
  }
}

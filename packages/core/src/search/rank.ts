import type { Entry } from '../model/entry.js'
import { compareText } from '../model/ids.js'
import { type Phrase, type QueryNode, wantedPhrases } from './query-node.js'
import { stem, wordsOf } from './words.js'

/** How many words of the text one word of a topic is worth. */
export const TOPIC_WEIGHT = 3
const SATURATION = 1.2
const LENGTH_BIAS = 0.75

/** A match: the higher the score, the better. */
export interface Ranked {
  key: string
  score: number
}

/** All that should find an entry, apart from its topics: also its claim, evidence, contests and rival wordings. */
export function searchTextOf(entry: Entry): string {
  const { text, claim, evidence, contests, conflict, id } = entry
  const pieces = [text]
  if (claim) pieces.push(claim.subject, claim.predicate, claim.object)
  for (const { ref } of evidence) pieces.push(ref)
  for (const { on, reason } of contests) if (on === id) pieces.push(reason)
  for (const { type, content } of conflict?.entry === id ? conflict.sides : []) {
    if (type !== 'supersede' && content.text !== text) pieces.push(content.text, ...content.topics)
  }
  return pieces.join('\n')
}

function occurrences({ words, prefix }: Phrase, field: readonly string[]): number {
  const fits = (word: string, found: string | undefined, last: boolean): boolean =>
    found !== undefined && (stem(found) === stem(word) || (prefix === true && last && found.startsWith(word)))
  const startsAt = (at: number): boolean =>
    words.every((word, i) => fits(word, field[at + i], i === words.length - 1))
  return field.reduce((count, _, at) => count + Number(startsAt(at)), 0)
}

function satisfies(node: QueryNode, has: (phrase: Phrase) => boolean): boolean {
  if (node.type === 'phrase') return has(node)
  if (node.type === 'not') return satisfies(node.include, has) && !satisfies(node.exclude, has)
  const holds = (child: QueryNode): boolean => satisfies(child, has)
  return node.type === 'and' ? node.of.every(holds) : node.of.some(holds)
}

/** The entries that match, best first by BM25. It reads every entry, so it suits a small store. */
export function rankEntries(entries: readonly Entry[], query: QueryNode): Ranked[] {
  const documents = entries.map((entry) => {
    const topics = wordsOf(entry.topics.join(' '))
    const text = wordsOf(searchTextOf(entry))
    const frequency = (phrase: Phrase): number =>
      TOPIC_WEIGHT * occurrences(phrase, topics) + occurrences(phrase, text)
    return { key: entry.key, length: topics.length + text.length, frequency, score: 0 }
  })
  const averageLength = documents.reduce((sum, { length }) => sum + length, 0) / documents.length
  for (const phrase of wantedPhrases(query)) {
    const holders = documents
      .map((document) => ({ document, count: document.frequency(phrase) }))
      .filter(({ count }) => count > 0)
    const rarity = Math.log(1 + (documents.length - holders.length + 0.5) / (holders.length + 0.5))
    for (const { document, count } of holders) {
      const damping = SATURATION * (1 - LENGTH_BIAS + (LENGTH_BIAS * document.length) / averageLength)
      document.score += (rarity * count * (SATURATION + 1)) / (count + damping)
    }
  }
  return documents
    .filter(({ score, frequency }) => score > 0 && satisfies(query, (phrase) => frequency(phrase) > 0))
    .map(({ key, score }) => ({ key, score }))
    .sort((a, b) => b.score - a.score || compareText(a.key, b.key))
}

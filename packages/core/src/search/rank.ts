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
  const { topics, text, claim, evidence, contests, conflict, id } = entry
  const pieces = [text]
  if (claim) pieces.push(claim.subject, claim.predicate, claim.object)
  for (const { ref } of evidence) pieces.push(ref)
  for (const { on, reason } of contests) if (on === id) pieces.push(reason)
  for (const { type, content } of conflict?.entry === id ? conflict.sides : []) {
    if (type === 'supersede') continue
    const said = [content.text, ...content.topics]
    if (content.claim) said.push(content.claim.subject, content.claim.predicate, content.claim.object)
    pieces.push(...said.filter((piece) => !pieces.includes(piece) && !topics.includes(piece)))
  }
  return pieces.join('\n')
}

/** The words of a text, and where each stem stands, so that a long query does not read it once per word. */
interface Field {
  words: string[]
  stems: string[]
  places: Map<string, number[]>
}

function fieldOf(text: string): Field {
  const words = wordsOf(text)
  const stems = words.map(stem)
  const places = new Map<string, number[]>()
  for (const [at, each] of stems.entries()) {
    const known = places.get(each)
    if (known) known.push(at)
    else places.set(each, [at])
  }
  return { words, stems, places }
}

function occurrences({ words, prefix }: Phrase, field: Field): number {
  const stems = words.map(stem)
  const fits = (word: string, offset: number, at: number): boolean =>
    field.stems[at] === stems[offset] ||
    (prefix === true && offset === words.length - 1 && field.words[at]?.startsWith(word) === true)
  const starts = prefix && words.length === 1 ? field.words.keys() : (field.places.get(stems[0] ?? '') ?? [])
  let count = 0
  for (const at of starts) if (words.every((word, offset) => fits(word, offset, at + offset))) count++
  return count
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
    const topics = fieldOf(entry.topics.join(' '))
    const text = fieldOf(searchTextOf(entry))
    const frequency = (phrase: Phrase): number =>
      TOPIC_WEIGHT * occurrences(phrase, topics) + occurrences(phrase, text)
    return { key: entry.key, length: topics.words.length + text.words.length, frequency, score: 0 }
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

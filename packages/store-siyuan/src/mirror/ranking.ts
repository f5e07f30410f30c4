import {
  type Entry,
  type Phrase,
  type QueryNode,
  type Ranked,
  searchTextOf,
  stem,
  TOPIC_WEIGHT,
  wordsOf,
} from '@mootbook/core'

const SATURATION = 1.2
const LENGTH_BIAS = 0.75

/** An entry's words, each as ` stem=word`, so that a phrase is found by one quick scan. */
interface Terms {
  topics: string
  text: string
  length: number
}

const analysed: WeakMap<Entry, Terms> = new WeakMap()

function termsOf(entry: Entry): Terms {
  let terms = analysed.get(entry)
  if (!terms) {
    const spelt = (words: string[]): string => words.map((word) => ` ${stem(word)}=${word}`).join('')
    const topics = wordsOf(entry.topics.join(' '))
    const text = wordsOf(searchTextOf(entry))
    terms = { topics: spelt(topics), text: spelt(text), length: topics.length + text.length }
    analysed.set(entry, terms)
  }
  return terms
}

/** Words hold no ASCII punctuation, so they are safe in a pattern. */
function patternOf({ words, prefix }: Phrase): RegExp {
  const [first, ...rest] = words.map((word, at) =>
    prefix && at === words.length - 1 ? ` (?:${stem(word)}=|[^ =]*=${word})` : ` ${stem(word)}=`,
  )
  return new RegExp(`${first}(?=${rest.map((next) => `[^ ]*${next}`).join('')})`, 'g')
}

/** The score of each entry that matches, by its place in `all`. */
function scoresOf(node: QueryNode, all: readonly Terms[], averageLength: number): Map<number, number> {
  if (node.type === 'phrase') {
    const pattern = patternOf(node)
    const count = (terms: string): number => terms.match(pattern)?.length ?? 0
    const scores = new Map<number, number>()
    all.forEach(({ topics, text, length }, at) => {
      const found = TOPIC_WEIGHT * count(topics) + count(text)
      if (found === 0) return
      const damping = SATURATION * (1 - LENGTH_BIAS + (LENGTH_BIAS * length) / averageLength)
      scores.set(at, (found * (SATURATION + 1)) / (found + damping))
    })
    const rarity = Math.log(1 + (all.length - scores.size + 0.5) / (scores.size + 0.5))
    for (const [at, score] of scores) scores.set(at, score * rarity)
    return scores
  }
  if (node.type === 'not') {
    const scores = scoresOf(node.include, all, averageLength)
    for (const at of scoresOf(node.exclude, all, averageLength).keys()) scores.delete(at)
    return scores
  }
  const parts = node.of.map((child) => scoresOf(child, all, averageLength))
  const sums = new Map<number, number>()
  for (const part of parts) for (const [at, score] of part) sums.set(at, (sums.get(at) ?? 0) + score)
  if (node.type === 'and')
    for (const at of sums.keys()) if (!parts.every((part) => part.has(at))) sums.delete(at)
  return sums
}

/** Like core's `rankEntries`, which analyses every entry again for each query. */
export function rank(entries: readonly Entry[], query: QueryNode): Ranked[] {
  const all = entries.map(termsOf)
  const averageLength = all.reduce((sum, { length }) => sum + length, 0) / all.length
  return [...scoresOf(query, all, averageLength)]
    .map(([at, score]) => ({ key: entries[at]?.key ?? '', score }))
    .sort((a, b) => b.score - a.score || (a.key < b.key ? -1 : 1))
}

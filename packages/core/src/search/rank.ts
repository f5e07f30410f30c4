import type { Entry } from '../model/entry.js'
import { compareText } from '../model/ids.js'
import { hasAny, needlesOf } from './needles.js'
import { type Phrase, type QueryNode, satisfies } from './query-node.js'
import { Scorer } from './scorer.js'
import { type AnalysedEntry, analyseEntry } from './stems.js'
import { stem } from './words.js'

/** A match: the higher the score, the better. */
export interface Ranked {
  key: string
  score: number
}

/** Of two that tie the older comes first, since nobody wins by writing last. */
export function bestFirst(a: Ranked & { createdAt: string }, b: Ranked & { createdAt: string }): number {
  return b.score - a.score || compareText(a.createdAt, b.createdAt) || compareText(a.key, b.key)
}

interface Document extends AnalysedEntry {
  key: string
  createdAt: string
}

const documents: WeakMap<Entry, Document> = new WeakMap()

function documentOf(entry: Entry): Document {
  let document = documents.get(entry)
  if (!document) {
    document = { ...analyseEntry(entry), key: entry.key, createdAt: entry.createdAt }
    documents.set(entry, document)
  }
  return document
}

/**
 * The entries that match, best first. It reads every entry, so it suits a small store. An entry's
 * words are remembered, so give a changed entry as a new object.
 */
export function rankEntries(entries: readonly Entry[], query: QueryNode): Ranked[] {
  const all = entries.map(documentOf)
  const stemsAfter = (start: string): string[] => [
    ...new Set(all.flatMap(({ inflected }) => inflected.filter((word) => word.startsWith(start)).map(stem))),
  ]
  const known = new Map<Phrase, Set<Document>>()
  function holdersOf(phrase: Phrase): Set<Document> {
    let holders = known.get(phrase)
    if (!holders) {
      const needles = needlesOf(phrase, stemsAfter)
      holders = new Set(all.filter((document) => hasAny(needles, document)))
      known.set(phrase, holders)
    }
    return holders
  }
  const scorer = new Scorer(query, {
    entries: all.length,
    words: all.reduce((sum, { length }) => sum + length, 0),
    holders: (phrase) => holdersOf(phrase).size,
    stemsAfter,
  })
  return all
    .filter((document) => satisfies(query, (phrase) => holdersOf(phrase).has(document)))
    .map((document) => ({ key: document.key, createdAt: document.createdAt, score: scorer.score(document) }))
    .sort(bestFirst)
    .map(({ key, score }) => ({ key, score }))
}

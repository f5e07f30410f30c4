// Adds meaning to a ranking by words: scores the hits against the query, and brings in entries that only say the same.

import { isUnknownId } from '../errors.js'
import { checkLimit } from '../input.js'
import { isExpired } from '../model/days.js'
import type { Entry } from '../model/entry.js'
import { makeSnippet } from '../search/snippet.js'
import type { Hit, MemoryStore, SearchRequest } from '../store/api.js'
import { isSelected } from '../store/driver.js'
import { parseSearchFilter } from '../store/reads.js'
import { EVERYDAY_WEIGHT, findTerms } from '../task/prompt.js'
import { compareText } from '../util.js'
import { dot, type IndexedModel, nearestCosine, subtract, type VectorIndex } from './vectors.js'

/** How many matches by words are ranked again. */
export const POOL = 20
/** How many entries are picked by their signs, and then compared exactly. */
const SHORTLIST = 100
/** How many entries that words did not find are added, unless the limit leaves room for more. */
const ADDED = 10
/** What full similarity is worth, where the best match by words is worth 1. In a task, files count too. */
const WEIGHT = { search: 1.5, task: 0.3 } as const
/** An entry that words did not find must be this similar. Some entry is always the nearest. */
const MIN_SIMILARITY = 0.3

interface Ranking {
  store: MemoryStore
  index: VectorIndex
  model: IndexedModel
  request: SearchRequest
  /** The query's. */
  vector: Float32Array
  hits: readonly Hit[]
  /** Whether entries that words did not find may be added. */
  widen: boolean
}

/** How similar an entry must be to be offered whatever its words. Among more entries, more are near by chance. */
async function findRelevanceBar(prompt: string, entries: number): Promise<number> {
  // "Run the tests" names no subject, yet every history has messages that say much the same.
  if ((await findTerms(prompt)).every(({ weight, isChore }) => isChore || weight <= EVERYDAY_WEIGHT))
    return Number.POSITIVE_INFINITY
  return Math.max(MIN_SIMILARITY, 0.25 + 0.04 * Math.log10(entries))
}

/** Reads the entries of `keys` in order, until `wanted` have passed the filter. A replacement answers for its original. */
async function readNearest(
  { store, request }: Ranking,
  keys: readonly string[],
  wanted: number,
): Promise<{ entry: Entry; matched: Entry }[]> {
  const { matchable, answerFor } = parseSearchFilter(request)
  const found: { entry: Entry; matched: Entry }[] = []
  for (let at = 0; at < keys.length && found.length < wanted; at += wanted) {
    const { entries } = await store.list({ keys: keys.slice(at, at + wanted), all: true })
    const byId = new Map(entries.map((entry) => [entry.id, entry]))
    for (const { supersededBy: id } of byId.values()) {
      if (id === null || byId.has(id)) continue
      try {
        byId.set(id, (await store.get({ id })).entry)
      } catch (error) {
        // The replacement has been removed.
        if (!isUnknownId(error)) throw error
      }
    }
    for (const matched of entries) {
      const entry = isSelected(matched, matchable) && answerFor(matched, byId)
      if (entry) found.push({ entry, matched })
    }
  }
  return found
}

export async function rankByMeaning(ranking: Ranking): Promise<Hit[] | undefined> {
  const { index, model, request, vector, hits, widen } = ranking
  const zero = dot(vector, model.baseline)
  const keys = hits.map(({ entry }) => entry.key)
  const { vectors, total } = index.find(keys, subtract(vector, model.baseline), SHORTLIST)
  // A model that cannot tell the query from unrelated text knows nothing about it.
  if (total === 0 || zero > 0.9999) return undefined
  const similarities = new Map(
    Array.from(vectors, ([key, own]) => [key, Math.max(0, (nearestCosine(vector, own) - zero) / (1 - zero))]),
  )

  // A task's scores are shares of the best already. A store with its own engine may give an order and no scale.
  const isTask = request.files !== undefined
  const best = isTask ? 1 : (hits[0]?.score ?? 0)
  const scaled = hits.map((hit, at) => ({ ...hit, score: best > 0 ? hit.score / best : 1 / (at + 1) }))
  const byKey = new Map(scaled.map((hit) => [hit.entry.key, hit]))
  // Beyond a full pool, an entry may well have scored nearly as much as the last one in it.
  const score = hits.length < POOL ? 0 : 0.8 * (scaled.at(-1)?.score ?? 0)
  const weight = isTask ? WEIGHT.task : WEIGHT.search
  const limit = checkLimit(request.limit)
  // An entry that could not displace any hit is not read. In a task, relevance comes before the score.
  const scores = scaled.map((hit) => hit.score + weight * (similarities.get(hit.entry.key) ?? 0))
  const toBeat = isTask ? 0 : (scores.sort((a, b) => b - a)[limit - 1] ?? 0)
  const near = [...(widen ? similarities : [])]
    .filter(
      ([key, similarity]) =>
        similarity >= MIN_SIMILARITY && score + weight * similarity > toBeat && !byKey.has(key),
    )
    .sort(([a, first], [b, second]) => second - first || compareText(a, b))
    .map(([key]) => key)
  const wanted = Math.max(ADDED, limit - hits.length)
  for (const { entry, matched } of await readNearest(ranking, near, wanted)) {
    similarities.set(entry.key, Math.max(...[entry, matched].map(({ key }) => similarities.get(key) ?? 0)))
    const hit = {
      entry,
      score,
      snippet: makeSnippet(entry.text),
      ...(matched !== entry && { via: matched.id }),
    }
    if (!byKey.has(entry.key)) byKey.set(entry.key, hit)
  }

  // An entry that still waits for its vector must neither gain nor lose by that.
  const known = keys.flatMap((key) => similarities.get(key) ?? [])
  const typical = known.length > 0 ? known.reduce((sum, each) => sum + each) / known.length : MIN_SIMILARITY
  const bar = isTask ? await findRelevanceBar(request.query, total) : 0
  return Array.from(byKey.values(), (hit): Hit => {
    const own = similarities.get(hit.entry.key)
    // Centred, so that hits can be compared with those of a KB that has no vectors yet.
    const meaning = weight * ((own ?? typical) - MIN_SIMILARITY)
    if (!isTask) return { ...hit, meaning, score: hit.score + weight * (own ?? typical) }
    const isRelevant = hit.isRelevant || ((own ?? 0) >= bar && !isExpired(hit.entry))
    return { ...hit, meaning, score: hit.score + meaning, isRelevant }
  }).sort((a, b) => Number(b.isRelevant === true) - Number(a.isRelevant === true) || b.score - a.score)
}

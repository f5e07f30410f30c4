// Adds meaning to a ranking by words: scores the hits against the query, and brings in entries that only say the same.

import { isUnknownId } from '../errors.js'
import { checkLimit } from '../input.js'
import type { Entry } from '../model/entry.js'
import { makeSnippet } from '../search/snippet.js'
import type { Hit, MemoryStore, SearchRequest } from '../store/api.js'
import { isSelected } from '../store/driver.js'
import { parseSearchFilter } from '../store/reads.js'
import { compareText } from '../util.js'
import { dot, type IndexedModel, nearestCosine, subtract, type VectorIndex } from './vectors.js'

/** How many entries are picked by their signs, and then compared exactly. */
const SHORTLIST = 100
/** How many entries that words did not find are added, unless the limit leaves room for more. */
const ADDED = 10
/** What full similarity is worth, where the best match by words is worth 1. In a task, files count too. */
const WEIGHT = { search: 2, task: 1 } as const
/** An entry that words did not find must be this similar. Some entry is always the nearest. */
const MIN_SIMILARITY = 0.3
/** An entry that is this similar to a task is offered, whatever its words. */
const RELEVANT = 0.45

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

/** Returns the similarity of the hits' entries and of the nearest others, by key: 0 for unrelated text, and 1 at most. */
function measure({ index, model: { baseline }, vector, hits }: Ranking): Map<string, number> {
  const zero = dot(vector, baseline)
  const keys = hits.map(({ entry }) => entry.key)
  // A model that cannot tell the query from unrelated text knows nothing about it.
  const found = zero > 0.9999 ? [] : index.find(keys, subtract(vector, baseline), SHORTLIST)
  return new Map(
    Array.from(found, ([key, own]) => [key, Math.max(0, (nearestCosine(vector, own) - zero) / (1 - zero))]),
  )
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

export async function rankByMeaning(ranking: Ranking): Promise<Hit[]> {
  const { request, hits, widen } = ranking
  const similarities = measure(ranking)
  // A store with its own engine may give an order and no scale.
  const hasScale = request.files !== undefined || (hits[0]?.score ?? 0) > 0
  const byKey = new Map(
    hits.map((hit, at) => [hit.entry.key, hasScale ? hit : { ...hit, score: 1 / (at + 1) }]),
  )
  const near = [...(widen ? similarities : [])]
    .filter(([key, similarity]) => similarity >= MIN_SIMILARITY && !byKey.has(key))
    .sort(([a, first], [b, second]) => second - first || compareText(a, b))
    .map(([key]) => key)
  const wanted = Math.max(ADDED, checkLimit(request.limit) - hits.length)
  for (const { entry, matched } of await readNearest(ranking, near, wanted)) {
    const similarity = Math.max(...[entry, matched].map(({ key }) => similarities.get(key) ?? 0))
    if (similarity > (similarities.get(entry.key) ?? 0)) similarities.set(entry.key, similarity)
    const via = matched === entry ? {} : { via: matched.id }
    if (!byKey.has(entry.key))
      byKey.set(entry.key, { entry, score: 0, snippet: makeSnippet(entry.text), ...via })
  }
  return fuse([...byKey.values()], similarities, request.files !== undefined)
}

function fuse(hits: readonly Hit[], similarities: ReadonlyMap<string, number>, isTask: boolean): Hit[] {
  const known = hits.flatMap(({ entry }) => similarities.get(entry.key) ?? [])
  if (known.length === 0) return [...hits]
  // An entry that still waits for its vector must neither gain nor lose by that.
  const typical = known.reduce((sum, each) => sum + each) / known.length
  const best = hits[0]?.score ?? 0
  const fused = hits.map((hit): Hit => {
    const own = similarities.get(hit.entry.key)
    // Centred, so that hits can be compared with those of a KB that has no vectors yet.
    const meaning = (isTask ? WEIGHT.task : WEIGHT.search) * ((own ?? typical) - MIN_SIMILARITY)
    if (isTask)
      return {
        ...hit,
        meaning,
        score: hit.score + meaning,
        isRelevant: hit.isRelevant || (own ?? 0) >= RELEVANT,
      }
    const byWords = best > 0 ? Math.max(0, hit.score) / best : 0
    return { ...hit, meaning, score: byWords + meaning + WEIGHT.search * MIN_SIMILARITY }
  })
  return fused.sort((a, b) => b.score - a.score)
}

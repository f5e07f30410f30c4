import { compareText } from '../model/ids.js'
import { snippetOf } from '../search/snippet.js'
import type { Hit } from '../store/memory-store.js'
import type { Candidate } from './corpus.js'

/** What full similarity and full coverage are worth, where the best match by words is worth 1. */
const SIMILARITY_WEIGHT = 4
const COVERAGE_WEIGHT = 3
/** An entry that words did not find must be this similar. Some entry is always the nearest. */
const LEAST_SIMILARITY = 0.3

export interface Judged extends Candidate {
  similarity: number
  coverage: number
}

function worthOf(judged: Judged | undefined): number {
  return judged ? SIMILARITY_WEIGHT * judged.similarity + COVERAGE_WEIGHT * judged.coverage : 0
}

/** One ranking from the matches by words and what the model makes of each candidate. Only `widen` adds entries. */
export function fuse(hits: readonly Hit[], candidates: readonly Judged[], widen: boolean): Hit[] {
  const nearest = new Map<string, Judged>()
  for (const each of candidates)
    if (worthOf(each) > worthOf(nearest.get(each.entry.key))) nearest.set(each.entry.key, each)

  const best = hits[0]?.score ?? 0
  const fused = hits.map((hit, at): Hit => {
    // A store with its own engine may give an order and no scale.
    const byWords = best > 0 ? Math.max(0, hit.score) / best : 1 / (at + 1)
    const score = byWords + worthOf(nearest.get(hit.entry.key))
    nearest.delete(hit.entry.key)
    return { ...hit, score }
  })
  const added = (widen ? [...nearest.values()] : [])
    .filter(({ similarity }) => similarity >= LEAST_SIMILARITY)
    .sort((a, b) => compareText(a.entry.key, b.entry.key))
    .map((each) => ({
      entry: each.entry,
      score: worthOf(each),
      snippet: snippetOf(each.entry.text),
      ...(each.matched !== each.entry && { via: each.matched.id }),
    }))
  return [...fused, ...added].sort((a, b) => b.score - a.score)
}

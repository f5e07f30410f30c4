import { parseQuery } from '../search/query.js'
import { rankEntries } from '../search/rank.js'
import type { Hit, Page, SearchResult } from '../store/memory-store.js'
import { cursorAt, positionOf } from '../store/queries.js'
import { newestFirst } from '../store/selection.js'

/**
 * Stores' scores cannot be compared, so all hits are scored again as one small corpus. A store knows
 * more than that about its own hits, so each KB keeps its order, and only its places are decided here.
 */
function interleaved(lists: readonly Hit[][], text: string): Hit[] {
  const { plain } = parseQuery(text)
  const pool = lists.flatMap((hits, kb) => hits.map(({ entry }, at) => ({ ...entry, key: `${kb}/${at}` })))
  const scores = new Map((plain ? rankEntries(pool, plain) : []).map(({ key, score }) => [key, score]))
  const placed = lists.flatMap((hits, kb) => {
    const places = hits.map((_, at) => scores.get(`${kb}/${at}`) ?? 0).sort((a, b) => b - a)
    return hits.map((hit, at) => ({ at, hit: { ...hit, score: places[at] ?? 0 } }))
  })
  return placed.sort((a, b) => b.hit.score - a.hit.score || a.at - b.at).map(({ hit }) => hit)
}

export function mergeHits(results: readonly SearchResult[], query: string, limit: number): SearchResult {
  const found = results.filter(({ hits }) => hits.length > 0)
  // As in one store, plain words are tried only where the operators find nothing at all.
  const exact = found.filter(({ relaxed }) => !relaxed)
  const kept = exact.length > 0 ? exact : found
  if (kept.length <= 1) return kept[0] ?? { hits: [] }
  const lists = kept.map(({ hits }) => hits)
  const hits = interleaved(lists, query).slice(0, limit)
  return exact.length > 0 ? { hits } : { hits, relaxed: true }
}

/** A cursor is a place in one order that all KBs share, so the same one serves each of them. */
export function mergePages(pages: readonly Page[], limit: number): Page {
  const [horizon] = pages.flatMap(({ cursor }) => positionOf(cursor) ?? []).sort(newestFirst)
  const known = pages
    .flatMap(({ entries }) => entries)
    .filter((entry) => !horizon || newestFirst(entry, horizon) <= 0)
    .sort(newestFirst)
  const end = known.length > limit ? known[limit - 1] : horizon
  return { entries: known.slice(0, limit), cursor: end ? cursorAt(end) : null }
}

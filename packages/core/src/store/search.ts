import type { Entry } from '../model/entry.js'
import { literalNots } from '../search/operators.js'
import { parseQuery } from '../search/query.js'
import type { QueryNode } from '../search/query-node.js'
import { snippetOf } from '../search/snippet.js'
import type { DriverMatch, Selection } from './driver.js'
import { checkFlag, checkLimit, checkRequest, checkString, LIMITS } from './input.js'
import type { SearchRequest, SearchResult } from './memory-store.js'
import { FILTER_FIELDS, selectionOf } from './queries.js'
import type { Reader } from './reader.js'
import { isSelected } from './selection.js'

interface Plan {
  text: string
  selection: Selection
  limit: number
  /** Whether a superseded entry is answered with its replacement. */
  redirect: boolean
}

interface Found {
  entry: Entry
  matched: Entry
  match: DriverMatch
}

export function currentVersion(entry: Entry, entries: ReadonlyMap<string, Entry>): Entry {
  const line = new Set([entry])
  let current = entry
  for (current of line) {
    const next = current.supersededBy === null ? undefined : entries.get(current.supersededBy)
    if (next) line.add(next)
  }
  return current
}

async function find(
  reader: Reader,
  query: QueryNode,
  { text, selection, limit, redirect }: Plan,
): Promise<Found[]> {
  const statuses = redirect ? [...selection.statuses, 'superseded' as const] : selection.statuses
  // Several matches can lead to one replacement, or to none, so ask for more until the page is full.
  for (let asked = limit; ; asked *= 4) {
    const ranked = await reader.driver.search({ ...selection, statuses, query, text, limit: asked })
    const { entries } = await reader.load(
      ranked.map(({ key }) => key),
      ranked,
    )
    const found = new Map<string, Found>()
    for (const match of ranked) {
      const matched = entries.get(match.key)
      if (!matched) continue
      const entry = redirect ? currentVersion(matched, entries) : matched
      if (isSelected(entry, selection) && !found.has(entry.key))
        found.set(entry.key, { entry, matched, match })
    }
    if (found.size >= limit || ranked.length < asked) return [...found.values()].slice(0, limit)
  }
}

/** In `failed: NOT NULL constraint` the NOT is no operator, and must not hide an entry that has those very words. */
async function withPastedNots(
  reader: Reader,
  strict: QueryNode,
  plain: QueryNode,
  plan: Plan,
): Promise<QueryNode> {
  const literal = literalNots(plan.text)
  if (!literal || (await find(reader, literal, { ...plan, limit: 1 })).length === 0) return strict
  return { type: 'or', of: [strict, { type: 'and', of: [literal, plain] }] }
}

export async function search(reader: Reader, request: SearchRequest): Promise<SearchResult> {
  checkRequest(request, ['query', 'limit', 'wordsOnly', ...FILTER_FIELDS])
  checkFlag(request.wordsOnly, 'wordsOnly')
  const text = checkString(request.query, 'query', LIMITS.queryLength)
  const plan: Plan = {
    text,
    selection: selectionOf(request),
    limit: checkLimit(request.limit),
    redirect: !request.all && request.status === undefined,
  }
  const { plain, strict } = parseQuery(text)
  if (!plain) return { hits: [] }

  const asked = strict && (await withPastedNots(reader, strict, plain, plan))
  const exact = asked ? await find(reader, asked, plan) : []
  const found = exact.length > 0 ? exact : await find(reader, plain, plan)

  const present = await reader.presenter(
    found.flatMap(({ entry, matched }) => [entry, matched]),
    found.map(({ match }) => match),
  )
  const hits = found.map(({ entry, matched, match: { score } }) => ({
    entry: present(entry),
    score,
    snippet: snippetOf(entry.text, exact.length > 0 ? asked : plain),
    ...(matched !== entry && { via: present(matched).id }),
  }))
  return strict && exact.length === 0 && hits.length > 0 ? { hits, relaxed: true } : { hits }
}

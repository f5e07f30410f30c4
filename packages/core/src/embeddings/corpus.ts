import type { Entry } from '../model/entry.js'
import type { Filter, MemoryStore } from '../store/memory-store.js'
import { wholeList } from '../store/pages.js'
import { selectionOf } from '../store/queries.js'
import { currentVersion } from '../store/search.js'
import { isSelected } from '../store/selection.js'

const PAGE_SIZE = 2000

/** An entry that a search may show, and the one whose text is matched for it: itself, or one that it replaced. */
export interface Candidate {
  entry: Entry
  matched: Entry
}

/** Every entry that is not removed, newest first. */
export async function allEntries(store: MemoryStore): Promise<Entry[]> {
  return wholeList(store, { all: true, limit: PAGE_SIZE })
}

/** What the filter lets a search match, by the rules of search by words. */
export function candidatesAmong(entries: readonly Entry[], filter: Filter): Candidate[] {
  const selection = selectionOf(filter)
  const redirect = !filter.all && filter.status === undefined
  const matchable = redirect
    ? { ...selection, statuses: [...selection.statuses, 'superseded' as const] }
    : selection
  const byId = new Map(entries.map((entry) => [entry.id, entry]))
  return entries.flatMap((matched) => {
    if (!isSelected(matched, matchable)) return []
    const entry = redirect ? currentVersion(matched, byId) : matched
    return isSelected(entry, selection) ? [{ entry, matched }] : []
  })
}

import type { ListRequest, MemoryStore } from '../store/memory-store.js'
import type { Offer } from './candidate.js'

/** In order of need. The newest fill what room the others leave. */
const SHELVES: readonly ListRequest[] = [
  { status: ['contested'], limit: 3 },
  { status: ['accepted'], kind: 'constraint', limit: 3 },
  { status: ['accepted'], kind: 'decision', limit: 2 },
  { kind: 'constraint', limit: 2 },
  { limit: 5 },
]

export const ORIENTATION_ENTRIES = 8

/** What most needs knowing before the task is known. */
export async function orientation(store: MemoryStore): Promise<Offer> {
  const pages = await Promise.all(SHELVES.map((request) => store.list(request)))
  const candidates = pages.flatMap(({ entries }, tier) =>
    entries.map((entry) => ({ entry, tier, score: Date.parse(entry.createdAt) || 0 })),
  )
  return { candidates, more: pages.at(-1)?.cursor !== null }
}

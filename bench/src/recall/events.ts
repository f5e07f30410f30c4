import { FORMAT_VERSION, type MemoryEvent, type MemoryStore } from '@mootbook/core'
import { idAt, timeAt } from '../peers/peer.js'
import { DEPTH } from './metrics.js'
import type { Document } from './sets.js'
import { type Loaded, TOPIC } from './system.js'

/** A document's id rides as its author, which no search reads. */
export function eventsOf(documents: readonly Document[]): MemoryEvent[] {
  return documents.map(({ id, text }, index) => ({
    v: FORMAT_VERSION,
    type: 'write',
    id: idAt(index).repeat(4),
    at: timeAt(index),
    author: id,
    topics: [TOPIC],
    text,
    seen: [],
  }))
}

export function byAuthor(store: MemoryStore): Loaded {
  return {
    search: async (query) =>
      (await store.search({ query, limit: DEPTH })).hits.map(({ entry }) => entry.author),
    close: () => store.close(),
  }
}

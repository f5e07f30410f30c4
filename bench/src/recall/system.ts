import type { MemoryStore } from '@mootbook/core'
import { DEPTH } from './metrics.js'
import type { Document } from './sets.js'

/** Every document has this one topic, which so tells nothing. */
export const TOPIC = 'corpus'

/** A system that holds one set's documents. */
export interface Loaded {
  /** The ids of the best documents, best first. */
  search(query: string): Promise<string[]>
  close(): Promise<void>
}

/** A line of a history. A commit is a task if its author named earlier ones, which are `relevant`. */
export interface Commit {
  id: string
  subject: string
  body: string
  files: string[]
  date: string
  relevant: string[]
}

/** A system that is given a history piece by piece, so that a task sees only what came before it. */
export interface Replay {
  save(commits: readonly Commit[]): Promise<void>
  /** The ids of the commits that it offers, best first. */
  ask(task: Pick<Commit, 'subject' | 'files'>): Promise<string[]>
  close(): Promise<void>
}

/** It runs the retrieval sets if it has `load`, and the tasks if it has `replay`. */
export interface System {
  name: string
  /** What has to be given before it can run, if anything. */
  lacks?(): string | undefined
  /** `dir` is empty, and is deleted afterwards. */
  load?(documents: readonly Document[], dir: string): Promise<Loaded>
  replay?(dir: string): Promise<Replay>
}

/** Writes each document as an entry. */
export async function loadStore(
  store: Pick<MemoryStore, 'write' | 'search' | 'close'>,
  documents: readonly Document[],
): Promise<Loaded> {
  const ids = new Map<string, string>()
  for (const { id, text } of documents) {
    const { entry } = await store.write({ topics: [TOPIC], text, author: 'bench' })
    if (!ids.has(entry.key)) ids.set(entry.key, id)
  }
  return {
    async search(query) {
      const { hits } = await store.search({ query, limit: DEPTH })
      return hits.map(({ entry }) => ids.get(entry.key) ?? entry.key)
    },
    close: () => store.close(),
  }
}

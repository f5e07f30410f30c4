import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { appendLines, idAt, type Note, type Peer, timeAt } from './peer.js'
import type { Sandbox } from './process.js'

export const GN: string | undefined = process.env.MOOT_TEST_GN || undefined

/** Adds notes to Gnosis's file under `root`. The first gets the id `idAt(first)`. */
export function fillGnosis(root: string, notes: Iterable<Note>, first: number = 0): void {
  appendLines(join(root, '.gnosis', 'entries.jsonl'), notes, (note, index) => ({
    id: idAt(first + index),
    ...note,
    author: 'bench',
    related: null,
    created_at: timeAt(first + index),
    updated_at: timeAt(first + index),
  }))
}

/** Each call is a fresh `gn` process. It finds only entries that have every word of the query. */
export function gnosisPeer(gn: string, sandbox: Sandbox): Peer {
  mkdirSync(join(sandbox.root, '.gnosis'), { recursive: true })
  return {
    async search(query, limit) {
      const { ms, value } = sandbox.run([gn, 'search', query, '--limit', String(limit)])
      return { ms, value: value.match(/^[a-z]{6}\b/gm) ?? [] }
    },
    async write({ topics, text }) {
      const { ms, value } = sandbox.run([gn, 'write', topics.join(), text, '--author', 'bench'])
      return { ms, value: value.trim() }
    },
    peak: (query) => sandbox.weigh([gn, 'search', query]).megabytes,
    close: async () => {},
  }
}

import { join } from 'node:path'
import { FORMAT_VERSION } from '@mootbook/core'
import { randomId } from '@mootbook/core/driver'
import { MOOT } from '../measure.js'
import { startServer } from './mcp.js'
import { appendLines, idAt, type Note, type Peer, timeAt } from './peer.js'
import type { Sandbox } from './process.js'

export const MOOT_COMMAND: readonly string[] = [process.execPath, MOOT]

/** Adds notes to the log under `root`, as one segment. The first gets the alias `idAt(first)`. */
export function fillSegment(root: string, notes: Iterable<Note>, first: number): void {
  const name = `${timeAt(first).slice(0, 10)}-${randomId().slice(0, 14)}.jsonl`
  appendLines(join(root, '.moot', 'log', name), notes, (note, index) => ({
    v: FORMAT_VERSION,
    type: 'write',
    id: idAt(first + index) + randomId().slice(6),
    at: timeAt(first + index),
    author: 'bench',
    ...note,
    seen: [],
  }))
}

/** Each call is a fresh `moot` process. */
export function cliPeer(sandbox: Sandbox): Peer {
  return {
    async search(query, limit) {
      const { ms, value } = sandbox.run([...MOOT_COMMAND, 'search', query, '--limit', String(limit)])
      return { ms, value: value.match(/^[a-z]{6,}\b/gm) ?? [] }
    },
    async write({ topics, text }) {
      const { ms, value } = sandbox.run([...MOOT_COMMAND, 'write', topics.join(), text])
      return { ms, value: value.trim() }
    },
    peak: (query) => sandbox.weigh([...MOOT_COMMAND, 'search', query]).megabytes,
    close: async () => {},
  }
}

export async function mcpPeer(sandbox: Sandbox): Promise<Peer> {
  type Found = { entry: { id: string } }
  const server = await startServer(sandbox, [...MOOT_COMMAND, 'mcp', '--structured'])
  return {
    async search(query, limit) {
      const { ms, value } = await server.call<{ hits: Found[] }>('memory_search', { query, limit })
      return { ms, value: value.hits.map(({ entry }) => entry.id) }
    },
    async write(note) {
      const { ms, value } = await server.call<Found>('memory_write', { ...note })
      return { ms, value: value.entry.id }
    },
    peak: server.peak,
    close: server.close,
  }
}

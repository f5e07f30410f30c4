import { createRequire } from 'node:module'
import { join } from 'node:path'
import { startServer } from './mcp.js'
import { appendLines, idAt, type Note, type Peer } from './peer.js'
import type { Sandbox } from './process.js'

const SERVER: string = createRequire(import.meta.url).resolve(
  '@modelcontextprotocol/server-memory/dist/index.js',
)
const FILE = 'memory.jsonl'

interface Graph {
  entities: { name: string }[]
}

function entityOf({ topics, text }: Note, index: number): object {
  return { name: idAt(index), entityType: topics.join(' '), observations: [text] }
}

/** Adds notes to the server's file, which it reads at each call. Returns how many there then are. */
export function fillReference(root: string, notes: Iterable<Note>, first: number = 0): number {
  let count = first
  appendLines(join(root, FILE), notes, (note) => ({ type: 'entity', ...entityOf(note, count++) }))
  return count
}

/**
 * The MCP reference memory server, with an entity for each note. It finds those that hold the whole
 * query as a substring, and does not rank them.
 */
export async function referencePeer(sandbox: Sandbox, notes: Iterable<Note>): Promise<Peer> {
  let count = fillReference(sandbox.root, notes)
  const server = await startServer(sandbox, [process.execPath, SERVER], {
    MEMORY_FILE_PATH: join(sandbox.root, FILE),
  })
  return {
    async search(query, limit) {
      const { ms, value } = await server.call<Graph>('search_nodes', { query })
      return { ms, value: value.entities.slice(0, limit).map(({ name }) => name) }
    },
    async write(note) {
      const { ms, value } = await server.call<Graph>('create_entities', {
        entities: [entityOf(note, count++)],
      })
      const [made] = value.entities
      if (!made) throw new Error('The reference server stored nothing.')
      return { ms, value: made.name }
    },
    peak: server.peak,
    close: server.close,
  }
}

import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import Database from 'better-sqlite3'
import { type McpServer, startServer } from './mcp.js'
import { type Notebook, searchEachFile } from './notebook.js'
import { idAt } from './peer.js'
import type { Sandbox } from './process.js'

const POLL_MS = 200
/** Its first scan embeds nothing until it has indexed every file. */
const STALL_MS = 1_800_000

const OFFLINE: Record<string, string> = {
  BASIC_MEMORY_AUTO_UPDATE: 'false',
  BASIC_MEMORY_FORCE_LOCAL: 'true',
  // This turns its analytics off too.
  BASIC_MEMORY_NO_PROMOS: '1',
  FASTMCP_CHECK_FOR_UPDATES: 'off',
  HF_HUB_OFFLINE: '1',
}

/** A search that fails gives advice as text. */
interface Found {
  result: string | { results: { permalink: string }[] }
}

/** It indexes in the background, so its table of chunks is watched until every note has its vectors. */
async function waitForVectors(database: string, notes: number): Promise<void> {
  const db = new Database(database, { readonly: true })
  try {
    const count = db
      .prepare<[], number>(
        `SELECT count(*) FROM (SELECT 1 FROM search_vector_chunks GROUP BY entity_id
         HAVING min(embedding_status = 'ready'))`,
      )
      .pluck()
    let ready = 0
    for (let deadline = Date.now() + STALL_MS; ready < notes; await sleep(POLL_MS)) {
      const now = count.get() ?? 0
      if (now > ready) deadline = Date.now() + STALL_MS
      if (Date.now() > deadline) throw new Error(`Basic Memory embedded only ${now} of ${notes} notes.`)
      ready = now
    }
  } finally {
    db.close()
  }
}

/** Basic Memory, with a Markdown note for each page and its files as tags. Its MCP server watches the folder. */
export function openBasicMemory(program: string, sandbox: Sandbox): Notebook {
  mkdirSync(sandbox.root)
  const config = join(sandbox.cache, 'basic-memory')
  const env = {
    ...OFFLINE,
    BASIC_MEMORY_HOME: sandbox.root,
    BASIC_MEMORY_CONFIG_DIR: config,
    BASIC_MEMORY_INDEX_DELAY: '100',
    BASIC_MEMORY_LOG_LEVEL: 'WARNING',
    // The models, and the folder that holds them, are the caller's to choose.
    ...Object.fromEntries(
      Object.entries(process.env).filter(([name]) => /^BASIC_MEMORY_(SEMANTIC|RERANKER)_/.test(name)),
    ),
  }
  let server: McpServer | undefined
  return {
    async add(pages, first) {
      for (const [index, { subject, body, files }] of pages.entries()) {
        const permalink = idAt(first + index)
        const head = Object.entries({ title: subject, type: 'note', permalink, tags: files })
          .map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`)
          .join('')
        writeFileSync(join(sandbox.root, `${permalink}.md`), `---\n${head}---\n${body}\n`)
      }
      // Started only now, as its first scan is faster than its watcher.
      server ??= await startServer(sandbox, [program, 'mcp'], env)
      await waitForVectors(join(config, 'memory.db'), first + pages.length)
    },
    search: (query, files, limit) =>
      searchEachFile(files, limit, async (file) => {
        const found = await server?.call<Found>('search_notes', {
          query,
          tags: file && [file],
          search_type: 'hybrid',
          min_similarity: 0,
          entity_types: ['entity'],
          page_size: limit,
          output_format: 'json',
        })
        const result = found?.value.result ?? { results: [] }
        if (typeof result === 'string') throw new Error(result)
        return result.results.map(({ permalink }) => permalink)
      }),
    close: async () => server?.close(),
  }
}

// Mootbook with the default embedding model.
import { appendFileSync, existsSync, readFileSync } from 'node:fs'
import type { Embedder, Warning } from '@mootbook/core'
import { localEmbedder } from '@mootbook/embed-local'
import type { Project } from '@mootbook/sdk'
import { openScratchProject, replayInto } from './context.js'
import { byAuthor, eventsOf } from './events.js'
import type { System } from './system.js'

/** Embedding takes many minutes, so `MOOT_TEST_VECTORS` can name a file that keeps each text's vector between runs. */
function keepVectors({ model, embed }: Embedder, file: string | undefined): Embedder {
  const lines = file && existsSync(file) ? readFileSync(file, 'utf8').split('\n').filter(Boolean) : []
  const kept = new Map<string, string>(lines.map((line) => JSON.parse(line)))
  return {
    model,
    async embed(texts, role) {
      const vectors: Float32Array[] = []
      for (const text of texts.map((each) => each.replace(/\s+/g, ' '))) {
        if (!kept.has(text)) {
          const [vector = []] = await embed([text], role)
          kept.set(text, Buffer.from(Float32Array.from(vector).buffer).toString('base64'))
          if (file) appendFileSync(file, `${JSON.stringify([text, kept.get(text)])}\n`)
        }
        vectors.push(new Float32Array(new Uint8Array(Buffer.from(kept.get(text) ?? '', 'base64')).buffer))
      }
      return vectors
    },
  }
}

/** Figures for words alone must not pass for the model's. */
export function refuseWordsOnly({ code, message }: Warning): void {
  if (code === 'WORDS_ONLY') throw new Error(message)
}

let embeddings: Embedder | undefined

async function open(dir: string, allowSecrets: boolean): Promise<Project> {
  if (!embeddings) {
    // It is loaded from the user's cache, before a scratch project changes that.
    const local = localEmbedder()
    await local.embed(['load'], 'query')
    embeddings = keepVectors(local, process.env.MOOT_TEST_VECTORS)
  }
  return openScratchProject(dir, { embeddings, allowSecrets, onWarning: refuseWordsOnly })
}

/** `search` on the retrieval sets, and `context` on the tasks. */
export const EMBEDDED: System = {
  name: 'embed-local',
  async load(documents, dir) {
    // Bug reports quote tokens, and the other systems hold those too.
    const memory = await open(dir, true)
    await memory.load({ batches: [{ events: eventsOf(documents) }] })
    await memory.reindex()
    return byAuthor(memory)
  },
  async replay(dir) {
    const memory = await open(dir, false)
    const replay = replayInto(memory)
    return {
      ...replay,
      async save(commits) {
        await replay.save(commits)
        // A search has time to embed only so many.
        if (commits.length > 100) await memory.reindex()
      },
    }
  },
}

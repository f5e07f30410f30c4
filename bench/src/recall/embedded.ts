import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { deserialize, serialize } from 'node:v8'
import { type VectorCache, withEmbeddings } from '@mootbook/core'
import { localEmbedder } from '@mootbook/embed-local'
import { createJsonlStore } from '@mootbook/store-jsonl'
import { loadStore, type System } from './system.js'

/** Embedding takes minutes, so vectors can be kept from run to run. */
function keptIn(file: string): VectorCache {
  const kept: Map<string, Float32Array> = existsSync(file) ? deserialize(readFileSync(file)) : new Map()
  return {
    get: (model, texts) => texts.map((text) => kept.get(`${model}\n${text}`)),
    set(model, vectors) {
      for (const [text, vector] of vectors) kept.set(`${model}\n${text}`, vector)
      writeFileSync(file, serialize(kept))
    },
    keepOnly() {},
  }
}

/** The JSONL store with the default model. */
export const EMBEDDED: System = {
  name: 'embed-local',
  async load(documents, root) {
    const file = process.env.MOOT_TEST_VECTORS
    const store = withEmbeddings(createJsonlStore({ root, cacheDir: join(root, 'cache') }), {
      embedder: localEmbedder(),
      cache: file ? keptIn(file) : undefined,
      // Figures for words alone must not pass for the model's.
      onWarning({ message }) {
        throw new Error(message)
      },
    })
    const loaded = await loadStore(store, documents)
    await store.reindex()
    return loaded
  },
}

import { isObject } from '../model/event-shape.js'
import type { Embedder, EmbeddingOptions, VectorCache } from './api.js'

const BATCH = 32
/** Vectors are saved this often, so that an interrupted run loses little. */
const SAVE_EVERY = 512

export function isEmbedder(value: unknown): value is Embedder {
  return isObject(value) && typeof value.model === 'string' && typeof value.embed === 'function'
}

export function memoryCache(): VectorCache {
  const models = new Map<string, Map<string, Float32Array>>()
  return {
    get: (model, texts) => texts.map((text) => models.get(model)?.get(text)),
    set(model, vectors) {
      const known = models.get(model) ?? new Map()
      for (const [text, vector] of vectors) known.set(text, vector)
      models.set(model, known)
    },
    keepOnly(texts) {
      const kept = new Set(texts)
      for (const known of models.values())
        for (const text of known.keys()) if (!kept.has(text)) known.delete(text)
    },
  }
}

export function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0
  for (let at = 0; at < a.length; at++) sum += (a[at] as number) * (b[at] as number)
  return sum
}

function unit(numbers: ArrayLike<number>): Float32Array {
  const vector = Float32Array.from(numbers)
  const length = Math.sqrt(dot(vector, vector)) || 1
  return vector.map((number) => number / length)
}

function isVector(value: ArrayLike<number> | undefined, size: number): boolean {
  return size > 0 && value?.length === size && Array.from(value).every(Number.isFinite)
}

/** Checked, and of length 1, so that `dot` gives the cosine. */
export async function embed(
  embedder: Embedder,
  texts: string[],
  role: 'query' | 'passage',
  size?: number,
): Promise<Float32Array[]> {
  const vectors = await embedder.embed([...texts], role)
  const isSound =
    Array.isArray(vectors) &&
    vectors.length === texts.length &&
    vectors.every((vector) => isVector(vector, size ?? vectors[0]?.length))
  if (!isSound)
    throw new Error('embed must return one list of finite numbers for each text, all of one length.')
  return vectors.map(unit)
}

export async function embedQuery(embedder: Embedder, query: string): Promise<Float32Array> {
  return (await embed(embedder, [query], 'query'))[0] as Float32Array
}

interface Order extends Pick<EmbeddingOptions, 'onProgress'> {
  embedder: Embedder
  cache: VectorCache
  /** How many numbers the model gives now. A cached vector of another size is made again. */
  size: number
  /** No batch begins after this many milliseconds. */
  patience: number
}

/** The vector of each distinct text, from the cache or else the model. Some are missing if time ran out. */
export async function vectorsOf(
  texts: readonly string[],
  { embedder, cache, size, patience, onProgress }: Order,
): Promise<Map<string, Float32Array>> {
  const cached = await cache.get(embedder.model, texts)
  const vectors = new Map<string, Float32Array>()
  const missing: string[] = []
  for (const [at, text] of texts.entries()) {
    const vector = cached[at]
    if (vector?.length === size) vectors.set(text, vector)
    else missing.push(text)
  }
  if (missing.length === 0) return vectors

  const deadline = Date.now() + patience
  const total = missing.length
  let unsaved = new Map<string, Float32Array>()
  try {
    for (let done = 0; done < total && Date.now() < deadline; done += BATCH) {
      onProgress?.({ done, total })
      const batch = missing.slice(done, done + BATCH)
      for (const [at, vector] of (await embed(embedder, batch, 'passage', size)).entries()) {
        vectors.set(batch[at] as string, vector)
        unsaved.set(batch[at] as string, vector)
      }
      if (unsaved.size < SAVE_EVERY) continue
      await cache.set(embedder.model, unsaved)
      unsaved = new Map()
    }
  } finally {
    if (unsaved.size > 0) await cache.set(embedder.model, unsaved)
    onProgress?.({ done: total, total })
  }
  return vectors
}

// Ranking by meaning, as hooks on a store: fetches and caches the vectors, and scores.ts turns them into an order.

import { MootError, messageOf, type Progress, type Warning } from '../errors.js'
import { checkLimit, checkRequest } from '../input.js'
import type { Entry } from '../model/entry.js'
import { parseQuery } from '../search/query.js'
import type { Hit, MemoryStore, SearchRequest, SearchResult } from '../store/api.js'
import { isSelected } from '../store/driver.js'
import { type KbHooks, withHooks } from '../store/hooks.js'
import { listAll, parseSearchFilter } from '../store/reads.js'
import { type Awaitable, createQueue, isObject } from '../util.js'
import { coverages, dot, fuse, significantWords, similarities, textsToEmbed } from './scores.js'

/** Any embedding model, local or hosted. */
export interface Embedder {
  /** Names the vectors in the cache, so it must change whenever they would. */
  model: string
  /** One vector for each text, all of one length. Some models embed a query differently from what it should find. */
  embed(texts: string[], role: 'query' | 'passage'): Awaitable<readonly ArrayLike<number>[]>
}

/** The vectors of one store. It may forget any of them at any time. */
export interface VectorCache {
  /** For each text, its vector if there is one. */
  get(model: string, texts: readonly string[]): Awaitable<(Float32Array | undefined)[]>
  set(model: string, vectors: ReadonlyMap<string, Float32Array>): Awaitable<void>
  /** Erases the vectors of every other text, whichever model made them. */
  keepOnly(texts: readonly string[]): Awaitable<void>
}

interface EmbeddingOptions {
  /** A function is called only when a search needs the model, and again after it has failed. */
  embedder: Embedder | (() => Awaitable<Embedder>)
  /** By default, vectors last as long as the store is open. */
  cache?: VectorCache
  /** Gets `WORDS_ONLY` when a search had to do without the model. */
  onWarning?(warning: Warning): void
  /** Called while entries are being embedded. */
  onProgress?(progress: Progress): void
}

/** How many matches by words are ranked again. */
const POOL = 100
/** Each word of a query is compared with every word in memory, and a pasted log has hundreds. */
const MAX_WORDS = 24
/** How long a search spends on entries without a vector. An agent's call must not time out. */
const TIME_LIMIT_MS = 20_000
/** How long a model that failed is left alone, since each try may wait on a network. */
const RETRY_MS = 60_000
const PAGE_SIZE = 2000
const BATCH = 32
/** Vectors are saved this often, so that an interrupted run loses little. */
const SAVE_EVERY = 512

/**
 * Returns a store that ranks a search by meaning as well as by words. Only `search` and `reindex` use the model.
 * When it fails, search goes by words and warns.
 */
export function withEmbeddings(store: MemoryStore, options: EmbeddingOptions): MemoryStore {
  return withHooks(store, [embeddingHooks(store, options)])
}

export function embeddingHooks(store: MemoryStore, options: EmbeddingOptions): KbHooks {
  const { embedder: given, cache = createMemoryCache(), onWarning, onProgress } = options
  let failedAt = Number.NEGATIVE_INFINITY
  /** One at a time, so that parallel calls embed no text twice, and a purge comes after what they save. */
  const enqueue = createQueue()

  async function load(): Promise<Embedder> {
    const embedder = typeof given === 'function' ? await given() : given
    if (isEmbedder(embedder)) return embedder
    throw new Error('An embedder needs "model", a name, and "embed", a function.')
  }

  /** Also erases the vectors of texts that are gone, as after a purge that a pull brought. */
  async function readEntries(): Promise<{ entries: Entry[]; texts: string[] }> {
    const entries = await listAll(store, { all: true, limit: PAGE_SIZE })
    const texts = textsToEmbed(entries)
    await cache.keepOnly(texts)
    return { entries, texts }
  }

  function wordsOnly(why: string): undefined {
    onWarning?.({ code: 'WORDS_ONLY', message: `Searching by words only. ${why}` })
  }

  async function rank(request: SearchRequest, hits: Hit[], widen: boolean): Promise<Hit[] | undefined> {
    const { entries } = await readEntries()
    const { matchable, answerFor } = parseSearchFilter(request)
    const byId = new Map(entries.map((entry) => [entry.id, entry]))
    const candidates = entries.flatMap((matched) => {
      const entry = isSelected(matched, matchable) && answerFor(matched, byId)
      return entry ? { entry, matched } : []
    })
    if (candidates.length === 0) return undefined
    const matched = candidates.map((candidate) => candidate.matched)
    const texts = textsToEmbed(matched)
    const embedder = await load()
    const query = await embedQuery(embedder, request.query)
    const size = query.length
    const vectors = await getVectors(texts, { embedder, cache, size, timeLimitMs: TIME_LIMIT_MS, onProgress })
    if (vectors.size < texts.length)
      return wordsOnly(
        'Memory is not all embedded yet. Each search does more, and "moot reindex" does the rest.',
      )

    // The query's own vectors are not cached.
    const words = significantWords(request.query).slice(0, MAX_WORDS)
    const unknown = words.filter((word) => !vectors.has(word))
    const fresh = unknown.length > 0 ? await embed(embedder, unknown, 'passage', size) : []
    const asked = [...words.flatMap((word) => vectors.get(word) ?? []), ...fresh]
    const [similarity, coverage] = [similarities(query, matched, vectors), coverages(asked, matched, vectors)]
    const judged = candidates.map((each, at) => ({
      ...each,
      similarity: similarity[at] ?? 0,
      coverage: coverage[at] ?? 0,
    }))
    return fuse(hits, judged, widen)
  }

  async function search(request: SearchRequest): Promise<SearchResult> {
    checkRequest(request)
    if (request.wordsOnly || Date.now() - failedAt < RETRY_MS) return store.search(request)
    const limit = checkLimit(request.limit)
    const found = await store.search({ ...request, limit: Math.max(limit, POOL) })
    const { plain, strict } = parseQuery(request.query)
    if (!plain) return found
    // Phrases and operators say exactly which entries are wanted, so the model may only order those.
    const widen = strict === null
    if (!widen && found.hits.length < 2) return found
    const ranked = await enqueue(() => rank(request, found.hits, widen)).catch((error: unknown) => {
      failedAt = Date.now()
      return wordsOnly(messageOf(error))
    })
    return { ...found, hits: (ranked ?? found.hits).slice(0, limit) }
  }

  async function embedAll(): Promise<void> {
    const { texts } = await readEntries()
    const embedder = await load()
    const { length: size } = await embedQuery(embedder, 'size')
    await getVectors(texts, { embedder, cache, size, timeLimitMs: Number.POSITIVE_INFINITY, onProgress })
    failedAt = Number.NEGATIVE_INFINITY
  }

  return {
    rank: search,
    async purge(_, erase) {
      const result = await erase()
      await enqueue(readEntries).catch((cause: unknown) => {
        const message = `The text is erased, but its vectors may be left in the cache: ${messageOf(cause)}`
        throw new MootError('STORAGE', message, { cause })
      })
      return result
    },
    afterReindex: () => enqueue(embedAll).catch((error: unknown) => wordsOnly(messageOf(error))),
  }
}

function isEmbedder(value: unknown): value is Embedder {
  return isObject(value) && typeof value.model === 'string' && typeof value.embed === 'function'
}

function createMemoryCache(): VectorCache {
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

function normalise(numbers: ArrayLike<number>): Float32Array {
  const vector = Float32Array.from(numbers)
  const length = Math.sqrt(dot(vector, vector)) || 1
  return vector.map((number) => number / length)
}

function isVector(value: ArrayLike<number> | undefined, size: number): boolean {
  return size > 0 && value?.length === size && Array.from(value).every(Number.isFinite)
}

/** Checked, and of length 1, so that `dot` gives the cosine. */
async function embed(
  embedder: Embedder,
  texts: string[],
  role: 'query' | 'passage',
  size?: number,
): Promise<Float32Array[]> {
  const vectors = await embedder.embed([...texts], role)
  const isValid =
    Array.isArray(vectors) &&
    vectors.length === texts.length &&
    vectors.every((vector) => isVector(vector, size ?? vectors[0]?.length))
  if (!isValid)
    throw new Error('embed must return one list of finite numbers for each text, all of one length.')
  return vectors.map(normalise)
}

async function embedQuery(embedder: Embedder, query: string): Promise<Float32Array> {
  return (await embed(embedder, [query], 'query'))[0] as Float32Array
}

interface VectorRequest extends Pick<EmbeddingOptions, 'onProgress'> {
  embedder: Embedder
  cache: VectorCache
  /** How many numbers the model gives now. A cached vector of another size is made again. */
  size: number
  /** No batch begins after this many milliseconds. */
  timeLimitMs: number
}

/** The vector of each distinct text, from the cache or else the model. Some are missing if time ran out. */
async function getVectors(
  texts: readonly string[],
  { embedder, cache, size, timeLimitMs, onProgress }: VectorRequest,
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

  const deadline = Date.now() + timeLimitMs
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

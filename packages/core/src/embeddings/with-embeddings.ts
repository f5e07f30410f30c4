import { MootError, messageOf } from '../errors.js'
import type { Entry } from '../model/entry.js'
import { parseQuery } from '../search/query.js'
import { type KbHooks, withHooks } from '../store/hooks.js'
import { checkLimit, checkRequest } from '../store/input.js'
import type { Hit, MemoryStore, SearchRequest, SearchResult } from '../store/memory-store.js'
import { createQueue } from '../util.js'
import type { Embedder, EmbeddingOptions } from './api.js'
import { allEntries, candidatesAmong } from './corpus.js'
import { fuse } from './fuse.js'
import { tellingWords } from './pieces.js'
import { coverages, similarities, textsOf } from './similarity.js'
import { embed, embedQuery, isEmbedder, memoryCache, vectorsOf } from './vectors.js'

/** How many matches by words are ranked again. */
const POOL = 100
/** Each word of a query is compared with every word in memory, and a pasted log has hundreds. */
const MOST_WORDS = 24
/** How long a search spends on entries without a vector. An agent's call must not time out. */
const PATIENCE_MS = 20_000
/** How long a model that failed is left alone, since each try may wait on a network. */
const RETRY_MS = 60_000

/**
 * The same store, ranking a search by meaning as well as by words. Only `search` and `reindex` use the model.
 * When it fails, search goes by words and warns.
 */
export function withEmbeddings(store: MemoryStore, options: EmbeddingOptions): MemoryStore {
  return withHooks(store, [embeddingHooks(store, options)])
}

export function embeddingHooks(store: MemoryStore, options: EmbeddingOptions): KbHooks {
  const { embedder: given, cache = memoryCache(), onWarning, onProgress } = options
  let failedAt = Number.NEGATIVE_INFINITY
  /** One at a time, so that parallel calls embed no text twice, and a purge comes after what they save. */
  const enqueue = createQueue()

  async function load(): Promise<Embedder> {
    const embedder = typeof given === 'function' ? await given() : given
    if (isEmbedder(embedder)) return embedder
    throw new Error('An embedder needs "model", a name, and "embed", a function.')
  }

  /** Also erases the vectors of what is gone, as after a purge that a pull brought. */
  async function current(): Promise<{ entries: Entry[]; texts: string[] }> {
    const entries = await allEntries(store)
    const texts = textsOf(entries)
    await cache.keepOnly(texts)
    return { entries, texts }
  }

  function wordsOnly(why: string): undefined {
    onWarning?.({ code: 'WORDS_ONLY', message: `Searching by words only. ${why}` })
  }

  async function rank(request: SearchRequest, hits: Hit[], widen: boolean): Promise<Hit[] | undefined> {
    const { entries } = await current()
    const candidates = candidatesAmong(entries, request)
    if (candidates.length === 0) return undefined
    const matched = candidates.map((candidate) => candidate.matched)
    const texts = textsOf(matched)
    const embedder = await load()
    const query = await embedQuery(embedder, request.query)
    const order = { embedder, cache, size: query.length, patience: PATIENCE_MS, onProgress }
    const vectors = await vectorsOf(texts, order)
    if (vectors.size < texts.length)
      return wordsOnly(
        'Memory is not all embedded yet. Each search does more, and "moot reindex" does the rest.',
      )

    // What was asked is not cached.
    const words = tellingWords(request.query).slice(0, MOST_WORDS)
    const unknown = words.filter((word) => !vectors.has(word))
    const fresh = unknown.length > 0 ? await embed(embedder, unknown, 'passage', query.length) : []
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
    const { texts } = await current()
    const embedder = await load()
    const { length: size } = await embedQuery(embedder, 'size')
    await vectorsOf(texts, { embedder, cache, size, patience: Number.POSITIVE_INFINITY, onProgress })
    failedAt = Number.NEGATIVE_INFINITY
  }

  return {
    rank: search,
    async purge(_, erase) {
      const result = await erase()
      await enqueue(current).catch((cause: unknown) => {
        const message = `The text is erased, but its vectors may be left in the cache: ${messageOf(cause)}`
        throw new MootError('STORAGE', message, { cause })
      })
      return result
    },
    afterReindex: () => enqueue(embedAll).catch((error: unknown) => wordsOnly(messageOf(error))),
  }
}

// Ranking by meaning, as hooks on a store. It decides how long a search may wait for the model and for vectors.

import { hasCode, MootError, messageOf, type Progress, type Warning } from '../errors.js'
import { checkLimit, checkRequest } from '../input.js'
import { parseQuery } from '../search/query.js'
import type { Hit, MemoryStore, SearchRequest, SearchResult } from '../store/api.js'
import { type KbHooks, withHooks } from '../store/hooks.js'
import { type Awaitable, createQueue, isObject, withTimeout } from '../util.js'
import { BATCH, type Embedder, embed, Indexer, type VectorCache } from './indexer.js'
import { POOL, rankByMeaning } from './rank.js'
import { createMemoryIndex, type IndexedModel, type VectorIndex } from './vectors.js'

export type { Embedder, VectorCache }

export interface EmbeddingOptions {
  /** A function is called only when a search needs the model, and again after it has failed. */
  embedder: Embedder | (() => Awaitable<Embedder>)
  /** Is asked before the model. By default, vectors last as long as the store is open. */
  cache?: VectorCache
  /** Gets `WORDS_ONLY` when a search had to do without the model, for some entries or all. */
  onWarning?(warning: Warning): void
  /** Called while entries are being embedded. */
  onProgress?(progress: Progress): void
}

/** Another process that embeds the entries which searches have no time for. */
export interface EmbeddingWorker {
  /** True in that process. Its search embeds everything. */
  isThisProcess: boolean
  isRunning(): boolean
  start(): void
}

/** The model, loaded and known to the index, and the vector of a query. */
interface Prepared {
  embedder: Embedder
  model: IndexedModel
  vector: Float32Array
}

/** How long a search spends on entries without vectors. An agent's call must not time out. */
const PATIENT_MS = 20_000
/** A search in a hurry embeds a few entries at a time, for this long, and does not start on a larger backlog. */
const HURRIED = { ms: 200, batch: 4, backlog: 64, changes: 2000 } as const
/** The share of a caller's time limit that the model may take. */
const TIMEOUT_SHARE: number = 2 / 3
/** How long a model that failed is left alone, since each try may wait on a network. */
const RETRY_MS = 60_000

/** Each KB of a memory is asked the same query. */
const lastQueries: WeakMap<Embedder, { text: string; vectors: Promise<Float32Array[]> }> = new WeakMap()

async function embedQuery(embedder: Embedder, text: string): Promise<Float32Array> {
  let last = lastQueries.get(embedder)
  if (last?.text !== text) last = { text, vectors: embed(embedder, [text], 'query') }
  lastQueries.set(embedder, last)
  return (await last.vectors.finally(() => lastQueries.delete(embedder)))[0] as Float32Array
}

/** Returns a store that ranks a search by meaning as well as by words. When the model fails, it goes by words and warns. */
export function withEmbeddings(store: MemoryStore, options: EmbeddingOptions): MemoryStore {
  return withHooks(store, [embeddingHooks(store, options)])
}

export function embeddingHooks(
  store: MemoryStore,
  options: EmbeddingOptions & { index?: VectorIndex; worker?: EmbeddingWorker },
): KbHooks {
  const { embedder: given, cache, index = createMemoryIndex(), worker, onWarning, onProgress } = options
  const indexer = new Indexer(store, index, cache)
  /** One batch at a time, so that parallel calls embed no text twice, and a purge comes after what they save. */
  const enqueue = createQueue()
  let failedAt = Number.NEGATIVE_INFINITY
  let background: Promise<void> | undefined

  function warn(why: string): undefined {
    onWarning?.({ code: 'WORDS_ONLY', message: `Searching by words only. ${why}` })
  }

  function fail(error: unknown): undefined {
    if (hasCode(error, 'CLOSED')) return undefined
    failedAt = Date.now()
    return warn(messageOf(error))
  }

  async function load(): Promise<Embedder> {
    const embedder = typeof given === 'function' ? await given() : given
    if (isObject(embedder) && typeof embedder.model === 'string' && typeof embedder.embed === 'function')
      return embedder
    throw new Error('An embedder needs "model", a name, and "embed", a function.')
  }

  async function prepare(query: string): Promise<Prepared> {
    const embedder = await load()
    const vector = await embedQuery(embedder, query)
    return { embedder, vector, model: await indexer.useModel(embedder, vector.length) }
  }

  /** Embeds the entries that wait. No batch begins after `ms`. */
  async function embedFor(ms: number, { embedder, model }: Prepared): Promise<void> {
    const deadline = Date.now() + ms
    const batch = ms === HURRIED.ms ? HURRIED.batch : BATCH
    const total = index.waiting(Number.MAX_SAFE_INTEGER).length
    try {
      for (let done = 0; done < total && Date.now() < deadline; done += batch) {
        if (total > batch) onProgress?.({ done, total })
        if ((await enqueue(() => indexer.embedNext(embedder, model, batch))) === 0) break
      }
    } finally {
      if (total > batch) onProgress?.({ done: total, total })
    }
  }

  async function embedAll(): Promise<void> {
    await indexer.follow()
    await embedFor(Number.POSITIVE_INFINITY, await prepare('size'))
    failedAt = Number.NEGATIVE_INFINITY
  }

  /** Goes on until the store is closed. Its pauses let other calls in, and do not keep the process alive. */
  async function embedInBackground(): Promise<void> {
    const pause = (): Promise<void> => new Promise((resolve) => Object(setTimeout(resolve)).unref?.())
    await pause()
    await indexer.follow()
    const { embedder, model } = await prepare('size')
    while ((await enqueue(() => indexer.embedNext(embedder, model, HURRIED.batch))) > 0) await pause()
  }

  function leaveToBackground(): undefined {
    if (worker) worker.start()
    else
      background ??= embedInBackground()
        .catch(fail)
        .finally(() => {
          background = undefined
        })
  }

  async function rank(request: SearchRequest, hits: Hit[], widen: boolean): Promise<Hit[] | undefined> {
    if (worker?.isThisProcess) await embedAll()
    // A read-only KB, such as a git history, is large and comes second, so nothing waits for it.
    const { readOnly } = store.capabilities
    const isHurried = readOnly || request.timeoutMs !== undefined
    if (!(await indexer.follow(isHurried ? HURRIED.changes : undefined))) leaveToBackground()
    // An empty KB needs no model.
    if (hits.length === 0 && !index.model() && index.waiting(1).length === 0) return undefined
    if (isHurried && (await load()).isReady?.() === false) return leaveToBackground()

    const prepared = await prepare(request.query)
    const backlog = index.waiting(HURRIED.backlog + 1).length
    if (backlog > 0 && !background && !worker?.isRunning() && !(isHurried && backlog > HURRIED.backlog))
      await embedFor(isHurried ? HURRIED.ms : PATIENT_MS, prepared)
    if (backlog > 0 && index.waiting(1).length > 0) {
      leaveToBackground()
      const message =
        'Some entries are found by words only, until they have been embedded in the background. "moot reindex" does it now.'
      if (!isHurried) onWarning?.({ code: 'WORDS_ONLY', message })
    }
    return rankByMeaning({ store, index, request, hits, widen, ...prepared })
  }

  async function search(request: SearchRequest): Promise<SearchResult> {
    checkRequest(request)
    if (request.wordsOnly || Date.now() - failedAt < RETRY_MS) return store.search(request)
    const deadline = Date.now() + TIMEOUT_SHARE * (request.timeoutMs ?? Number.POSITIVE_INFINITY)
    const limit = checkLimit(request.limit)
    const found = await store.search({ ...request, limit: Math.max(limit, POOL) })
    const { plain, strict } = parseQuery(request.query)
    // Phrases and operators say exactly which entries are wanted, so the model may only order those.
    const widen = strict === null || request.files !== undefined
    const ranked =
      plain && (widen || found.hits.length > 1)
        ? await withTimeout(deadline - Date.now(), rank(request, found.hits, widen).catch(fail)).catch(
            (error: unknown) => {
              // Only the time limit is expected here. Anything else was thrown by a listener.
              if (!hasCode(error, 'UNREACHABLE')) throw error
              return leaveToBackground()
            },
          )
        : undefined
    return { ...found, hits: (ranked ?? found.hits).slice(0, limit) }
  }

  return {
    rank: search,
    async purge(_, erase) {
      const result = await erase()
      await enqueue(() => indexer.follow()).catch((cause: unknown) => {
        const message = `The text is erased, but its vectors may be left in the cache: ${messageOf(cause)}`
        throw new MootError('STORAGE', message, { cause })
      })
      return result
    },
    // A long git history takes hours to embed, which no command should wait for.
    afterReindex: () => (worker && store.capabilities.readOnly ? worker.start() : embedAll().catch(fail)),
  }
}

import type { Warning } from '../errors.js'
import type { Progress } from '../progress.js'
import type { Awaitable } from '../store/driver.js'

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

export interface EmbeddingOptions {
  /** A function is called only when a search needs the model, and again after it has failed. */
  embedder: Embedder | (() => Awaitable<Embedder>)
  /** By default, vectors last as long as the store is open. */
  cache?: VectorCache
  /** Hears `WORDS_ONLY` when a search had to do without the model. */
  onWarning?(warning: Warning): void
  /** Called while entries are being embedded. */
  onProgress?(progress: Progress): void
}

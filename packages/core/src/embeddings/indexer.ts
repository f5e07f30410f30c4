// Keeps a vector index in step with its store: notes which entries have changed, and embeds them.

import { normaliseText } from '../model/content.js'
import type { Entry } from '../model/entry.js'
import { digest } from '../model/ids.js'
import type { MemoryStore } from '../store/api.js'
import { listAll } from '../store/reads.js'
import type { Revisions } from '../store/revisions.js'
import { boundary } from '../text.js'
import type { Awaitable } from '../util.js'
import { dot, type IndexedModel, mean, packSigns, quantise, subtract, type VectorIndex } from './vectors.js'

/** Any embedding model, local or hosted. */
export interface Embedder {
  /** Names the vectors in the cache, so it must change whenever they would. */
  model: string
  /** One vector for each text, all of one length. Some models embed a query differently from what it should find. */
  embed(texts: string[], role: 'query' | 'passage'): Awaitable<readonly ArrayLike<number>[]>
  /** False while `embed` would first have to download the model, which a hook does not wait for. */
  isReady?(): boolean
}

/** The vectors of one store's texts. It may forget any of them at any time. */
export interface VectorCache {
  /** For each text, its vector if there is one. */
  get(model: string, texts: readonly string[]): Awaitable<(Float32Array | undefined)[]>
  set(model: string, vectors: ReadonlyMap<string, Float32Array>): Awaitable<void>
  /** Erases the vectors of every other text, whichever model made them. */
  keepOnly(texts: readonly string[]): Awaitable<void>
}

/** How many texts the model is given at a time. */
export const BATCH = 32
/** In characters. A small model reads only the start of so much. */
const PASSAGE = 4000
/** The rest of a very long text is found by its words only. */
const MAX_PASSAGES = 4
/** A shorter last passage means little alone, so it overlaps the one before. */
const MIN_PASSAGE: number = PASSAGE / 2

/**
 * Sentences on unrelated subjects. Some models give such texts a cosine near 0 and others near 0.8, so
 * these show what "nothing in common" is for this model.
 */
const UNRELATED: readonly string[] = [
  'The glacier retreated a little further up the valley each summer.',
  'Fold the egg whites gently into the batter before baking.',
  'The orchestra rehearsed the second movement twice.',
  'Medieval guilds set the wages of their apprentices.',
  'A late penalty decided the cup final.',
  'Owls hunt voles along the hedge at dusk.',
  'The dentist moved my appointment to Thursday.',
  'Wool blankets are half price until spring.',
]

/** Moves a cut back to a space if one is near. */
function cutNear(text: string, at: number): number {
  if (at >= text.length) return text.length
  const space = text.lastIndexOf(' ', at)
  return space > at - 50 ? space : boundary(text, at)
}

function splitPassages(entry: Entry): string[] {
  const text = normaliseText(entry.text)
  if (text.length <= PASSAGE) return [text]
  const passages: string[] = []
  for (let start = 0; start < text.length && passages.length < MAX_PASSAGES; ) {
    const end = cutNear(text, start + PASSAGE)
    passages.push(
      text.slice(end - start < MIN_PASSAGE ? cutNear(text, end - MIN_PASSAGE) : start, end).trim(),
    )
    start = end
  }
  return passages
}

/** Returns checked vectors of length 1. `size` is how many numbers each must have. */
export async function embed(
  embedder: Embedder,
  texts: string[],
  role: 'query' | 'passage',
  size?: number,
): Promise<Float32Array[]> {
  const given = await embedder.embed([...texts], role)
  const vectors = Array.isArray(given) ? given.map((numbers) => Float32Array.from(numbers ?? [])) : []
  const norms = vectors.map((vector) => Math.sqrt(dot(vector, vector)))
  const isValid =
    vectors.length === texts.length &&
    vectors.every(({ length }) => length > 0 && length === (size ?? vectors[0]?.length)) &&
    norms.every(Number.isFinite)
  if (!isValid)
    throw new Error('embed must return one list of finite numbers for each text, all of one length.')
  return vectors.map((vector, at) => vector.map((number) => number / (norms[at] || 1)))
}

export class Indexer {
  constructor(
    private readonly store: MemoryStore,
    private readonly index: VectorIndex,
    private readonly cache?: VectorCache,
  ) {}

  /**
   * Erases the vectors of entries that have changed or gone, and queues the new ones. It needs no model.
   * Returns false, and does nothing, if that would mean going through `limit` entries or more.
   */
  async follow(limit?: number): Promise<boolean> {
    const since = this.index.cursor()
    const { cursor, entries, isWhole } = await this.readRevisions(since, limit)
    if (cursor === since) return true
    if (limit !== undefined && entries.length >= limit) return false
    const changed = isWhole ? this.compare(entries) : entries
    if (this.cache && (isWhole || changed.some(({ revision }) => revision === null))) {
      const kept = await listAll(this.store, { all: true })
      await this.cache.keepOnly([...UNRELATED, ...kept.flatMap(splitPassages)])
    }
    return this.index.apply(since, { cursor, entries: changed }) || this.follow(limit)
  }

  /** Makes the index one of this model, whose vectors have `size` numbers. */
  async useModel(embedder: Embedder, size: number): Promise<IndexedModel> {
    const name = `${size} ${embedder.model}`
    const current = this.index.model()
    if (current?.name === name) return current
    const model = { name, baseline: mean(await this.embedPassages(embedder, UNRELATED, size)) }
    if (this.index.model()?.name !== name) this.index.setModel(model)
    return model
  }

  /** Embeds the newest `count` of the entries that wait. Returns how many there were. */
  async embedNext(embedder: Embedder, { name, baseline }: IndexedModel, count: number): Promise<number> {
    const waiting = this.index.model()?.name === name ? this.index.waiting(count) : []
    if (waiting.length === 0) return 0
    const { entries } = await this.store.list({ keys: waiting.map(({ key }) => key), all: true })
    const passages = new Map(entries.map((entry) => [entry.key, splitPassages(entry)]))
    const texts = [...new Set([...passages.values()].flat())]
    const vectors = await this.embedPassages(embedder, texts, baseline.length)
    const embedded = waiting.flatMap(({ key, revision }) => {
      const own = passages.get(key)?.map((text) => vectors[texts.indexOf(text)] as Float32Array)
      return own
        ? { key, revision, vectors: quantise(own), signs: packSigns(subtract(mean(own), baseline)) }
        : []
    })
    this.index.save(name, embedded)
    // Entries that have just gone, as in a switch of branches, must stop waiting too.
    const gone = waiting.flatMap(({ key }) => (passages.has(key) ? [] : { key, revision: null }))
    const cursor = gone.length > 0 && this.index.cursor()
    if (cursor) this.index.apply(cursor, { cursor, entries: gone })
    return waiting.length
  }

  private async readRevisions(since?: string, limit?: number): Promise<Revisions> {
    if (this.store.revisions) return this.store.revisions(since, limit)
    const all =
      limit === undefined
        ? await listAll(this.store, { all: true })
        : (await this.store.list({ all: true, limit })).entries
    const entries = all.map(({ key, text }) => ({ key, revision: digest(text) }))
    return { cursor: digest(JSON.stringify(entries)), entries, isWhole: true }
  }

  /** Returns those of all the store's entries that the index has otherwise, and those that only the index has. */
  private compare(entries: Revisions['entries']): Revisions['entries'] {
    const known = this.index.revisions()
    const changed = entries.filter(({ key, revision }) => (known.get(key) ?? null) !== revision)
    for (const { key } of entries) known.delete(key)
    return changed.concat(Array.from(known.keys(), (key) => ({ key, revision: null })))
  }

  private async embedPassages(
    embedder: Embedder,
    texts: readonly string[],
    size: number,
  ): Promise<Float32Array[]> {
    const cached = (await this.cache?.get(embedder.model, texts)) ?? []
    const missing = texts.filter((_, at) => cached[at]?.length !== size)
    const made = new Map<string, Float32Array>()
    for (let start = 0; start < missing.length; start += BATCH) {
      const batch = missing.slice(start, start + BATCH)
      for (const [at, vector] of (await embed(embedder, batch, 'passage', size)).entries())
        made.set(batch[at] as string, vector)
    }
    if (made.size > 0) await this.cache?.set(embedder.model, made)
    return texts.map((text, at) => made.get(text) ?? (cached[at] as Float32Array))
  }
}

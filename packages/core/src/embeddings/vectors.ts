// Vectors as they are kept and compared: a byte for each number, and a bit for each to pick candidates by.

import type { Revisions } from '../store/revisions.js'

/** An entry's vectors. */
export interface Embedded {
  key: string
  revision: string
  /** One vector for each passage, end to end. */
  vectors: Int8Array
  /** From `packSigns`. */
  signs: Uint8Array
}

/** The model whose vectors an index holds. */
export interface IndexedModel {
  name: string
  /** The mean vector of unrelated text. */
  baseline: Float32Array
}

/** The vectors of one store's entries, and which entries still wait for theirs. Other processes may share it. */
export interface VectorIndex {
  /** The store's cursor that the index has followed it to. */
  cursor(): string | undefined
  /** The revision of each entry, by its key. */
  revisions(): Map<string, string>
  /**
   * Erases the vectors of the changed entries, and makes those that have a revision wait for new ones.
   * Does nothing and returns false unless the index is still at `since`.
   */
  apply(since: string | undefined, changes: Omit<Revisions, 'isWhole'>): boolean
  model(): IndexedModel | undefined
  /** Makes every entry wait. */
  setModel(model: IndexedModel): void
  /** Up to `limit` entries that have no vectors, newest first. */
  waiting(limit: number): Pick<Embedded, 'key' | 'revision'>[]
  /** Skips an entry whose revision has changed meanwhile, and all of them if the model has. */
  save(model: string, entries: readonly Embedded[]): void
  /** The vectors of these entries, and of the `count` others that `scanSigns` finds nearest to `query` among `total`. */
  find(
    keys: readonly string[],
    query: Float32Array,
    count: number,
  ): { vectors: Map<string, Int8Array>; total: number }
}

export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let sum = 0
  for (let at = 0; at < a.length; at++) sum += (a[at] as number) * (b[at] as number)
  return sum
}

export function mean(vectors: readonly Float32Array[]): Float32Array {
  return (vectors[0] as Float32Array).map(
    (_, at) => vectors.reduce((sum, vector) => sum + (vector[at] as number), 0) / vectors.length,
  )
}

export function subtract(a: Float32Array, b: Float32Array): Float32Array {
  return a.map((number, at) => number - (b[at] as number))
}

/** Only a vector's direction matters, so each is scaled to use the whole range of a byte. */
export function quantise(vectors: readonly Float32Array[]): Int8Array {
  const bytes = new Int8Array(vectors.length * (vectors[0]?.length ?? 0))
  for (const [place, vector] of vectors.entries()) {
    const scale = 127 / vector.reduce((most, number) => Math.max(most, Math.abs(number)), 0)
    for (let at = 0; at < vector.length; at++)
      bytes[place * vector.length + at] = Math.round((vector[at] as number) * scale)
  }
  return bytes
}

/** The cosine of a query of length 1 and the nearest of an entry's passages. */
export function nearestCosine(query: Float32Array, vectors: Int8Array): number {
  let best = -1
  for (let start = 0; start < vectors.length; start += query.length) {
    const passage = vectors.subarray(start, start + query.length)
    best = Math.max(best, dot(query, passage) / (Math.sqrt(dot(passage, passage)) || 1))
  }
  return best
}

/** One bit for each number, set if it is positive, in whole words of 32. */
export function packSigns(vector: Float32Array): Uint8Array {
  const signs = new Uint8Array(4 * Math.ceil(vector.length / 32))
  for (let at = 0; at < vector.length; at++)
    if ((vector[at] as number) > 0) signs[at >> 3] = (signs[at >> 3] as number) | (1 << (at & 7))
  return signs
}

function asWords({ buffer, byteOffset, byteLength }: Uint8Array): Int32Array {
  return new Int32Array(buffer, byteOffset, byteLength / 4)
}

/** Returns the `count` rows of `signs` that differ least from the query's. Its small numbers are mostly noise, and left out. */
export function scanSigns(signs: Uint8Array, query: Float32Array, count: number): number[] {
  const small = 0.6 * Math.sqrt(dot(query, query) / query.length)
  const [rows, asked] = [asWords(signs), asWords(packSigns(query))]
  const mask = asWords(packSigns(query.map((number) => Math.abs(number) - small)))
  let best: { row: number; distance: number }[] = []
  let ceiling = 2 ** 30
  const trim = (): typeof best => best.sort((a, b) => a.distance - b.distance).slice(0, count)
  for (let row = 0, at = 0; at < rows.length; row++) {
    let distance = 0
    for (let word = 0; word < asked.length; word++) {
      // Counts the bits that differ.
      let bits = ((rows[at++] as number) ^ (asked[word] as number)) & (mask[word] as number)
      bits = (bits - ((bits >> 1) & 0x55555555)) | 0
      bits = (bits & 0x33333333) + ((bits >> 2) & 0x33333333)
      distance += Math.imul((bits + (bits >> 4)) & 0x0f0f0f0f, 0x01010101) >> 24
    }
    if (distance >= ceiling || best.push({ row, distance }) < 2 * count) continue
    best = trim()
    ceiling = best.at(-1)?.distance ?? ceiling
  }
  return trim().map(({ row }) => row)
}

/** An index that lasts as long as its store is open. */
export function createMemoryIndex(): VectorIndex {
  const revisions = new Map<string, string>()
  const embedded = new Map<string, Embedded>()
  /** Newest last. */
  let waiting: string[] = []
  let cursor: string | undefined
  let model: IndexedModel | undefined
  let table: { keys: string[]; signs: Uint8Array } | undefined

  function buildTable(width: number): NonNullable<typeof table> {
    const signs = new Uint8Array(embedded.size * width)
    const keys = [...embedded.values()].map((entry, row) => {
      signs.set(entry.signs, row * width)
      return entry.key
    })
    return { keys, signs }
  }

  return {
    cursor: () => cursor,
    revisions: () => new Map(revisions),
    apply(since, changes) {
      if (since !== cursor) return false
      for (const { key, revision } of changes.entries.toReversed()) {
        if (embedded.delete(key)) table = undefined
        if (revision === null) revisions.delete(key)
        else revisions.set(key, revision)
        waiting.push(key)
      }
      waiting = [...new Set(waiting)].filter((key) => revisions.has(key))
      cursor = changes.cursor
      return true
    },
    model: () => model,
    setModel(next) {
      ;[model, waiting, table] = [next, [...revisions.keys()], undefined]
      embedded.clear()
    },
    waiting: (limit) =>
      waiting
        .slice(-limit)
        .reverse()
        .map((key) => ({ key, revision: revisions.get(key) as string })),
    save(name, entries) {
      for (const entry of name === model?.name ? entries : []) {
        const at = revisions.get(entry.key) === entry.revision ? waiting.lastIndexOf(entry.key) : -1
        if (at < 0) continue
        waiting.splice(at, 1)
        embedded.set(entry.key, entry)
        table = undefined
      }
    },
    find(keys, query, count) {
      table ??= buildTable(packSigns(query).length)
      const nearest = scanSigns(table.signs, query, count).map((row) => table?.keys[row] as string)
      const found = [...keys, ...nearest].flatMap((key) => embedded.get(key) ?? [])
      return { vectors: new Map(found.map(({ key, vectors }) => [key, vectors])), total: embedded.size }
    },
  }
}

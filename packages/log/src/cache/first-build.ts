import type { Items, Projection } from './projection.js'
import { SORTED_INDEXES, type Tables } from './tables.js'

/** Entries whose labels are sorted at a time. More would leave waiting processes without a sign of life. */
const LABEL_BATCH = 100_000
const MOST_BITS: number = 2 ** 27

/**
 * The quick way into an empty index. Most entries are a single item, so that is folded as it is read,
 * with nothing looked up. The B-trees of random keys are built at the end, by sorting.
 */
export class FirstBuild {
  private readonly tables: Tables
  private readonly projection: Projection
  /** A bit for the hash of each key met. Two keys that share one only send the second the usual way. */
  private readonly met: Uint8Array
  private pending: Items = { events: [], records: [] }
  private readonly pendingKeys: Set<string> = new Set()

  static suits(tables: Tables): boolean {
    return tables.one('SELECT 1 FROM items UNION ALL SELECT 1 FROM entries LIMIT 1') === undefined
  }

  constructor(tables: Tables, projection: Projection, bytes: number) {
    this.tables = tables
    this.projection = projection
    this.met = new Uint8Array(Math.min(MOST_BITS / 8, 1024 + Math.ceil(bytes / 32)))
    for (const name of Object.keys(SORTED_INDEXES)) tables.run(`DROP INDEX ${name}`)
  }

  /** Whether the item may wait in `items`: any earlier one of its key is waiting there too. */
  admits(key: string, standsAlone: boolean): boolean {
    if (this.isNew(key) && standsAlone) this.pendingKeys.add(key)
    return standsAlone && this.pendingKeys.has(key)
  }

  /** Whether no item had this key before. It may wrongly say no, but never yes. */
  private isNew(key: string): boolean {
    let hash = 0x811c9dc5
    for (let at = 0; at < key.length; at++) hash = Math.imul(hash ^ key.charCodeAt(at), 0x01000193)
    const place = (hash >>> 3) % this.met.length
    const [byte, bit] = [this.met[place] ?? 0, 1 << (hash & 7)]
    this.met[place] = byte | bit
    return (byte & bit) === 0
  }

  /** Where the first items of new entries wait for `flush`. */
  get items(): Items {
    return this.pending
  }

  flush(): void {
    this.projection.addFirst(this.pending)
    this.pending = { events: [], records: [] }
    this.pendingKeys.clear()
  }

  /** After this the index can be used as any other. */
  finish(): void {
    const { tables } = this
    for (const sql of Object.values(SORTED_INDEXES)) tables.run(sql)
    this.projection.words.recount()
    const [last = 0] = tables.column<number>('SELECT max(id) FROM entries')
    for (let done = 0; done < last; done += LABEL_BATCH) {
      tables.run(
        `INSERT OR IGNORE INTO labels SELECT value, entry FROM indexed, json_each(indexed.labels)
         WHERE entry > ? AND entry <= ? ORDER BY value, entry`,
        done,
        done + LABEL_BATCH,
      )
    }
  }
}

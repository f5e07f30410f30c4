import {
  type Driver,
  digest,
  keysOf,
  type LoadPlan,
  LoadPlanner,
  type LoadResult,
  type MemoryEvent,
  MootError,
  type Stored,
} from '@mootbook/core'
import { keepersOf } from '@mootbook/core/driver'
import { checkFormat } from '../cache/lookups.js'
import { type Items, NO_ENTRY, readLines } from '../cache/projection.js'
import type { Log } from '../driver.js'
import type { Layout } from '../layout.js'
import { searchFile } from '../purge/find.js'
import type { SafetyCopies } from '../safety/copies.js'
import { Spool } from './spool.js'

/** How many events and lines may be ahead of the index. It bounds memory, at about 100 bytes for each. */
const MOST_UNINDEXED = 1_000_000
const MAX_ATTEMPTS = 200

/** What a load needs of the log. */
export interface LoadTarget extends Pick<Log, 'read'>, Pick<Driver, 'append'> {
  layout: Layout
  copies: SafetyCopies
  /** Runs `write` under the index's lock, and under that of `gn` too if it `changesRecords`. */
  locked(write: () => void, changesRecords: boolean): Promise<void>
  /** Brings the index up to date with about this many new bytes. */
  index(bytes: number): Promise<void>
}

/**
 * One load. What is only added goes straight to new segments, and the index reads them all at the end, which is
 * many times quicker than a batch at a time. Whatever must change a file takes the usual way, through `append`.
 */
class BulkLoad {
  private readonly target: LoadTarget
  private readonly isGnosis: boolean
  private readonly planner: LoadPlanner = new LoadPlanner()
  private readonly spool: Spool
  /** The digest of each event that the index has yet to see, by its id. */
  private readonly unindexed: Map<string, string> = new Map()
  /** The keys that the index is behind on. Kept only beside Gnosis lines, which depend on a whole entry. */
  private readonly unindexedKeys: Set<string> = new Set()
  private readonly purged: Set<string> = new Set()
  private unindexedBytes: number = 0

  constructor(target: LoadTarget) {
    this.target = target
    this.isGnosis = target.layout.isGnosis()
    this.spool = new Spool(target.layout, target.copies)
  }

  /** Returns how many of the batch's events and records were new. */
  async add(batch: Stored): Promise<number> {
    const keys = LoadPlanner.keysIn(batch)
    const differs = (event: MemoryEvent): boolean => {
      const earlier = this.unindexed.get(event.id)
      return earlier !== undefined && earlier !== digest(JSON.stringify(event))
    }
    const isFarAhead = this.unindexed.size + this.unindexedKeys.size > MOST_UNINDEXED
    if (isFarAhead || batch.events.some(differs) || keys.some((key) => this.unindexedKeys.has(key)))
      await this.catchUp()
    const events = batch.events.filter(({ id }) => !this.unindexed.has(id))
    if (events.some((event) => keysOf(event).length === 0)) keys.push(NO_ENTRY)
    for (const event of batch.events) if (event.type === 'redact' && event.entry) this.purged.add(event.entry)

    for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      const before = await this.stored(keys)
      const plan = this.planner.plan(this.isGnosis ? before : { events: before.events }, { ...batch, events })
      const hasLine = new Set(before.records.map(({ key }) => key))
      if (!plan.records.some(({ key }) => hasLine.has(key))) await this.gather(plan, before)
      else if (!(await this.change(plan, before))) continue
      plan.done()
      return plan.added
    }
    throw new MootError(
      'BUSY',
      'Other writers kept changing the entries that were being loaded. Load them again.',
    )
  }

  /** Leaves all that was added on the disk, in the index, and without purged text. */
  async finish(): Promise<void> {
    await this.catchUp()
    if (this.purged.size === 0) return
    // The index holds no purged text, so the files must tell.
    const erase = new Set(
      this.target.layout.files().flatMap((file) => searchFile(file, this.purged).found.map(({ key }) => key)),
    )
    if (erase.size > 0)
      await this.target.append({ events: [], entries: [], expected: [], records: [], erase: [...erase] })
  }

  private stored(keys: readonly string[]): Promise<Items> {
    return this.target.read((tables) => {
      checkFormat(tables)
      return readLines(tables, keys).items
    })
  }

  private async gather({ events, records }: LoadPlan, before: Items): Promise<void> {
    // A keeper follows its event at once, so that a first build of the index folds the two together.
    const kept = this.isGnosis ? events : events.flatMap((event) => [event, ...keepersOf(event)])
    const known = new Set(kept.length > events.length ? before.events.map(({ id }) => id) : [])
    for (const event of kept) {
      if (known.has(event.id) || this.unindexed.has(event.id)) continue
      const json = JSON.stringify(event)
      this.unindexed.set(event.id, digest(json))
      this.spool.addEvent(json)
      if (this.isGnosis) for (const key of keysOf(event)) this.unindexedKeys.add(key)
    }
    for (const { key, record } of records) {
      if (record) this.spool.addRecord(record)
      this.unindexedKeys.add(key)
    }
    if (this.spool.isFull) await this.write()
  }

  /** False when another writer came first. */
  private async change({ events, records, erase }: LoadPlan, before: Items): Promise<boolean> {
    const revisions = LoadPlanner.entriesAfter(before, { events: [], records: [] })
    try {
      await this.target.append({
        ...{ events, records, erase, entries: [] },
        expected: revisions.map(({ key, revision }) => ({ key, revision })),
      })
      return true
    } catch (error) {
      if (!(error instanceof MootError) || error.code !== 'CONFLICT') throw error
      await this.target.index(0)
      return false
    }
  }

  private async write(): Promise<void> {
    if (this.spool.isEmpty) return
    await this.target.locked(() => {
      this.unindexedBytes += this.spool.write()
    }, this.spool.hasRecords)
  }

  private async catchUp(): Promise<void> {
    await this.write()
    if (this.unindexedBytes > 0) await this.target.index(this.unindexedBytes)
    this.unindexedBytes = 0
    this.unindexed.clear()
    this.unindexedKeys.clear()
  }
}

export async function load(target: LoadTarget, batches: AsyncIterable<Stored>): Promise<LoadResult> {
  const bulk = new BulkLoad(target)
  const total: LoadResult = { added: 0, known: 0 }
  try {
    for await (const batch of batches) {
      const added = await bulk.add(batch)
      total.added += added
      total.known += batch.events.length + (batch.records?.length ?? 0) - added
    }
  } catch (error) {
    // The batches before the fault are to stay, and the fault is the one to report.
    await bulk.finish().catch(() => undefined)
    throw error
  }
  await bulk.finish()
  return total
}

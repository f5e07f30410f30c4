// Loads history in bulk. What is only added goes straight to new segments, and the index reads them all at the end,
// which is many times quicker than a batch at a time. Whatever must change a line goes through `append`.
import {
  type Change,
  digest,
  keysOf,
  type LoadPlan,
  LoadPlanner,
  type LoadResult,
  type MemoryEvent,
  MootError,
  type Stored,
} from '@mootbook/core'
import { createKeptMarkers } from '@mootbook/core/driver'
import { type Log, NO_ENTRY } from '@mootbook/log'
import { FULL_BYTES } from '@mootbook/log/layout'
import { asLines } from '@mootbook/log/lines'
import { searchFile } from './purge.js'

/** How many events and records may be ahead of the index. It bounds memory, at about 100 bytes for each. */
const MAX_UNINDEXED = 1_000_000
const MAX_ATTEMPTS = 200
/** When a load is more than this share of the log, building the index anew beats adding to it. */
const REBUILD_SHARE = 0.5
/** Roughly the bytes of a Gnosis line besides its text. */
const RECORD_OVERHEAD = 200

class BulkLoad {
  private readonly log: Log
  private readonly isGnosis: boolean
  private readonly planner: LoadPlanner = new LoadPlanner()
  /** What is waiting to be written, which happens about a segment's worth at a time. */
  private unwritten: { lines: string[]; records: Change['records']; bytes: number } = {
    lines: [],
    records: [],
    bytes: 0,
  }
  /** The digest of each event that the index has yet to see, by its id. */
  private readonly unindexed: Map<string, string> = new Map()
  /** The keys that the index is behind on. Kept only beside Gnosis lines, which depend on a whole entry. */
  private readonly unindexedKeys: Set<string> = new Set()
  private unindexedBytes: number = 0
  private readonly purged: Set<string> = new Set()

  constructor(log: Log) {
    this.log = log
    this.isGnosis = log.layout.activeRecords() !== undefined
  }

  /** Returns how many of the batch's events and records were new. */
  async add(batch: Stored): Promise<number> {
    const keys = LoadPlanner.keysIn(batch)
    const differs = (event: MemoryEvent): boolean => {
      const earlier = this.unindexed.get(event.id)
      return earlier !== undefined && earlier !== digest(asLines([event]))
    }
    const isFarAhead = this.unindexed.size + this.unindexedKeys.size > MAX_UNINDEXED
    if (isFarAhead || batch.events.some(differs) || keys.some((key) => this.unindexedKeys.has(key)))
      await this.catchUp()
    const events = batch.events.filter(({ id }) => !this.unindexed.has(id))
    if (events.some((event) => keysOf(event).length === 0)) keys.push(NO_ENTRY)
    for (const event of batch.events) if (event.type === 'redact' && event.entry) this.purged.add(event.entry)

    for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      const before = await this.log.readChains(keys)
      const plan = this.planner.plan(this.isGnosis ? before : { events: before.events }, { ...batch, events })
      const hasLine = new Set(before.records.map(({ key }) => key))
      if (!plan.records.some(({ key }) => hasLine.has(key))) await this.enqueue(plan, before)
      else if (!(await this.tryAppend(plan, before))) continue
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
    const found = this.log.layout.files().flatMap((file) => searchFile(file, this.purged).found)
    const erase = [...new Set(found.map(({ key }) => key))]
    if (erase.length > 0) await this.log.append({ events: [], entries: [], expected: [], records: [], erase })
  }

  private async enqueue({ events, records }: LoadPlan, before: Stored): Promise<void> {
    const { unwritten } = this
    // An event's markers follow it at once, so that a first build of the index folds them together.
    const all = this.isGnosis ? events : events.flatMap((event) => [event, ...createKeptMarkers(event)])
    const known = new Set(all.length > events.length ? before.events.map(({ id }) => id) : [])
    for (const event of all) {
      if (known.has(event.id) || this.unindexed.has(event.id)) continue
      const line = asLines([event])
      this.unindexed.set(event.id, digest(line))
      unwritten.lines.push(line)
      unwritten.bytes += line.length
      if (this.isGnosis) for (const key of keysOf(event)) this.unindexedKeys.add(key)
    }
    for (const { key, record } of records) {
      this.unindexedKeys.add(key)
      if (!record) continue
      unwritten.records.push({ key, record })
      unwritten.bytes += record.text.length + RECORD_OVERHEAD
    }
    if (unwritten.bytes >= FULL_BYTES) await this.write()
  }

  /** Returns false if another writer came first. */
  private async tryAppend({ events, records, erase }: LoadPlan, before: Stored): Promise<boolean> {
    const entries = LoadPlanner.entriesAfter(before, { events: [], records: [] })
    const expected = entries.map(({ key, revision }) => ({ key, revision }))
    try {
      await this.log.append({ events, records, erase, entries: [], expected })
      return true
    } catch (error) {
      if (!(error instanceof MootError) || error.code !== 'CONFLICT') throw error
      await this.log.driver.refresh()
      return false
    }
  }

  private async write(): Promise<void> {
    const { lines, records, bytes } = this.unwritten
    if (bytes === 0) return
    await this.log.addUnindexed(records, lines.join(''))
    this.unwritten = { lines: [], records: [], bytes: 0 }
    this.unindexedBytes += bytes
  }

  private async catchUp(): Promise<void> {
    await this.write()
    if (this.unindexedBytes > 0) {
      const { driver, layout } = this.log
      const logBytes = layout.files().reduce((sum, { size }) => sum + size, 0)
      await (this.unindexedBytes > Math.max(FULL_BYTES, logBytes * REBUILD_SHARE)
        ? driver.reindex()
        : driver.refresh())
    }
    this.unindexedBytes = 0
    this.unindexed.clear()
    this.unindexedKeys.clear()
  }
}

export async function load(log: Log, batches: AsyncIterable<Stored>): Promise<LoadResult> {
  const bulk = new BulkLoad(log)
  const total: LoadResult = { added: 0, known: 0 }
  try {
    for await (const batch of batches) {
      const added = await bulk.add(batch)
      total.added += added
      total.known += batch.events.length + (batch.records?.length ?? 0) - added
    }
  } catch (error) {
    // Keep the batches that came before the error, and report that error rather than a later one.
    await bulk.finish().catch(() => undefined)
    throw error
  }
  await bulk.finish()
  return total
}

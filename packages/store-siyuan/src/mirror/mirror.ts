import { newerFormatError, newerFormatWarning } from '@mootbook/core'
import type { Kernel } from '../kernel/kernel.js'
import { batchesOf } from './batches.js'
import { Catalog } from './catalog.js'
import { fingerprintOf, rowsOf, type Version, versionsOf } from './index-queries.js'
import { kramdownsOf, Order } from './order.js'
import { type BlockRow, hasRepeats, hasSeveralTexts, pageOf } from './page.js'
import { sharedRun } from './shared-run.js'

/**
 * A notebook, kept in memory. One query tells whether it has changed, and only changed documents are read
 * again. So a read costs the same few requests whatever it finds, and search follows core's rules.
 */
export class Mirror {
  readonly catalog: Catalog = new Catalog()
  /** Ask it before using the text of a note, which may be out of order until then. */
  readonly order: Order
  /** Known after the first `catchUp`. */
  notebook: string = ''
  private readonly kernel: Kernel
  private readonly versions: Map<string, string> = new Map()
  private fingerprint: string | undefined

  /** Catches up with the kernel's index, which is up to 3 s behind what was typed in SiYuan. */
  readonly catchUp: () => Promise<void> = sharedRun(() => this.update())
  /** Catches up with all that the kernel has been given. It makes the kernel sleep for 50 ms. */
  readonly catchUpFully: () => Promise<void> = sharedRun(async () => {
    await this.kernel.flush()
    await this.catchUp()
  })

  constructor(kernel: Kernel) {
    this.kernel = kernel
    this.order = new Order(kernel, this.catalog)
  }

  /** Has these documents, or all, read again at the next `catchUp`. */
  distrust(ids: Iterable<string> = this.versions.keys()): void {
    for (const id of ids) if (this.versions.has(id)) this.versions.set(id, '')
    this.fingerprint = undefined
  }

  /** Whether the index still listed this document at the last `catchUp`. */
  isIndexed(id: string): boolean {
    return this.versions.has(id)
  }

  /** A deleted document lingers in the index, and its attributes in a cache. This knows at once, and forgets it. */
  async exists(id: string): Promise<boolean> {
    const exists = await this.kernel.call('block/checkBlockExist', { id })
    if (typeof exists !== 'boolean') throw this.kernel.notSiyuan('it did not say whether a block exists')
    if (!exists) this.catalog.put(id)
    return exists
  }

  /** Rejects if the kernel is read-only, or a later release has written to the notebook. */
  async checkWritable(): Promise<void> {
    const newer = this.catalog.newerFormat()
    if (newer) throw newerFormatError(newer)
    await this.kernel.checkWritable()
  }

  private async update(): Promise<void> {
    const known = this.notebook
    const [{ id }, early] = await Promise.all([
      this.kernel.notebook(),
      known && fingerprintOf(this.kernel, known),
    ])
    this.notebook = id
    const fingerprint = id === known ? early : await fingerprintOf(this.kernel, id)
    if (fingerprint === this.fingerprint) return

    const versions = await versionsOf(this.kernel, id)
    const changed = versions.filter((each) => this.versions.get(each.id) !== each.version)
    const commits: (() => void)[] = []
    const first = this.versions.size === 0
    for (const batch of batchesOf(changed, ({ size }) => size))
      commits.push(await this.load(batch, { first, whole: batch.length === versions.length }))
    // All at once, so that a call under way never sees half of a change.
    for (const commit of commits) commit()
    const present = new Set(versions.map((each) => each.id))
    for (const gone of this.versions.keys()) {
      if (present.has(gone)) continue
      this.versions.delete(gone)
      this.catalog.put(gone)
    }
    const newer = this.catalog.newerFormat()
    const warning = newer && newerFormatWarning(newer)
    if (warning) this.kernel.warn(warning.code, warning.message)
    await this.order.settleOurs()
    this.fingerprint = [...this.versions.values()].includes('') ? undefined : fingerprint
  }

  /** The `first` read leaves the order of blocks for later. Later ones are whole, since a write may rest on them. */
  private async load(
    batch: readonly Version[],
    { first, whole }: Record<'first' | 'whole', boolean>,
  ): Promise<() => void> {
    const rows = new Map(batch.map(({ id }): [string, BlockRow[]] => [id, []]))
    for (const row of await rowsOf(this.kernel, this.notebook, whole ? undefined : [...rows.keys()]))
      rows.get(row.root_id)?.push(row)
    const needsKramdown = (own: BlockRow[]): boolean => hasRepeats(own) || (!first && hasSeveralTexts(own))
    const unordered = new Set([...rows].filter(([, own]) => needsKramdown(own)).map(([id]) => id))
    const kramdowns = await kramdownsOf(this.kernel, [...unordered])
    const onFault = (block: string, attribute: string, why: string): void =>
      this.kernel.warn(
        'BAD_EVENT',
        `The attribute ${attribute} of SiYuan block ${block} was skipped: ${why}.`,
      )
    return () => {
      for (const { id, version } of batch) {
        const deleted = unordered.has(id) && !kramdowns[id]
        this.catalog.put(id, deleted ? undefined : pageOf(rows.get(id) ?? [], kramdowns[id], onFault))
        this.versions.set(id, version)
      }
    }
  }
}

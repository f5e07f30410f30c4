import type { Kernel } from '../kernel/kernel.js'
import { Catalog } from './catalog.js'
import { fingerprintOf, rowsOf, type Version, versionsOf } from './index-queries.js'
import { type BlockRow, needsKramdown, pageOf } from './page.js'
import { sharedRun } from './shared-run.js'

const BATCH_DOCUMENTS = 2000
const BATCH_CHARACTERS = 8_000_000

function batchesOf(versions: readonly Version[]): Version[][] {
  const batches: Version[][] = []
  let size = 0
  for (const version of versions) {
    const batch = batches.at(-1)
    size += version.size
    if (batch && batch.length < BATCH_DOCUMENTS && size <= BATCH_CHARACTERS) batch.push(version)
    else {
      batches.push([version])
      size = version.size
    }
  }
  return batches
}

/**
 * A notebook, kept in memory. One query tells whether it has changed, and only changed documents are read
 * again. So a read costs the same few requests whatever it finds, and search follows core's rules.
 */
export class Mirror {
  readonly catalog: Catalog = new Catalog()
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
    for (const batch of batchesOf(changed)) commits.push(await this.load(batch))
    // All at once, so that a call under way never sees half of a change.
    for (const commit of commits) commit()
    const present = new Set(versions.map((each) => each.id))
    for (const gone of this.versions.keys()) {
      if (present.has(gone)) continue
      this.versions.delete(gone)
      this.catalog.put(gone)
    }
    this.fingerprint = [...this.versions.values()].includes('') ? undefined : fingerprint
  }

  private async load(batch: readonly Version[]): Promise<() => void> {
    const rows = new Map(batch.map(({ id }): [string, BlockRow[]] => [id, []]))
    for (const row of await rowsOf(this.kernel, this.notebook, [...rows.keys()]))
      rows.get(row.root_id)?.push(row)
    const unordered = new Set([...rows].filter(([, own]) => needsKramdown(own)).map(([id]) => id))
    const kramdowns =
      unordered.size > 0 ? await this.kernel.call('block/getBlockKramdowns', { ids: [...unordered] }) : {}
    if (kramdowns === null) throw this.kernel.notSiyuan('it gave no documents')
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

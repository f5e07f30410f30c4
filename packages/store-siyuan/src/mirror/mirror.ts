// Keeps a copy of one notebook in an index that the user's processes share. One query tells whether the notebook has
// changed, and only changed documents are read again.
import { rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { digest, MootError, type NewerFormat, newerFormatWarning, type Progress } from '@mootbook/core'
import { createQueue } from '@mootbook/core/driver'
import { INDEX_VERSION } from '@mootbook/log/cache'
import { Connection } from '@mootbook/log/tables'
import { listNames, statIfExists, tryFiles } from '@mootbook/node'
import type { Database } from '@mootbook/node/sqlite'
import { toIdPath } from '../kernel/api.js'
import { checkNotIndexing } from '../kernel/client.js'
import { hasCode, Kernel, type KernelOptions } from '../kernel/kernel.js'
import { Catalog } from './catalog.js'
import { fetchDocs, isAnyInFiles, type Listing, listDocs, planBatches, readFingerprint } from './fetch.js'
import {
  type Fetched,
  findDocs,
  findDocsWithProblems,
  readState,
  readVersions,
  SCHEMA,
  SCHEMA_VERSION,
  saveDocs,
  scrub,
} from './tables.js'

/** The kernel unindexes a removed document in the background. Each poll takes it at least 50 ms. */
const MAX_UNINDEX_POLLS = 100
/** Another process's first read is followed at this interval, and taken over after this many looks without a change. */
const FOLLOW_MS = 50
const MAX_IDLE_LOOKS = 40
/** Its time of change says when the mirror was last found to be up to date. */
const CHECKED_FILE = 'checked'
/** The sdk keeps a KB's vectors in this subfolder of `copyDir`. */
const VECTORS_FOLDER = 'vectors'
const INDEX_IS_PARTIAL =
  'SiYuan\'s index lacks documents that the notebook still has, as it does while it is rebuilt. Try again when it is done. If this lasts, run "moot reindex".'

export interface MirrorOptions extends KernelOptions {
  /** A folder in which the notebook's mirror outlasts the process. Without it, the mirror is kept in memory. */
  copyDir?: string
  /** Called while many documents are read. If it throws, the reading stops. */
  onProgress?: (progress: Progress) => void
}

/** Runs `work` one at a time. Each caller gets a run that starts after its call, and those who wait share it. */
function coalesce(work: () => Promise<void>): () => Promise<void> {
  const enqueue = createQueue()
  let next: Promise<void> | undefined
  return () => {
    next ??= enqueue(() => {
      next = undefined
      return work()
    })
    return next
  }
}

export class Mirror {
  readonly kernel: Kernel
  /** Looks at the mirror as it is at each call, for a change that is under way. */
  readonly catalog: Catalog = new Catalog((...query) => this.readNow((tables) => findDocs(tables, ...query)))
  /** The notebook's id. Known after the first `refresh`. */
  notebook = ''
  /** Catches up with the kernel's index, which is up to 3 s behind what was typed in SiYuan. */
  readonly refresh: () => Promise<void> = coalesce(() => this.update())

  private readonly connection: Connection
  private readonly onProgress: MirrorOptions['onProgress']
  private readonly place: { copyDir: string; prefix: string; dir: string } | undefined
  private checkedAt = 0
  private needsFlush = false
  private isClosed = false

  constructor(options: MirrorOptions) {
    const { copyDir, onProgress } = options
    this.kernel = new Kernel(options)
    this.onProgress = onProgress
    const prefix = digest(options.notebook)
    const name = `${prefix}-${digest(this.kernel.url)}-${INDEX_VERSION}.${SCHEMA_VERSION}`
    if (copyDir !== undefined) this.place = { copyDir, prefix, dir: join(copyDir, name) }
    this.connection = new Connection(this.place?.dir, options, SCHEMA)
  }

  /** Catches up with all that the kernel has been given. */
  flushAndRefresh(): Promise<void> {
    this.needsFlush = true
    return this.refresh()
  }

  /** Looks something up in one state of the mirror. If that has been deleted or damaged, it is first read anew. */
  async read<Result>(lookup: (tables: Database) => Result): Promise<Result> {
    for (;;) {
      const found = await this.use((tables) =>
        tables.snapshot(() => (readState(tables).isComplete ? [lookup(tables)] : [])),
      )
      if (found.length > 0) return found[0] as Result
      await this.refresh()
    }
  }

  /** Resolves to when the mirror was last up to date, or to undefined if it has never held the whole notebook. */
  async findAge(): Promise<string | undefined> {
    if (!(await this.use(readState)).isComplete) return undefined
    const shared = this.place && statIfExists(join(this.place.dir, CHECKED_FILE))?.mtimeMs
    return new Date(Math.max(this.checkedAt, shared ?? 0)).toISOString()
  }

  findNewerFormat(): NewerFormat | undefined {
    return this.readNow(findDocsWithProblems).find(({ newer }) => newer)?.newer
  }

  /** Whether SiYuan's index had the document at the last refresh, even if it has been deleted. */
  isListed(id: string): boolean {
    return this.readNow((tables) => tables.one('SELECT 1 FROM docs WHERE id = ?', id) !== undefined)
  }

  /** Erases the last traces of any purged text. */
  scrub(): Promise<void> {
    return this.use(scrub)
  }

  /** Reads the whole notebook again. A mirror that could not be replaced is kept. */
  async rebuild(): Promise<void> {
    await this.findNotebook()
    await this.erase()
    await this.flushAndRefresh()
  }

  /** Rethrows an error of the kernel's. If it says that the notebook is gone, closed or encrypted, no copy is kept. */
  async eraseIfWithdrawn(error: unknown): Promise<never> {
    const { place } = this
    if (hasCode(error, 'BAD_CONFIG')) {
      await this.erase()
      this.dropOtherMirrors()
      if (place) tryFiles(() => rmSync(join(place.copyDir, VECTORS_FOLDER), { recursive: true, force: true }))
    }
    throw error
  }

  close(): void {
    this.isClosed = true
    this.kernel.close()
    this.connection.close()
  }

  /** Asks the kernel, because a deleted document lingers in the index. One that is gone is forgotten. */
  async exists(id: string): Promise<boolean> {
    const exists = await this.kernel.call('block/checkBlockExist', { id })
    if (typeof exists !== 'boolean') throw this.kernel.notSiyuan('it did not say whether a block exists')
    if (exists) return true
    await this.use((tables) => {
      if (findDocs(tables, 'id', id).length > 0) tables.locked(() => saveDocs(tables, [{ id, version: '' }]))
    })
    return false
  }

  /** Asks the kernel for the document that is or holds a block. Resolves to undefined unless it is in the notebook. */
  async locate(id: string): Promise<{ id: string; title: string; idPath: string[] } | undefined> {
    // Asked first, because getBlockInfo meets an unknown id by searching the whole workspace.
    if (!(await this.exists(id))) return undefined
    const { code, data: info } = await this.kernel.tryCall('block/getBlockInfo', { id })
    checkNotIndexing(code)
    if (code !== 0 || info?.box !== this.notebook) return undefined
    return { id: info.rootID, title: info.rootTitle, idPath: toIdPath(info.path) }
  }

  /** Deletes a document and all under it. Given any other block's id, the kernel would delete its document. */
  async deleteDocument(id: string): Promise<void> {
    const isGone = async (): Promise<boolean> => !(await this.exists(id))
    await this.kernel.write(`the removal of document ${id}`, ['filetree/removeDocByID', { id }], isGone)
    // Other mirrors would hold it for as long as the index lists it.
    for (let poll = 0; poll < MAX_UNINDEX_POLLS && this.isListed(id); poll++) await this.flushAndRefresh()
    await this.exists(id)
  }

  private async use<Result>(work: (tables: Database) => Result): Promise<Result> {
    // A refresh that nobody waits for any longer must not open the file again.
    if (this.isClosed) throw new MootError('CLOSED', 'This store is closed.')
    return this.connection.use(work)
  }

  private readNow<Result>(lookup: (tables: Database) => Result): Result {
    return this.connection.useNow((tables) => {
      if (readState(tables).isComplete) return lookup(tables)
      throw new MootError('BUSY', "The notebook's mirror was deleted or damaged meanwhile. Try again.")
    })
  }

  private async erase(): Promise<void> {
    // Waits for any writer to finish.
    await this.use((tables) => tables.locked(() => {}))
    this.connection.discard()
  }

  private async findNotebook(): Promise<string> {
    return (await this.kernel.findNotebook().catch((error: unknown) => this.eraseIfWithdrawn(error))).id
  }

  private async update(): Promise<void> {
    const { kernel, needsFlush, place } = this
    this.needsFlush = false
    this.notebook = await this.findNotebook()
    if (needsFlush) await kernel.flush()
    const { isComplete, fingerprint } = await this.use(readState)
    let isDone = isComplete && fingerprint && fingerprint === (await readFingerprint(kernel, this.notebook))
    while (!isDone) {
      const { generation } = await this.use(readState)
      isDone = await this.catchUp(await listDocs(kernel, this.notebook), generation)
    }
    this.checkedAt = Date.now()
    if (place) tryFiles(() => writeFileSync(join(place.dir, CHECKED_FILE), '\n', { mode: 0o600 }))
    for (const { newer, faults } of await this.use(findDocsWithProblems)) {
      if (newer) kernel.warn(newerFormatWarning(newer))
      for (const message of faults) kernel.warn({ code: 'BAD_EVENT', message })
    }
  }

  /**
   * Makes the mirror match a listing. Resolves to false if another process has written to the mirror since `generation`,
   * because what that one read may be newer.
   */
  private async catchUp(listing: Listing, generation: string): Promise<boolean> {
    const state = await this.use(readState)
    if (state.isComplete && state.fingerprint === listing.fingerprint) return true
    if (state.generation !== generation) return false
    if (!state.isComplete) this.dropOtherMirrors()

    const [stored, listed] = [await this.use(readVersions), listing.versions]
    const changed = [...listed.keys()].filter((id) => stored.get(id) !== listed.get(id))
    const gone = [...stored.keys()].filter((id) => !listed.has(id))
    // SiYuan empties its index to rebuild it. A single delete is common, and not worth the requests.
    if (gone.length > 1 && (await isAnyInFiles(this.kernel, listing.notebook, new Set(gone)))) {
      if ((await this.use(readState)).generation !== generation) return false
      throw new MootError('BUSY', INDEX_IS_PARTIAL)
    }
    const batches = await planBatches(this.kernel, listing.notebook, changed)
    const unsaved: Fetched[] = gone.map((id) => ({ id, version: null }))
    const save = (isLast: boolean): Promise<boolean> =>
      this.use((tables) =>
        tables.locked(() => {
          if (readState(tables).generation !== generation) return false
          generation = saveDocs(tables, unsaved)
          if (!isLast) return true
          const isInDoubt = tables.one("SELECT 1 FROM docs WHERE version = ''")
          tables.run(
            'UPDATE mirror SET isComplete = 1, fingerprint = ?',
            isInDoubt ? null : listing.fingerprint,
          )
          return true
        }),
      )

    const total = batches.reduce((sum, { bytes }) => sum + bytes, 0)
    let done = 0
    for (const { ids, bytes } of batches) {
      this.onProgress?.({ done, total })
      const versions = new Map(ids.map((id) => [id, listed.get(id) ?? '']))
      unsaved.push(...(await fetchDocs(this.kernel, listing, versions, (id) => stored.get(id) === '')))
      done += bytes
      // A first read keeps what it has, so that it can be resumed. Later ones take effect at once, since others read.
      if (state.isComplete || done === total) continue
      if (!(await save(false))) return this.followFirstRead(listed.size, total).then(() => false)
      unsaved.length = 0
    }
    const isSaved = await save(true)
    if (isSaved && total > 0) this.onProgress?.({ done, total })
    return isSaved
  }

  /** Waits while another process makes the first read, as after a hook has started one. Two would only undo each other. */
  private async followFirstRead(documents: number, total: number): Promise<void> {
    for (let idle = 0, last = ''; idle < MAX_IDLE_LOOKS; idle++) {
      const { generation, isComplete } = await this.use(readState)
      if (isComplete) return this.onProgress?.({ done: total, total })
      if (generation !== last) {
        const [count = 0] = await this.use((tables) => tables.column<number>('SELECT count(*) FROM docs'))
        this.onProgress?.({ done: Math.floor((total * count) / documents), total })
        idle = 0
        last = generation
      }
      await sleep(FOLLOW_MS)
    }
  }

  /** No purge would reach a mirror that was made by another release, or under another address of the kernel. */
  private dropOtherMirrors(): void {
    if (!this.place) return
    const { copyDir, prefix, dir } = this.place
    for (const name of listNames(copyDir))
      if (name.startsWith(prefix) && join(copyDir, name) !== dir)
        tryFiles(() => rmSync(join(copyDir, name), { recursive: true }))
  }
}

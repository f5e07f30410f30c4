// What the store asks of a kernel: its version and notebook, SQL, history snapshots and verified writes.
import { setTimeout as sleep } from 'node:timers/promises'
import { MootError, messageOf, type Warning } from '@mootbook/core'
import { type DocumentNode, isBlockId, KNOWN_TYPES, type Request, sqlList, sqlText } from './api.js'
import { Client, type ConnectionOptions, isUnanswered } from './client.js'

/** The versions that the tests have passed on. Any other gets a trial before the first write. */
export const TESTED_KERNELS: readonly string[] = Object.freeze(['3.7.3'])
const PAGE_ROWS = 5000
/** Snapshots are named by the second, so two in one second would overwrite each other. */
const SNAPSHOT_INTERVAL_MS = 1000

export interface KernelOptions extends ConnectionOptions {
  /** A notebook's id, or its name if no other has it. */
  notebook: string
  onWarning?: (warning: Warning) => void
}

export interface NotebookInfo {
  id: string
  name: string
  closed: boolean
  encrypted: boolean
}

/** A row of the kernel's table `refs`: `block_id`, in the notebook `box`, refers to `def_block_id`. */
export type Reference = Record<'block_id' | 'def_block_id' | 'box', string>

export interface NewDocument {
  notebook: string
  /** The ids of the documents above it, from the top of the notebook down. */
  above: readonly string[]
  id: string
  title: string
  markdown: string
}

/** Reads a write back. Returns a falsy value if it is not there. */
type ReadBack<Result> = () => Promise<Result | false | undefined>

async function readNotebooks(client: Client): Promise<NotebookInfo[]> {
  const listed = (await client.call('notebook/lsNotebooks', {}))?.notebooks
  if (listed === null) return []
  if (!Array.isArray(listed) || !listed.every((notebook) => isBlockId(notebook?.id)))
    throw client.notSiyuan('it gave no list of notebooks')
  return listed.map(({ id, name, closed, encrypted }) => ({
    id,
    name: String(name),
    closed: closed === true,
    encrypted: encrypted === true,
  }))
}

/** Every notebook of the workspace, in SiYuan's order. */
export async function listNotebooks(options: ConnectionOptions = {}): Promise<NotebookInfo[]> {
  const client = new Client(options)
  client.allowLogin()
  return readNotebooks(client).finally(() => client.close())
}

export function describe(...notebooks: NotebookInfo[]): string {
  return notebooks.map(({ id, name }) => `${JSON.stringify(name)} (${id})`).join(', ')
}

function badConfig(message: string): MootError {
  return new MootError('BAD_CONFIG', message)
}

/** Returns the notebook with this id, or the only one with this name. Throws if it cannot be used. */
function pickNotebook(all: readonly NotebookInfo[], wanted: string): NotebookInfo {
  const byId = all.filter(({ id }) => id === wanted)
  const found = byId.length > 0 ? byId : all.filter(({ name }) => name.normalize() === wanted.normalize())
  const [notebook] = found
  const advice = `Set the KB's "notebook" to`
  if (!notebook) {
    const next =
      all.length > 0 ? `${advice} one of ${describe(...all.slice(0, 12))}.` : 'Create it in SiYuan.'
    throw badConfig(`SiYuan has no notebook ${JSON.stringify(wanted)}. ${next}`)
  }
  if (found.length > 1)
    throw badConfig(`Several notebooks have that name: ${describe(...found)}. ${advice} an id.`)
  if (notebook.encrypted)
    throw badConfig(
      `The notebook ${describe(notebook)} is encrypted, which Mootbook cannot use. ${advice} another.`,
    )
  if (notebook.closed) throw badConfig(`The notebook ${describe(notebook)} is closed. Open it in SiYuan.`)
  return notebook
}

export function unverified(what: string, cause?: unknown, details?: Record<string, unknown>): MootError {
  const why = cause ? messageOf(cause) : 'SiYuan reported success, but reading back does not show it.'
  const message = `Could not confirm ${what}. ${why} Look before you repeat the change.`
  return new MootError('UNVERIFIED', message, { details, cause })
}

export function hasCode(error: unknown, code: MootError['code']): error is MootError {
  return error instanceof MootError && error.code === code
}

export class Kernel extends Client {
  private readonly notebookName: string
  private readonly onWarning: KernelOptions['onWarning']
  private readonly warned = new Set<string>()
  /** When this store last took a snapshot of each document. */
  private readonly snapshots = new Map<string, number>()
  private createsByParent: boolean | undefined

  constructor(options: KernelOptions) {
    super(options)
    if (typeof options.notebook !== 'string' || options.notebook.trim() === '')
      throw badConfig('A SiYuan KB needs a "notebook": its id, or its name.')
    this.notebookName = options.notebook.trim()
    this.onWarning = options.onWarning
  }

  /** Passes each message on once. */
  warn(warning: Warning): void {
    if (this.warned.has(warning.message)) return
    this.warned.add(warning.message)
    this.onWarning?.(warning)
  }

  /** Call this before each read, because a closed notebook would read as an empty one. */
  async findNotebook(): Promise<NotebookInfo> {
    return pickNotebook(await readNotebooks(this), this.notebookName)
  }

  /** Says whether the running version may be written to: true, the step of its trial that failed, or not yet known. */
  async readVerdict(): Promise<{ version: string; verdict: true | string | undefined }> {
    const given = await this.call('system/version', {})
    if (typeof given !== 'string' || !/^\d/.test(given)) throw this.notSiyuan('it gave no version')
    const version = this.sanitize(given)
    return { version, verdict: TESTED_KERNELS.includes(version) || this.memo.read().trials?.[version] }
  }

  /** Waits until queued writes are done and SQL can see them. It makes the kernel sleep for 50 ms. */
  async flush(): Promise<void> {
    await this.call('sqlite/flushTransaction', {})
  }

  /** Pages, because the kernel silently cuts a result at 64 rows. `stmt` must end in an `ORDER BY` with no ties. */
  async selectAll<Row>(stmt: string): Promise<Row[]> {
    for (let rows: Row[] = []; ; ) {
      const paged = `${stmt} LIMIT ${PAGE_ROWS} OFFSET ${rows.length}`
      const page = (await this.call('query/sql', { stmt: paged, mode: 'readonly' })) ?? []
      if (!Array.isArray(page)) throw this.notSiyuan('its SQL result is not a list')
      rows = rows.concat(page as Row[])
      if (page.length < PAGE_ROWS) return rows
    }
  }

  /** Finds the references to any block of these documents, from the whole workspace. */
  async findReferences(documents: readonly string[]): Promise<Reference[]> {
    await this.flush()
    return this.selectAll(
      `SELECT DISTINCT block_id, def_block_id, box FROM refs WHERE def_block_root_id IN ${sqlList(documents)} ORDER BY def_block_id, block_id`,
    )
  }

  /** Finds the blocks of a document, at any depth, whose type the store does not know. */
  async findUnknownBlocks(document: string): Promise<string[]> {
    const rows = await this.selectAll<{ id: string }>(
      `SELECT DISTINCT id FROM blocks WHERE root_id = ${sqlText(document)} AND type NOT IN ${sqlList(KNOWN_TYPES)} ORDER BY id`,
    )
    return rows.map(({ id }) => id)
  }

  /** Goes by ids alone, since a title may hold a slash and several documents may share one. */
  async createDocument({ notebook, above, id, title, markdown }: NewDocument): Promise<void> {
    this.createsByParent ??=
      (await this.call('notebook/getNotebookConf', { notebook }))?.documentCapabilities?.structuredPaths ===
      true
    const request: Request = this.createsByParent
      ? [
          'filetree/createDocByParent',
          { notebook, parentID: above.at(-1) ?? null, id, title: { format: 'plain', text: title }, markdown },
        ]
      : ['filetree/createDoc', { notebook, path: `/${[...above, id].join('/')}.sy`, title, md: markdown }]
    await this.send([request])
  }

  async readKramdown(id: string): Promise<string> {
    return (await this.call('block/getBlockKramdown', { id }))?.kramdown ?? ''
  }

  /** Lists the documents under a path of ids, from the files and not from the index. */
  async listSubdocuments(notebook: string, path: string): Promise<DocumentNode[]> {
    // A document with none under it has no folder, which the kernel reports as a failure.
    return (await this.tryCall('filetree/listDocTree', { notebook, path })).data?.tree ?? []
  }

  /** Saves a document in SiYuan's history, which an update or a delete does not. False if the kernel cannot. */
  async snapshot(id: string): Promise<boolean> {
    await this.waitForSnapshotSlot(id)
    try {
      return (await this.tryCall('history/createDocHistory', { id })).code === 0
    } catch (error) {
      if (error instanceof MootError && error.message.includes('HTTP 404')) return false
      throw error
    } finally {
      this.snapshots.set(id, performance.now())
    }
  }

  /** Waits until a new snapshot of the document cannot overwrite our last one. */
  async waitForSnapshotSlot(id: string): Promise<void> {
    for (const [other, at] of this.snapshots)
      if (performance.now() - at >= SNAPSHOT_INTERVAL_MS) this.snapshots.delete(other)
    const last = this.snapshots.get(id)
    if (last !== undefined) await sleep(last + SNAPSHOT_INTERVAL_MS - performance.now())
  }

  async send(requests: readonly Request[]): Promise<void> {
    for (const [endpoint, body] of requests) await this.call(endpoint, body)
  }

  /**
   * Sends a write once and reads it back, whether an answer came or not: the kernel reports success for writes
   * that it drops. Throws `UNVERIFIED` unless it is there. `what` names it in that message, as in "the new text".
   */
  async write<Result>(
    what: string,
    request: Request | (() => Promise<void>),
    readBack: ReadBack<Result>,
  ): Promise<Result> {
    let cause: unknown
    try {
      await (typeof request === 'function' ? request() : this.send([request]))
    } catch (error) {
      if (!isUnanswered(error)) throw error
      cause = error
    }
    try {
      await this.flush()
      const result = await readBack()
      if (result) return result
    } catch (error) {
      cause = error
    }
    throw unverified(what, cause)
  }
}

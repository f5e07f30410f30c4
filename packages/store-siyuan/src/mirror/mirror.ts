// Keeps a notebook in memory. One query tells whether it has changed, and only changed documents are read
// again. So a read costs the same few requests whatever it finds, and search follows core's rules.
import { newerFormatError, newerFormatWarning } from '@mootbook/core'
import { createQueue } from '@mootbook/core/driver'
import { STATUS_ATTRIBUTE, STORE_PREFIX } from '../format/attributes.js'
import { sqlList, sqlText } from '../kernel/api.js'
import type { Kernel } from '../kernel/kernel.js'
import { Catalog } from './catalog.js'
import { type BlockRow, type Doc, parseDoc, sortBlocks } from './doc.js'

const BATCH_DOCUMENTS = 2000
const BATCH_CHARACTERS = 8_000_000
/** A store that has put single notes in order this often is taken to stay open, and orders all the rest. */
const MAX_PARTIAL_SORTS = 8
/** The kernel unindexes a removed document in the background. Each poll takes it at least 50 ms. */
const MAX_UNINDEX_POLLS = 100

interface Version {
  id: string
  version: string
  /** Characters of text and attributes. */
  size: number
}

type PackedRow = [number, string, string, string, string, string, string, string | null, string | null]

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

/** Groups documents so that no reply is too large. */
function inBatches<Item>(items: readonly Item[], measure: (item: Item) => number): Item[][] {
  const batches: Item[][] = []
  let size = 0
  for (const item of items) {
    const batch = batches.at(-1)
    size += measure(item)
    if (batch && batch.length < BATCH_DOCUMENTS && size <= BATCH_CHARACTERS) batch.push(item)
    else {
      batches.push([item])
      size = measure(item)
    }
  }
  return batches
}

function hasRepeatedBlock(rows: readonly BlockRow[]): boolean {
  return new Set(rows.map(({ id }) => id)).size < rows.length
}

function hasSeveralTexts(rows: readonly BlockRow[]): boolean {
  const texts = rows.filter(
    ({ type, markdown, ial }) => type !== 'd' && markdown && !ial.includes(STATUS_ATTRIBUTE),
  )
  return texts.length > 1
}

export class Mirror {
  readonly catalog: Catalog = new Catalog()
  /** The notebook's id. Known after the first `refresh`. */
  notebook = ''
  /** The version of each document as last read. An empty one has the document read again. */
  private readonly versions = new Map<string, string>()
  private fingerprint: string | undefined
  private partialSorts = 0

  /** Catches up with the kernel's index, which is up to 3 s behind what was typed in SiYuan. */
  readonly refresh: () => Promise<void> = coalesce(() => this.update())
  /** Catches up with all that the kernel has been given. */
  readonly flushAndRefresh: () => Promise<void> = coalesce(() => this.kernel.flush().then(this.refresh))

  constructor(readonly kernel: Kernel) {}

  /** Has these documents, or all, read again at the next `refresh`. */
  invalidate(ids: Iterable<string> = this.versions.keys()): void {
    for (const id of ids) if (this.versions.has(id)) this.versions.set(id, '')
    this.fingerprint = undefined
  }

  /** Asks the kernel, because a deleted document lingers in the index. One that is gone is forgotten. */
  async exists(id: string): Promise<boolean> {
    const exists = await this.kernel.call('block/checkBlockExist', { id })
    if (typeof exists !== 'boolean') throw this.kernel.notSiyuan('it did not say whether a block exists')
    if (!exists) this.catalog.put(id)
    return exists
  }

  /** Rejects if the kernel's version is untested, or a later release has written to the notebook. */
  async checkWritable(): Promise<void> {
    const newer = this.catalog.newerFormat()
    if (newer) throw newerFormatError(newer)
    await this.kernel.checkWritable()
  }

  /** The index may ignore a document or not have reached it yet, so the files are asked too. */
  async hasSubdocuments(id: string): Promise<boolean> {
    const { kernel, notebook } = this
    await kernel.flush()
    const [row] = await this.select<{ found: number }>(
      `SELECT count(*) AS found FROM blocks
     WHERE box = ${sqlText(notebook)} AND type = 'd' AND instr(path, ${sqlText(`/${id}/`)}) > 0 LIMIT 1`,
    )
    // A notebook can itself be a document, with all the others under it.
    if (id === notebook || row?.found !== 0) return true
    // Asked first, because getBlockInfo meets an unknown id by searching the whole workspace.
    if (!(await this.exists(id))) return false
    const { data: info } = await kernel.tryCall('block/getBlockInfo', { id })
    if (!info?.path) return this.exists(id)
    return (await kernel.listSubdocuments(notebook, info.path.replace(/\.sy$/, ''))).length > 0
  }

  /** Deletes a document and all under it. Given any other block's id, the kernel would delete its document. */
  async deleteDocument(id: string): Promise<void> {
    const isGone = async (): Promise<boolean> => !(await this.exists(id))
    await this.kernel.write(`the removal of document ${id}`, ['filetree/removeDocByID', { id }], isGone)
    // Other stores would read it for as long as the index lists it.
    for (let poll = 0; poll < MAX_UNINDEX_POLLS && this.versions.has(id); poll++) await this.flushAndRefresh()
    await this.exists(id)
  }

  /**
   * Puts the blocks of these notes in order; call it before using their text. Returns false if they were already.
   * For that the kernel must load each document from disk, so a note waits until its order matters.
   */
  async sortNotes(keys: readonly string[]): Promise<boolean> {
    const docs = keys.flatMap((key) => this.catalog.docs.get(key) ?? []).filter(({ ordered }) => !ordered)
    if (docs.length === 0) return false
    await this.sortDocs(++this.partialSorts > MAX_PARTIAL_SORTS ? this.catalog.unordered() : docs)
    return true
  }

  async sortDocs(docs: readonly Doc[] = this.catalog.unordered()): Promise<void> {
    const measure = ({ blocks }: Doc): number =>
      blocks.reduce((size, { markdown }) => size + markdown.length, 0)
    for (const batch of inBatches(docs, measure)) {
      const kramdowns = await this.readKramdowns(batch.map(({ id }) => id))
      for (const doc of batch) {
        // Another call may have read a newer version meanwhile.
        if (this.catalog.docs.get(doc.id) !== doc) continue
        const kramdown = kramdowns[doc.id]
        this.catalog.put(doc.id, kramdown ? sortBlocks(doc, kramdown) : undefined)
      }
    }
  }

  private async update(): Promise<void> {
    const { kernel, catalog, notebook: known } = this
    const [{ id }, early] = await Promise.all([kernel.findNotebook(), known && this.readFingerprint()])
    this.notebook = id
    const fingerprint = id === known ? early : await this.readFingerprint()
    if (fingerprint === this.fingerprint) return

    const versions = await this.readVersions()
    const changed = versions.filter((each) => this.versions.get(each.id) !== each.version)
    const commits: (() => void)[] = []
    for (const batch of inBatches(changed, ({ size }) => size))
      commits.push(await this.load(batch, batch.length === versions.length))
    // All batches take effect at once, so that a call under way never sees half of a change.
    for (const commit of commits) commit()
    const present = new Set(versions.map((each) => each.id))
    for (const gone of this.versions.keys()) {
      if (present.has(gone)) continue
      this.versions.delete(gone)
      catalog.put(gone)
    }
    const newer = catalog.newerFormat()
    if (newer) kernel.warn(newerFormatWarning(newer))
    // The lifecycle compares the texts of all but the notes that Mootbook has never touched.
    const isTouched = (doc: Doc): boolean =>
      Boolean(doc.key ?? doc.role ?? doc.stamp) || doc.events.length > 0 || catalog.events(doc.id).length > 0
    await this.sortDocs(catalog.unordered().filter(isTouched))
    this.fingerprint = [...this.versions.values()].includes('') ? undefined : fingerprint
  }

  /** Reads documents, and returns a function that puts them in the catalog. */
  private async load(batch: readonly Version[], isWholeNotebook: boolean): Promise<() => void> {
    const rows = new Map(batch.map(({ id }): [string, BlockRow[]] => [id, []]))
    for (const row of await this.readRows(isWholeNotebook ? undefined : [...rows.keys()]))
      rows.get(row.rootId)?.push(row)
    // The first read leaves the order of blocks for later. A later one cannot, since a write may rest on it.
    const isFirstRead = this.versions.size === 0
    const needsKramdown = (own: BlockRow[]): boolean =>
      hasRepeatedBlock(own) || (!isFirstRead && hasSeveralTexts(own))
    const asked = new Set([...rows].filter(([, own]) => needsKramdown(own)).map(([id]) => id))
    const kramdowns = asked.size > 0 ? await this.readKramdowns([...asked]) : {}
    const warn = this.kernel.warn.bind(this.kernel)
    return () => {
      for (const { id, version } of batch) {
        const isDeleted = asked.has(id) && !kramdowns[id]
        this.catalog.put(id, isDeleted ? undefined : parseDoc(rows.get(id) ?? [], kramdowns[id], warn))
        this.versions.set(id, version)
      }
    }
  }

  /** By id. A document that has been deleted is left out. */
  private async readKramdowns(ids: string[]): Promise<Record<string, string>> {
    const kramdowns = await this.kernel.call('block/getBlockKramdowns', { ids })
    if (kramdowns === null) throw this.kernel.notSiyuan('it gave no documents')
    return kramdowns
  }

  /** Changes whenever a block of the notebook does. A rename leaves the hashes alone, so it is added in. */
  private async readFingerprint(): Promise<string> {
    const rows = await this.select(
      `SELECT group_concat(hash, '') AS hashes,
       total(CASE WHEN type = 'd' THEN length(hpath) + CAST(substr(updated, 5) AS INTEGER) END) AS names
     FROM blocks WHERE box = ${sqlText(this.notebook)} LIMIT 1`,
    )
    return JSON.stringify(rows)
  }

  private readVersions(): Promise<Version[]> {
    return this.select(
      `SELECT root_id AS id,
       group_concat(CASE WHEN type = 'd' THEN hash || updated || hpath ELSE hash END, '') AS version,
       total(length(markdown) + length(ial)) AS size
     FROM blocks WHERE box = ${sqlText(this.notebook)} GROUP BY root_id LIMIT 1000000000`,
    )
  }

  /** Reads documents, their top-level blocks and the store's blocks. Rows are slow to send, so they come as one value. */
  private async readRows(documents?: readonly string[]): Promise<BlockRow[]> {
    const [result] = await this.select<{ packed: unknown }>(
      `SELECT json_group_array(json_array(b.rowid, b.id, b.root_id, b.parent_id, b.type, b.markdown,
       CASE WHEN b.ial = '{: id="' || b.id || '" updated="' || b.updated || '"}' THEN '' ELSE b.ial END,
       CASE WHEN b.type = 'd' THEN b.path END, CASE WHEN b.type = 'd' THEN b.hpath END)) AS packed
     FROM blocks b WHERE b.box = ${sqlText(this.notebook)} ${documents ? `AND b.root_id IN ${sqlList(documents)}` : ''}
       AND (b.type = 'd' OR b.parent_id = b.root_id OR instr(b.ial, ${sqlText(STORE_PREFIX)}) > 0
         OR EXISTS (SELECT 1 FROM blocks h WHERE h.id = b.parent_id AND h.type = 'h'))
     LIMIT 1`,
    )
    if (typeof result?.packed !== 'string') throw this.kernel.notSiyuan('its SQL gave no blocks')
    return (JSON.parse(result.packed) as PackedRow[])
      .sort((a, b) => a[0] - b[0])
      .map(([, id, rootId, parentId, type, markdown, ial, path, hpath]) => {
        return { id, rootId, parentId, type, markdown, ial, path, hpath }
      })
  }

  /** Takes one request, so that it sees one state of the index. Without a `LIMIT`, the kernel cuts at 64 rows. */
  private async select<Row>(stmt: string): Promise<Row[]> {
    const rows = await this.kernel.call('query/sql', { stmt, mode: 'readonly' })
    // For these statements the kernel gives a list even of no rows. Null must not pass for an empty notebook.
    if (!Array.isArray(rows)) throw this.kernel.notSiyuan('its SQL gave no result')
    return rows as Row[]
  }
}

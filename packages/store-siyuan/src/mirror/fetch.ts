// The requests by which the mirror learns what has changed in a notebook, and reads those documents.
import { createHash } from 'node:crypto'
import { digest } from '@mootbook/core'
import { groupBy } from '@mootbook/core/driver'
import { STATUS_ATTRIBUTE, STORE_PREFIX } from '../format/attributes.js'
import { type DocumentNode, isBlockId, sqlList, sqlText } from '../kernel/api.js'
import type { Kernel } from '../kernel/kernel.js'
import { type BlockRow, parseDoc } from './doc.js'
import type { Fetched } from './tables.js'

const BATCH_DOCUMENTS = 500
const BATCH_BYTES = 8_000_000
/** Up to this many documents are read at once, without asking how large they are. */
const FEW_DOCUMENTS = 50
/** Progress is counted as the log's is, in bytes: a hook decides by it whether to wait. A document takes about as long. */
const BYTES_PER_DOCUMENT = 4096

/** A notebook's documents as SiYuan's index has them. */
export interface Listing {
  notebook: string
  /** See `readFingerprint`. */
  fingerprint: string
  /** The kernel's clock, in the form of a block's `updated`. */
  now: string
  /** By the document's id. */
  versions: ReadonlyMap<string, string>
}

export interface Batch {
  ids: string[]
  bytes: number
}

type PackedRow = [number, string, string, string, string, string, string]

/** Rows are slow to send, so a statement packs its result into one, in text columns. It sees one state of the index. */
async function selectRow<Column extends string>(
  kernel: Kernel,
  stmt: string,
  ...columns: Column[]
): Promise<Record<Column, string>> {
  const row = (await kernel.call('query/sql', { stmt: `${stmt} LIMIT 1`, mode: 'readonly' }))?.[0]
  // No rows, or null, must not pass for an empty notebook.
  if (columns.some((name) => typeof row?.[name] !== 'string'))
    throw kernel.notSiyuan('its SQL gave no result')
  return row as Record<Column, string>
}

/** Only a document has no parent, and the kernel has an index of those. */
function fromDocs(notebook: string): string {
  return `FROM blocks d WHERE d.parent_id = '' AND d.type = 'd' AND d.box = ${sqlText(notebook)}`
}

/**
 * The hashes of the whole workspace come straight from an index, several times faster than one notebook's would.
 * Renaming a document, or moving it to another notebook, leaves them alone.
 */
const FINGERPRINT: string = `ifnull((SELECT group_concat(hash, '') FROM blocks), '') AS hashes,
  total(d.rowid) || ' ' || total(substr(d.updated, 5)) || ifnull(group_concat(d.content, ','), '') AS titles`

function toFingerprint(notebook: string, { hashes, titles }: Record<'hashes' | 'titles', string>): string {
  return createHash('sha256').update(notebook).update(hashes).update(titles).digest('hex')
}

/** Changes whenever the version of a document does. Every read asks for it, so it touches none of the notes' text. */
export async function readFingerprint(kernel: Kernel, notebook: string): Promise<string> {
  return toFingerprint(
    notebook,
    await selectRow(kernel, `SELECT ${FINGERPRINT} ${fromDocs(notebook)}`, 'hashes', 'titles'),
  )
}

/** A document's version is made of its title and the hashes of all its blocks, so no clock can hide an edit. */
export async function listDocs(kernel: Kernel, notebook: string): Promise<Listing> {
  const stmt = `SELECT ${FINGERPRINT}, strftime('%Y%m%d%H%M%S', 'now', 'localtime') AS now,
      json_group_array(d.id || d.updated || d.content ||
        (SELECT group_concat(b.hash, '') FROM blocks b WHERE b.root_id = d.id)) AS docs
    ${fromDocs(notebook)}`
  const row = await selectRow(kernel, stmt, 'hashes', 'titles', 'now', 'docs')
  const lines: string[] = JSON.parse(row.docs)
  // All ids are equally long.
  const versions = new Map(lines.map((line) => [line.slice(0, notebook.length), digest(line)]))
  return { notebook, fingerprint: toFingerprint(notebook, row), now: row.now, versions }
}

/** Whether the notebook's files hold any of these documents, whatever its index says. */
export async function isAnyInFiles(kernel: Kernel, notebook: string, ids: Set<string>): Promise<boolean> {
  // The kernel lists the tree under a document, but not that of a whole notebook.
  const top = (await kernel.tryCall('file/readDir', { path: `/data/${notebook}` })).data ?? []
  if (top.some(({ name }) => name.endsWith('.sy') && ids.has(name.replace('.sy', '')))) return true
  const holdsAny = (nodes: DocumentNode[] = []): boolean =>
    nodes.some(({ id, children }) => ids.has(id) || holdsAny(children))
  for (const { name } of top)
    if (isBlockId(name) && holdsAny(await kernel.listSubdocuments(notebook, `/${name}`))) return true
  return false
}

/** Groups documents so that no reply is too large. */
export async function planBatches(kernel: Kernel, notebook: string, ids: string[]): Promise<Batch[]> {
  if (ids.length <= FEW_DOCUMENTS)
    return ids.length > 0 ? [{ ids, bytes: ids.length * BYTES_PER_DOCUMENT }] : []
  const { packed } = await selectRow(
    kernel,
    `SELECT json_group_object(root_id, size) AS packed FROM (
       SELECT root_id, sum(length(markdown) + length(ial)) AS size FROM blocks
       WHERE box = ${sqlText(notebook)} GROUP BY root_id)`,
    'packed',
  )
  const sizes: Record<string, number> = JSON.parse(packed)
  const batches: Batch[] = []
  for (const id of ids) {
    const bytes = BYTES_PER_DOCUMENT + (sizes[id] ?? 0)
    const last = batches.at(-1)
    if (last && last.ids.length < BATCH_DOCUMENTS && last.bytes + bytes <= BATCH_BYTES) {
      last.ids.push(id)
      last.bytes += bytes
    } else batches.push({ ids: [id], bytes })
  }
  return batches
}

/** Reads documents, their top-level blocks and the store's blocks. */
async function readRows(kernel: Kernel, notebook: string, ids: readonly string[]): Promise<BlockRow[]> {
  const { packed } = await selectRow(
    kernel,
    `SELECT json_group_array(json_array(b.rowid, b.id, b.root_id, b.parent_id, b.type, b.markdown,
       CASE WHEN b.ial = '{: id="' || b.id || '" updated="' || b.updated || '"}' THEN '' ELSE b.ial END)) AS packed
     FROM blocks b WHERE b.box = ${sqlText(notebook)} AND b.root_id IN ${sqlList(ids)}
       AND (b.type = 'd' OR b.parent_id = b.root_id OR instr(b.ial, ${sqlText(STORE_PREFIX)}) > 0
         OR EXISTS (SELECT 1 FROM blocks h WHERE h.id = b.parent_id AND h.type = 'h'))`,
    'packed',
  )
  return (JSON.parse(packed) as PackedRow[])
    .sort((a, b) => a[0] - b[0])
    .map(([, id, rootId, parentId, type, markdown, ial]) => ({ id, rootId, parentId, type, markdown, ial }))
}

/** Whether a document's rows leave its order or its text in doubt. */
function needsKramdown(rows: readonly BlockRow[]): boolean {
  const texts = rows.filter(
    ({ type, markdown, ial }) => type !== 'd' && markdown && !ial.includes(STATUS_ATTRIBUTE),
  )
  return texts.length > 1 || new Set(rows.map(({ id }) => id)).size < rows.length
}

/** Reads these documents, by id with their listed versions. `mayBeDeleted` says which to look for in the files too. */
export async function fetchDocs(
  kernel: Kernel,
  { notebook, now }: Listing,
  versions: ReadonlyMap<string, string>,
  mayBeDeleted: (id: string) => boolean,
): Promise<Fetched[]> {
  const ids = [...versions.keys()]
  const rows = groupBy(await readRows(kernel, notebook, ids), ({ rootId }) => [rootId])
  const asked = new Set(ids.filter((id) => mayBeDeleted(id) || needsKramdown(rows.get(id) ?? [])))
  const kramdowns = asked.size > 0 ? await kernel.call('block/getBlockKramdowns', { ids: [...asked] }) : {}
  if (kramdowns === null) throw kernel.notSiyuan('it gave no documents')
  return [...versions].map(([id, version]) => {
    const doc = asked.has(id) && !kramdowns[id] ? undefined : parseDoc(rows.get(id) ?? [], kramdowns[id])
    // Moving a block changes nothing in the index but times, so a move later in this second would not show there.
    const isInDoubt = !doc || (doc.blocks.length > 1 && doc.attributes.updated === now)
    return { id, version: isInDoubt ? '' : version, doc }
  })
}

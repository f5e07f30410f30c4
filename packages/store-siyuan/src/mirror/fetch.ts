// The requests by which the mirror learns what has changed in a notebook, and reads those documents.
import { digest } from '@mootbook/core'
import { groupBy } from '@mootbook/core/driver'
import { STATUS_ATTRIBUTE, STORE_PREFIX } from '../format/attributes.js'
import { sqlList, sqlText } from '../kernel/api.js'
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
  /** Changes whenever a version does. */
  fingerprint: string
  /** The kernel's clock, in the form of a block's `updated`. */
  now: string
  /** Returns each document's version, by id. */
  versions(): Map<string, string>
}

export interface Batch {
  ids: string[]
  bytes: number
}

type PackedRow = [number, string, string, string, string, string, string]

/** Rows are slow to send, so a statement packs them into the JSON value `packed`. It sees one state of the index. */
async function selectPacked(kernel: Kernel, stmt: string): Promise<{ packed: string; now: string }> {
  const rows = await kernel.call('query/sql', { stmt: `${stmt} LIMIT 1`, mode: 'readonly' })
  // No rows, or null, must not pass for an empty notebook.
  const { packed, now } = rows?.[0] ?? {}
  if (typeof packed !== 'string') throw kernel.notSiyuan('its SQL gave no result')
  return { packed, now: String(now) }
}

/**
 * A version is made of the hashes of all blocks, so no clock can hide an edit. A rename leaves those alone, so the
 * title is added. The statement reads only documents' rows and an index of hashes, and none of the notes' text.
 */
export async function listDocs(kernel: Kernel, notebook: string): Promise<Listing> {
  const { packed, now } = await selectPacked(
    kernel,
    `SELECT strftime('%Y%m%d%H%M%S', 'now', 'localtime') AS now, json_group_array(d.id || d.updated || d.content ||
       (SELECT group_concat(b.hash, '') FROM blocks b WHERE b.root_id = d.id)) AS packed
     FROM blocks d WHERE d.parent_id = '' AND d.type = 'd' AND d.box = ${sqlText(notebook)}`,
  )
  const split = (line: string): [string, string] => [line.slice(0, notebook.length), digest(line)]
  const versions = (): Map<string, string> => new Map((JSON.parse(packed) as string[]).map(split))
  return { notebook, fingerprint: notebook + digest(packed), now, versions }
}

/** Groups documents so that no reply is too large. */
export async function planBatches(kernel: Kernel, notebook: string, ids: string[]): Promise<Batch[]> {
  if (ids.length <= FEW_DOCUMENTS)
    return ids.length > 0 ? [{ ids, bytes: ids.length * BYTES_PER_DOCUMENT }] : []
  const { packed } = await selectPacked(
    kernel,
    `SELECT json_group_object(root_id, size) AS packed FROM (
       SELECT root_id, sum(length(markdown) + length(ial)) AS size FROM blocks
       WHERE box = ${sqlText(notebook)} GROUP BY root_id)`,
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
  const { packed } = await selectPacked(
    kernel,
    `SELECT json_group_array(json_array(b.rowid, b.id, b.root_id, b.parent_id, b.type, b.markdown,
       CASE WHEN b.ial = '{: id="' || b.id || '" updated="' || b.updated || '"}' THEN '' ELSE b.ial END)) AS packed
     FROM blocks b WHERE b.box = ${sqlText(notebook)} AND b.root_id IN ${sqlList(ids)}
       AND (b.type = 'd' OR b.parent_id = b.root_id OR instr(b.ial, ${sqlText(STORE_PREFIX)}) > 0
         OR EXISTS (SELECT 1 FROM blocks h WHERE h.id = b.parent_id AND h.type = 'h'))`,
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

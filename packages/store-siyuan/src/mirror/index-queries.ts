import type { Client } from '../kernel/client.js'
import type { Row } from '../kernel/endpoints.js'
import { sqlList, sqlText } from '../kernel/select.js'
import { OUR_PREFIX } from '../ours.js'
import type { BlockRow } from './page.js'

/** Each query is one request, so that it sees one state of the index. Without a limit the kernel would set one. */
const EVERY_ROW = 'LIMIT 1000000000'

export interface Version {
  id: string
  version: string
  /** Characters of text and attributes. */
  size: number
}

type PackedRow = [number, string, string, string, string, string, string, string | null, string | null]

/** For these statements the kernel gives a list even of no rows. Nothing else may pass for an empty notebook. */
async function select<Result = Row>(client: Client, stmt: string): Promise<Result[]> {
  const rows = await client.call('query/sql', { stmt, mode: 'readonly' })
  if (!Array.isArray(rows)) throw client.notSiyuan('its SQL gave no result')
  return rows as Result[]
}

/** Changes whenever a block of the notebook does. A rename leaves the hashes alone, so it is added in. */
export async function fingerprintOf(client: Client, notebook: string): Promise<string> {
  const rows = await select(
    client,
    `SELECT group_concat(hash, '') AS hashes,
       total(CASE WHEN type = 'd' THEN length(hpath) + CAST(substr(updated, 5) AS INTEGER) END) AS names
     FROM blocks WHERE box = ${sqlText(notebook)} LIMIT 1`,
  )
  return JSON.stringify(rows)
}

export function versionsOf(client: Client, notebook: string): Promise<Version[]> {
  return select(
    client,
    `SELECT root_id AS id,
       group_concat(CASE WHEN type = 'd' THEN hash || updated || hpath ELSE hash END, '') AS version,
       total(length(markdown) + length(ial)) AS size
     FROM blocks WHERE box = ${sqlText(notebook)} GROUP BY root_id ${EVERY_ROW}`,
  )
}

/**
 * The documents, their top-level blocks and the blocks that are ours; without `documents`, of the whole
 * notebook. A heading is the parent of its section. The kernel is slow to send rows, so they come as one value.
 */
export async function rowsOf(
  client: Client,
  notebook: string,
  documents?: readonly string[],
): Promise<BlockRow[]> {
  const [result] = await select<{ packed: unknown }>(
    client,
    `SELECT json_group_array(json_array(b.rowid, b.id, b.root_id, b.parent_id, b.type, b.markdown,
       CASE WHEN b.ial = '{: id="' || b.id || '" updated="' || b.updated || '"}' THEN '' ELSE b.ial END,
       CASE WHEN b.type = 'd' THEN b.path END, CASE WHEN b.type = 'd' THEN b.hpath END)) AS packed
     FROM blocks b WHERE b.box = ${sqlText(notebook)} ${documents ? `AND b.root_id IN ${sqlList(documents)}` : ''}
       AND (b.type = 'd' OR b.parent_id = b.root_id OR instr(b.ial, ${sqlText(OUR_PREFIX)}) > 0
         OR EXISTS (SELECT 1 FROM blocks h WHERE h.id = b.parent_id AND h.type = 'h'))
     LIMIT 1`,
  )
  if (typeof result?.packed !== 'string') throw client.notSiyuan('its SQL gave no blocks')
  return (JSON.parse(result.packed) as PackedRow[])
    .sort((a, b) => a[0] - b[0])
    .map(([, id, root_id, parent_id, type, markdown, ial, path, hpath]) => ({
      id,
      root_id,
      parent_id,
      type,
      markdown,
      ial,
      path,
      hpath,
    }))
}

export async function hasSubDocuments(client: Client, notebook: string, document: string): Promise<boolean> {
  const [row] = await select(
    client,
    `SELECT count(*) AS found FROM blocks
     WHERE box = ${sqlText(notebook)} AND type = 'd' AND instr(path, ${sqlText(`/${document}/`)}) > 0 LIMIT 1`,
  )
  // A notebook can itself be a document, with all the others under it.
  return document === notebook || row?.found !== 0
}

import type { Driver, Status } from '@mootbook/core'
import type { Database } from './database/database.js'
import { IN_KB, type Kb } from './kb.js'
import { labelsIn } from './projection.js'
import { fromSortable, PAST_THE_END, toSortable } from './sortable.js'

/** Up to this many entries with the labels are sorted. More are met soon enough in the order of time. */
const FEW = 5000
const NEWEST = 'ORDER BY created_at DESC, key DESC LIMIT $5'
const FOLLOWS = '(created_at, key) < ($3, $4)'

function newestOfEachStatus(condition: string): string {
  return `SELECT found.* FROM unnest($2::text[]) AS asked (status), LATERAL (
    SELECT key, created_at FROM mootbook.entries
    WHERE kb = $1 AND status = asked.status AND ${FOLLOWS} ${condition} ${NEWEST}) AS found`
}

/** The planner cannot tell a rare label from a common one, so the statement finds out. */
const LABELLED: string = `
  WITH few AS MATERIALIZED (
    SELECT key, created_at, status FROM mootbook.entries WHERE label_digests @> $6::text[] AND ${IN_KB} LIMIT ${FEW})
  SELECT key, created_at FROM few WHERE (SELECT count(*) FROM few) < ${FEW} AND status = ANY ($2) AND ${FOLLOWS}
  UNION ALL ${newestOfEachStatus("AND label_digests || '{}' @> $6::text[]")} WHERE (SELECT count(*) FROM few) = ${FEW}`

export async function list(
  database: Database,
  kb: Kb,
  { statuses, labels, after, limit }: Parameters<Driver['list']>[0],
): Promise<string[]> {
  const place = after ? [after.createdAt, after.key].map(toSortable) : [PAST_THE_END, '']
  const values = [kb.name, [...new Set(statuses)], ...place, limit]
  const [rows] = await database.read<[{ key: string }]>(
    labels.length > 0
      ? { text: `${LABELLED} ${NEWEST}`, values: [...values, labelsIn(kb, labels)] }
      : { text: `${newestOfEachStatus('')} ${NEWEST}`, values },
  )
  return rows.map(({ key }) => fromSortable(key))
}

export async function keysStartingWith(
  database: Database,
  kb: Kb,
  prefixes: readonly string[],
  limit: number,
): Promise<string[]> {
  const [rows] = await database.read<[{ key: string }]>({
    text: `SELECT key FROM unnest($2::text[]) AS start, LATERAL (
      SELECT key FROM mootbook.entries WHERE key >= start AND key < start || $3 AND ${IN_KB} ORDER BY key LIMIT $4) AS found`,
    values: [kb.name, prefixes.map(toSortable), PAST_THE_END, limit],
  })
  return rows.map(({ key }) => fromSortable(key))
}

export async function countLabels(
  database: Database,
  kb: Kb,
  prefix: string,
  statuses: readonly Status[],
): Promise<{ value: string; count: number }[]> {
  const [rows] = await database.read<[{ label: string; count: number }]>({
    text: `SELECT label, sum(entries)::int AS count FROM mootbook.labels
      WHERE kb = $1 AND label >= $2 AND label < $3 AND status = ANY ($4) GROUP BY label`,
    values: [kb.name, toSortable(prefix), toSortable(prefix) + PAST_THE_END, statuses],
  })
  return rows.map(({ label, count }) => ({ value: fromSortable(label).slice(prefix.length), count }))
}

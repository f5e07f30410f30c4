// Reads the derived tables, and first derives again the rows that an earlier release wrote. The tables themselves are
// unchanged, so teammates on that release go on working, and may add such rows at any time.
import { fold, LoadPlanner, MootError } from '@mootbook/core'
import type { Transaction } from './database/connection.js'
import type { Database } from './database/database.js'
import { readHistories } from './events.js'
import { digestLabels, fromSortable, type Kb } from './kb.js'
import { CURRENT_ROW, readEntryRows, replaceEntryRows } from './projection.js'
import { lock } from './write.js'

/** Entries in one transaction. A call that is cut short keeps the batches that it finished. */
const BATCH = 500
const COUNT_OLD_ROWS = `SELECT (entries - (
    SELECT coalesce(sum(entries), 0) FROM mootbook.labels WHERE kb = $1 AND label = $2 AND status <> 'removed'))::int AS count
  FROM mootbook.kbs WHERE kb = $1`
const SELECT_OLD_ROWS = `SELECT key FROM mootbook.entries
  WHERE kb = $1 AND status <> 'removed' AND NOT label_digests @> $2::text[] ORDER BY created_at DESC`

export type CurrentTables = Pick<Database, 'read' | 'query'>

export function readCurrentTables(database: Database, kb: Kb): CurrentTables {
  let mayWrite = true

  async function catchUp(): Promise<void> {
    const rows = await database.query<{ key: string }>(
      SELECT_OLD_ROWS,
      kb.name,
      digestLabels(kb, [CURRENT_ROW]),
    )
    for (let start = 0; start < rows.length; start += BATCH) {
      const keys = rows.slice(start, start + BATCH).map(({ key }) => fromSortable(key))
      await database.writeSlowly(async (transaction) => {
        lock(transaction, kb)
        const events = await readHistories(transaction, kb, keys)
        const oldRows = readEntryRows(transaction, kb, keys.concat(LoadPlanner.keysIn({ events })))
        await replaceEntryRows(transaction, kb, oldRows, fold(events))
      })
    }
  }

  async function read<Row>(send: (transaction: Transaction) => Promise<Row[]>): Promise<Row[]> {
    let counted: Promise<{ count: number }[]> | undefined
    const rows = await database.read((transaction) => {
      // The count shares the read's round trip.
      if (mayWrite) counted = transaction.query(COUNT_OLD_ROWS, kb.name, CURRENT_ROW)
      return send(transaction)
    })
    // It has failed if the database has no tables yet.
    const [old] = (await counted?.catch(() => [])) ?? []
    if (!old || old.count <= 0) return rows
    try {
      await catchUp()
    } catch (error) {
      if (!(error instanceof MootError)) throw error
      mayWrite = error.code !== 'DENIED'
      kb.warn({
        code: 'STORAGE',
        message: `An earlier release indexed some entries of "${kb.name}", so their scopes, pins, versions and word forms may be missed. Any search by this release, as a role that may write, mends that. This one failed: ${error.message}`,
      })
    }
    return database.read(send)
  }

  return { read, query: (text, ...values) => read((transaction) => transaction.query(text, ...values)) }
}

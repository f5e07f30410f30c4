import { eraseFrom, keysOf, type MemoryEvent, readWholeLines, type Stored } from '@mootbook/core'
import type { Statement, Transaction } from './database/transaction.js'
import { IN_KB, type Kb } from './kb.js'
import { toSortable } from './sortable.js'

export interface EventRow {
  body: string
}

export const PAGE_SIZE = 2000

export function storedIn(rows: readonly EventRow[]): Stored {
  return { events: rows.map(({ body }) => JSON.parse(body)) }
}

export function eventsUnder(kb: Kb, keys: readonly string[]): Statement {
  return {
    text: `SELECT body FROM mootbook.events WHERE key = ANY ($2) AND ${IN_KB}
      UNION ALL SELECT body FROM mootbook.events WHERE second_key = ANY ($2) AND NOT key = ANY ($2) AND ${IN_KB}`,
    values: [kb.name, keys.map(toSortable)],
  }
}

/** Changes take turns, so no event can appear before one that has been read. */
export function eventsAfter(kb: Kb, seq: string): Statement {
  return {
    text: `SELECT seq, body FROM mootbook.events WHERE kb = $1 AND seq > $2 ORDER BY seq LIMIT ${PAGE_SIZE}`,
    values: [kb.name, seq],
  }
}

/** Waits for the KB's other writers. Statements sent after it see all that they stored. */
export function lock(transaction: Transaction, kb: Kb): void {
  transaction.send({
    text: 'INSERT INTO mootbook.kbs (kb) VALUES ($1) ON CONFLICT (kb) DO UPDATE SET entries = 0 WHERE false',
    values: [kb.name],
  })
}

/** The events of these entries, and of all that they replace or are replaced by. */
export async function linesOf(
  transaction: Transaction,
  kb: Kb,
  keys: readonly string[],
): Promise<MemoryEvent[]> {
  const read = async (next: readonly string[]): Promise<Stored> =>
    storedIn(await transaction.ask<EventRow>(eventsUnder(kb, next)))
  return (await readWholeLines(keys, read)).events
}

/** Those of the events that the KB does not hold, each once. */
export async function unknownAmong(
  transaction: Transaction,
  kb: Kb,
  events: readonly MemoryEvent[],
): Promise<MemoryEvent[]> {
  const byId = new Map(events.map((event) => [toSortable(event.id), event]))
  const known = await transaction.ask<{ id: string }>({
    text: `SELECT id FROM mootbook.events WHERE id = ANY ($2) AND ${IN_KB}`,
    values: [kb.name, [...byId.keys()]],
  })
  for (const { id } of known) byId.delete(id)
  return [...byId.values()]
}

export function erased(event: MemoryEvent, purged: ReadonlySet<string>): MemoryEvent {
  return keysOf(event).reduce((rest, key) => (purged.has(key) ? eraseFrom(rest, key) : rest), event)
}

export function insert(transaction: Transaction, kb: Kb, events: readonly MemoryEvent[]): void {
  const keys = events.map((event) => keysOf(event).map(toSortable))
  transaction.send({
    text: `INSERT INTO mootbook.events (kb, seq, id, type, key, second_key, body)
      SELECT $1::text, place + coalesce((SELECT seq FROM mootbook.events WHERE kb = $1 ORDER BY seq DESC LIMIT 1), 0),
        id, type, key, second_key, body
      FROM unnest($2::text[], $3::text[], $4::text[], $5::text[], string_to_array($6, chr(10)))
        WITH ORDINALITY AS given (id, type, key, second_key, body, place)`,
    values: [
      kb.name,
      events.map(({ id }) => toSortable(id)),
      events.map(({ type }) => toSortable(type)),
      keys.map(([key]) => key ?? null),
      keys.map(([, second]) => second ?? null),
      events.map((event) => JSON.stringify(event)).join('\n'),
    ],
  })
}

/** The one change that the table allows to a stored event, once the redaction is in it. */
export function erase(
  transaction: Transaction,
  kb: Kb,
  stored: readonly MemoryEvent[],
  purged: ReadonlySet<string>,
): void {
  const events = stored.filter((event) => keysOf(event).some((key) => purged.has(key)))
  if (events.length === 0) return
  transaction.send({
    text: `UPDATE mootbook.events SET body = given.body FROM unnest($2::text[], $3::text[]) AS given (id, body)
      WHERE events.id = ANY ($2) AND events.id = given.id AND ${IN_KB} AND events.body <> given.body`,
    values: [
      kb.name,
      events.map(({ id }) => toSortable(id)),
      events.map((event) => JSON.stringify(erased(event, purged))),
    ],
  })
}

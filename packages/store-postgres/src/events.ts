import {
  eraseFrom,
  eventFault,
  keysOf,
  type MemoryEvent,
  newerFormatError,
  newerVersionOf,
  readWholeLines,
  type Stored,
} from '@mootbook/core'
import type { Statement, Transaction } from './database/transaction.js'
import { IN_KB, type Kb } from './kb.js'
import { toSortable } from './sortable.js'

export interface EventRow {
  seq: string
  body: string
}

export const PAGE_SIZE = 2000

function parsed(body: string): unknown {
  try {
    return JSON.parse(body)
  } catch {
    return undefined
  }
}

/** A row that somebody put in by hand cannot be deleted, so it must not stop the KB from being read. */
export function storedIn(kb: Kb, rows: readonly EventRow[]): Stored {
  const events: MemoryEvent[] = []
  for (const { seq, body } of rows) {
    const value = parsed(body)
    const fault = eventFault(value)
    if (fault === undefined) {
      events.push(value as MemoryEvent)
      continue
    }
    const [place, version] = [`Row ${seq} of "${kb.name}" in mootbook.events`, newerVersionOf(value)]
    if (version !== undefined) throw newerFormatError({ place, version })
    kb.warn({ code: 'BAD_EVENT', message: `${place} was skipped: ${fault}.` })
  }
  return { events }
}

export function eventsUnder(kb: Kb, keys: readonly string[]): Statement {
  return {
    text: `SELECT seq, body FROM mootbook.events WHERE key = ANY ($2) AND ${IN_KB}
      UNION ALL SELECT seq, body FROM mootbook.events WHERE second_key = ANY ($2) AND NOT key = ANY ($2) AND ${IN_KB}`,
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
    storedIn(kb, await transaction.ask<EventRow>(eventsUnder(kb, next)))
  return (await readWholeLines(keys, read)).events
}

/** What the KB holds under the ids of these events. */
export async function namesakesOf(
  transaction: Transaction,
  kb: Kb,
  events: readonly MemoryEvent[],
): Promise<MemoryEvent[]> {
  const rows = await transaction.ask<EventRow>({
    text: `SELECT seq, body FROM mootbook.events WHERE id = ANY ($2) AND ${IN_KB}`,
    values: [kb.name, events.map(({ id }) => toSortable(id))],
  })
  return storedIn(kb, rows).events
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
      events.map((event) =>
        JSON.stringify(
          keysOf(event)
            .filter((key) => purged.has(key))
            .reduce((rest, key) => eraseFrom(rest, key), event),
        ),
      ),
    ],
  })
}

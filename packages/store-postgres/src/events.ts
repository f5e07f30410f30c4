// Reads the table of events, from which all other tables are derived.
import {
  eventFault,
  type MemoryEvent,
  newerFormatError,
  newerVersionOf,
  readWholeLines,
  type Stored,
} from '@mootbook/core'
import type { Revisions } from '@mootbook/core/driver'
import type { Queryable } from './database/connection.js'
import { fromSortable, IN_KB, type Kb, toSortable } from './kb.js'

const PAGE_SIZE = 2000

export interface EventRow {
  seq: string
  body: string
}

/** Skips a row that is no event: one that somebody put in by hand cannot be deleted, and must not block the KB. */
export function parseEvents(kb: Kb, rows: readonly EventRow[]): Stored {
  const events: MemoryEvent[] = []
  for (const { seq, body } of rows) {
    let value: unknown
    try {
      value = JSON.parse(body)
    } catch {}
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

export async function readEvents(database: Queryable, kb: Kb, keys: readonly string[]): Promise<Stored> {
  const text = `SELECT seq, body FROM mootbook.events WHERE key = ANY ($2) AND ${IN_KB}
    UNION ALL SELECT seq, body FROM mootbook.events WHERE second_key = ANY ($2) AND NOT key = ANY ($2) AND ${IN_KB}`
  return parseEvents(kb, await database.query(text, kb.name, keys.map(toSortable)))
}

/** Reads the events of these entries, and of all that they replace or are replaced by. */
export async function readHistories(
  database: Queryable,
  kb: Kb,
  keys: readonly string[],
): Promise<MemoryEvent[]> {
  return (await readWholeLines(keys, (next) => readEvents(database, kb, next))).events
}

export async function readEventsById(
  database: Queryable,
  kb: Kb,
  ids: readonly string[],
): Promise<MemoryEvent[]> {
  const text = `SELECT seq, body FROM mootbook.events WHERE id = ANY ($2) AND ${IN_KB}`
  return parseEvents(kb, await database.query(text, kb.name, ids.map(toSortable))).events
}

/** Writers hold the KB's lock, so no event can appear before one that has been read. */
export async function* readAllEvents(database: Queryable, kb: Kb): AsyncGenerator<Stored> {
  const text = `SELECT seq, body FROM mootbook.events WHERE kb = $1 AND seq > $2 ORDER BY seq LIMIT ${PAGE_SIZE}`
  for (let after: string | undefined = '0'; after !== undefined; ) {
    const rows: EventRow[] = await database.query(text, kb.name, after)
    if (rows.length > 0) yield parseEvents(kb, rows)
    after = rows[PAGE_SIZE - 1]?.seq
  }
}

/** The cursor is the last event's number and id. A database that was restored or replaced may lack that event. */
export async function readRevisions(database: Queryable, kb: Kb, since: string = ''): Promise<Revisions> {
  const seen = Number.parseInt(since, 10) || 0
  const marks = await database.query<{ mark: string }>(
    `SELECT seq || ' ' || id AS mark FROM mootbook.events
     WHERE kb = $1 AND seq IN ($2, (SELECT max(seq) FROM mootbook.events WHERE kb = $1)) ORDER BY seq`,
    kb.name,
    seen,
  )
  const [cursor, isWhole] = [marks.at(-1)?.mark ?? 'empty', marks[0]?.mark !== since]
  const text = `SELECT entries.key, CASE WHEN status <> 'removed' THEN (array_agg(id ORDER BY seq DESC))[1] END AS revision
    FROM mootbook.events, unnest(ARRAY[events.key, second_key]) AS changed, mootbook.entries
    WHERE events.kb = $1 AND seq > $2 AND entries.key = changed AND entries.kb = $1
    GROUP BY entries.key, entries.kb ORDER BY created_at DESC`
  const rows =
    cursor === since
      ? []
      : await database.query<Revisions['entries'][number]>(text, kb.name, isWhole ? -1 : seen)
  return { cursor, isWhole, entries: rows.map(({ key, revision }) => ({ key: fromSortable(key), revision })) }
}

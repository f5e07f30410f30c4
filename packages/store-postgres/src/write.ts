// The three ways to change a KB: append one change, load many events, and rebuild the derived tables.
import {
  type Change,
  eraseFrom,
  fold,
  keysOf,
  LoadPlanner,
  type LoadResult,
  type MemoryEvent,
  MootError,
  type Stored,
} from '@mootbook/core'
import type { Transaction } from './database/connection.js'
import type { Database } from './database/database.js'
import { readAllEvents, readEventsById, readHistories } from './events.js'
import { IN_KB, type Kb, toSortable } from './kb.js'
import { deletePurgedWords, readEntryRows, replaceEntryRows } from './projection.js'

/** The size of one transaction of a load. A larger one counts each word fewer times, and blocks writers longer. */
const BATCH_EVENTS = 4000
const BATCH_CHARACTERS = 4_000_000
/** After this many new events, the planner's statistics are updated at once rather than by autovacuum. */
const ANALYZE_AFTER = 1000

/** Waits for the KB's other writers. Statements sent after it see all that they stored. */
export function lock(transaction: Transaction, kb: Kb): void {
  transaction.send(
    'INSERT INTO mootbook.kbs (kb) VALUES ($1) ON CONFLICT (kb) DO UPDATE SET entries = 0 WHERE false',
    kb.name,
  )
}

function insertEvents(transaction: Transaction, kb: Kb, events: readonly MemoryEvent[]): void {
  const keys = events.map((event) => keysOf(event).map(toSortable))
  transaction.send(
    `INSERT INTO mootbook.events (kb, seq, id, type, key, second_key, body)
      SELECT $1::text, place + coalesce((SELECT seq FROM mootbook.events WHERE kb = $1 ORDER BY seq DESC LIMIT 1), 0),
        id, type, key, second_key, body
      FROM unnest($2::text[], $3::text[], $4::text[], $5::text[], string_to_array($6, chr(10)))
        WITH ORDINALITY AS given (id, type, key, second_key, body, place)`,
    kb.name,
    events.map(({ id }) => toSortable(id)),
    events.map(({ type }) => toSortable(type)),
    keys.map(([key]) => key ?? null),
    keys.map(([, second]) => second ?? null),
    events.map((event) => JSON.stringify(event)).join('\n'),
  )
}

/** Erases purged entries from stored events. The table's trigger allows this only once the redaction is inserted. */
function eraseEvents(
  transaction: Transaction,
  kb: Kb,
  stored: readonly MemoryEvent[],
  keys: readonly string[],
): void {
  const purged = new Set(keys)
  const erased = stored.flatMap((event) => {
    const own = keysOf(event).filter((key) => purged.has(key))
    return own.length > 0 ? own.reduce((rest, key) => eraseFrom(rest, key), event) : []
  })
  if (erased.length === 0) return
  transaction.send(
    `UPDATE mootbook.events SET body = given.body FROM unnest($2::text[], $3::text[]) AS given (id, body)
      WHERE events.id = ANY ($2) AND events.id = given.id AND ${IN_KB} AND events.body <> given.body`,
    kb.name,
    erased.map(({ id }) => toSortable(id)),
    erased.map((event) => JSON.stringify(event)),
  )
}

/** Takes two round trips: one to lock and read, and one to store and commit. */
export function append(database: Database, kb: Kb, change: Change): Promise<void> {
  const keys = change.expected.map(({ key }) => key)
  return database.write(async (transaction) => {
    lock(transaction, kb)
    const oldRows = readEntryRows(transaction, kb, keys)
    const stored = await readHistories(transaction, kb, keys)
    // An earlier attempt was committed, and only its answer was lost.
    if (stored.some(({ id }) => id === change.events[0]?.id)) return

    // Revisions come from the events, so that a damaged row can neither pass a stale change nor block a good one.
    const revisions = new Map(fold(stored).map(({ key, revision }) => [key, revision]))
    if (change.expected.some(({ key, revision }) => (revisions.get(key) ?? null) !== revision))
      throw new MootError('CONFLICT', 'The entry has changed since it was read.')

    insertEvents(transaction, kb, change.events)
    eraseEvents(transaction, kb, [...stored, ...change.events], change.erase)
    await replaceEntryRows(transaction, kb, oldRows, change.entries)
    if (change.erase.length > 0) await deletePurgedWords(transaction, kb, stored)
  })
}

async function* rebatch(batches: AsyncIterable<Stored>): AsyncGenerator<MemoryEvent[]> {
  let batch: MemoryEvent[] = []
  let characters = 0
  try {
    for await (const { events } of batches) {
      for (const event of events) {
        batch.push(event)
        characters += 'text' in event && typeof event.text === 'string' ? event.text.length : 0
        if (batch.length < BATCH_EVENTS && characters < BATCH_CHARACTERS) continue
        yield batch
        batch = []
        characters = 0
      }
    }
  } catch (error) {
    // A load keeps the batches that came before a bad one.
    if (batch.length > 0) yield batch
    throw error
  }
  if (batch.length > 0) yield batch
}

/** Returns how many of the events were new. */
async function loadBatch(transaction: Transaction, kb: Kb, events: MemoryEvent[]): Promise<number> {
  lock(transaction, kb)
  const ids = events.map(({ id }) => id)
  const [sameIds, stored] = await Promise.all([
    readEventsById(transaction, kb, ids),
    readHistories(transaction, kb, LoadPlanner.keysIn({ events })),
  ])
  const plan = new LoadPlanner().plan({ events: stored.concat(sameIds) }, { events })
  if (plan.added === 0) return 0
  const all = stored.concat(plan.events)
  const oldRows = readEntryRows(transaction, kb, LoadPlanner.keysIn({ events: all }))
  insertEvents(transaction, kb, plan.events)
  eraseEvents(transaction, kb, stored, plan.erase)
  await replaceEntryRows(transaction, kb, oldRows, fold(all))
  if (plan.erase.length > 0) await deletePurgedWords(transaction, kb, stored)
  return plan.added
}

/** Only the tables' owner may do this. For anyone else it fails, and autovacuum does it later. */
async function analyze(database: Database): Promise<void> {
  const text = `SELECT gin_clean_pending_list('mootbook.entries_lexemes'), gin_clean_pending_list('mootbook.entries_labels');
    ANALYZE mootbook.events, mootbook.entries, mootbook.stems, mootbook.words`
  await database.writeSlowly((transaction) => transaction.query(text)).catch(() => undefined)
}

/** Each batch is whole or absent, so a load that was cut short is finished by loading again. */
export async function load(database: Database, kb: Kb, batches: AsyncIterable<Stored>): Promise<LoadResult> {
  const counts = { added: 0, known: 0 }
  for await (const batch of rebatch(batches)) {
    let added = 0
    await database.writeSlowly(async (transaction, isInDoubt) => {
      const now = await loadBatch(transaction, kb, batch)
      // If the attempt in doubt was committed, this one finds its events known.
      if (now > 0 || !isInDoubt) added = now
    })
    counts.added += added
    counts.known += batch.length - added
  }
  if (counts.added >= ANALYZE_AFTER) await analyze(database)
  return counts
}

/** Takes one transaction: readers see the old rows until the new ones are whole, and writers wait. */
export async function reindex(database: Database, kb: Kb): Promise<void> {
  await database.writeSlowly(async (transaction) => {
    lock(transaction, kb)
    for (const table of ['entries', 'stems', 'words', 'labels'])
      transaction.send(`DELETE FROM mootbook.${table} WHERE kb = $1`, kb.name)
    transaction.send('UPDATE mootbook.kbs SET entries = 0, words = 0 WHERE kb = $1', kb.name)
    for await (const page of readAllEvents(transaction, kb)) {
      const events = await readHistories(transaction, kb, LoadPlanner.keysIn(page))
      const oldRows = readEntryRows(transaction, kb, LoadPlanner.keysIn({ events }))
      await replaceEntryRows(transaction, kb, oldRows, fold(events))
    }
  })
  await analyze(database)
}

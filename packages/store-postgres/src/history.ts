import { fold, keysOf, type MemoryEvent, MootError, type Stored } from '@mootbook/core'
import type { Database } from './database/database.js'
import type { Transaction } from './database/transaction.js'
import {
  type EventRow,
  erase,
  erased,
  eventsAfter,
  insert,
  linesOf,
  lock,
  PAGE_SIZE,
  storedIn,
  unknownAmong,
} from './events.js'
import type { Kb } from './kb.js'
import { forgetUnusedWords, Projection } from './projection.js'

/** One transaction of a load. A larger one counts each word fewer times, and keeps other writers waiting longer. */
const BATCH_EVENTS = 4000
const BATCH_CHARACTERS = 4_000_000
/** From this many new events on, the planner is told at once rather than when autovacuum comes by. */
const WORTH_TIDYING = 1000
const DERIVED: readonly string[] = ['entries', 'stems', 'words', 'topics']

type Row = EventRow & { seq: string }

async function* pagesOf(read: (after: string) => Promise<Row[]>): AsyncGenerator<Stored> {
  for (let after: string | undefined = '0'; after !== undefined; ) {
    const rows: Row[] = await read(after)
    if (rows.length > 0) yield storedIn(rows)
    after = rows[PAGE_SIZE - 1]?.seq
  }
}

export function dump(database: Database, kb: Kb): AsyncIterable<Stored> {
  return pagesOf(async (after) => (await database.read<[Row]>(eventsAfter(kb, after)))[0])
}

function keysIn(events: readonly MemoryEvent[]): string[] {
  return [...new Set(events.flatMap(keysOf))]
}

async function* evenly(batches: AsyncIterable<Stored>): AsyncGenerator<MemoryEvent[]> {
  let batch: MemoryEvent[] = []
  let characters = 0
  for await (const { events, records } of batches) {
    if (records?.length)
      throw new MootError(
        'UNSUPPORTED',
        "PostgreSQL holds no other program's records. Turn them into events first.",
      )
    for (const event of events) {
      batch.push(event)
      characters += 'text' in event && typeof event.text === 'string' ? event.text.length : 0
      if (batch.length < BATCH_EVENTS && characters < BATCH_CHARACTERS) continue
      yield batch
      batch = []
      characters = 0
    }
  }
  if (batch.length > 0) yield batch
}

/** How many were new. A purge holds whichever comes first, the redaction or a copy of the text. */
async function add(transaction: Transaction, kb: Kb, batch: readonly MemoryEvent[]): Promise<number> {
  lock(transaction, kb)
  const given = await unknownAmong(transaction, kb, batch)
  if (given.length === 0) return 0
  const stored = await linesOf(transaction, kb, keysIn(given))
  const all = stored.concat(given)
  const projection = new Projection(transaction, kb, keysIn(all))
  const purged = new Set(all.flatMap((event) => (event.type === 'redact' ? keysOf(event) : [])))
  insert(
    transaction,
    kb,
    given.map((event) => erased(event, purged)),
  )
  erase(transaction, kb, stored, purged)
  await projection.replaceWith(fold(all))
  if (purged.size > 0) forgetUnusedWords(transaction, kb)
  return given.length
}

/** Only the tables' owner may do this. For anyone else autovacuum does it later. */
async function tidy(database: Database): Promise<void> {
  const text = `SELECT gin_clean_pending_list('mootbook.entries_lexemes'), gin_clean_pending_list('mootbook.entries_labels');
    ANALYZE mootbook.events, mootbook.entries, mootbook.stems, mootbook.words`
  await database.write((transaction) => transaction.ask({ text }), { isSlow: true }).catch(() => undefined)
}

/** Each batch is whole or absent, so a load that was cut short is finished by loading again. */
export async function load(
  database: Database,
  kb: Kb,
  batches: AsyncIterable<Stored>,
): Promise<{ added: number; known: number }> {
  const counts = { added: 0, known: 0 }
  for await (const batch of evenly(batches)) {
    let added = 0
    await database.write(
      async (transaction, isInDoubt) => {
        const now = await add(transaction, kb, batch)
        // If the doubtful run was committed, this one finds its events known.
        if (now > 0 || !isInDoubt) added = now
      },
      { isSlow: true },
    )
    counts.added += added
    counts.known += batch.length - added
  }
  if (counts.added >= WORTH_TIDYING) await tidy(database)
  return counts
}

/** One transaction: readers see the old projection until the new one is whole, and writers wait. */
export async function reindex(database: Database, kb: Kb): Promise<void> {
  await database.write(
    async (transaction) => {
      lock(transaction, kb)
      const values = [kb.name]
      for (const table of DERIVED)
        transaction.send({ text: `DELETE FROM mootbook.${table} WHERE kb = $1`, values })
      transaction.send({ text: 'UPDATE mootbook.kbs SET entries = 0, words = 0 WHERE kb = $1', values })
      for await (const { events } of pagesOf((after) => transaction.ask(eventsAfter(kb, after)))) {
        const lines = await linesOf(transaction, kb, keysIn(events))
        await new Projection(transaction, kb, keysIn(lines)).replaceWith(fold(lines))
      }
    },
    { isSlow: true },
  )
  await tidy(database)
}

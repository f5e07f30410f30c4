import { fold, LoadPlanner, type LoadResult, type MemoryEvent, type Stored } from '@mootbook/core'
import type { Database } from './database/database.js'
import type { Transaction } from './database/transaction.js'
import {
  type EventRow,
  erase,
  eventsAfter,
  insert,
  linesOf,
  lock,
  namesakesOf,
  PAGE_SIZE,
  storedIn,
} from './events.js'
import type { Kb } from './kb.js'
import { Projection } from './projection.js'
import { forgetPurgedWords } from './purged-words.js'

/** One transaction of a load. A larger one counts each word fewer times, and keeps other writers waiting longer. */
const BATCH_EVENTS = 4000
const BATCH_CHARACTERS = 4_000_000
/** From this many new events on, the planner is told at once rather than when autovacuum comes by. */
const WORTH_TIDYING = 1000
const DERIVED: readonly string[] = ['entries', 'stems', 'words', 'labels']

async function* pagesOf(kb: Kb, read: (after: string) => Promise<EventRow[]>): AsyncGenerator<Stored> {
  for (let after: string | undefined = '0'; after !== undefined; ) {
    const rows: EventRow[] = await read(after)
    if (rows.length > 0) yield storedIn(kb, rows)
    after = rows[PAGE_SIZE - 1]?.seq
  }
}

export function dump(database: Database, kb: Kb): AsyncIterable<Stored> {
  return pagesOf(kb, async (after) => (await database.read<[EventRow]>(eventsAfter(kb, after)))[0])
}

async function* evenly(batches: AsyncIterable<Stored>): AsyncGenerator<MemoryEvent[]> {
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

/** How many were new. */
async function add(transaction: Transaction, kb: Kb, batch: Stored): Promise<number> {
  lock(transaction, kb)
  const [namesakes, lines] = await Promise.all([
    namesakesOf(transaction, kb, batch.events),
    linesOf(transaction, kb, LoadPlanner.keysIn(batch)),
  ])
  const plan = new LoadPlanner().plan({ events: lines.concat(namesakes) }, batch)
  if (plan.added === 0) return 0
  const after = lines.concat(plan.events)
  const projection = new Projection(transaction, kb, LoadPlanner.keysIn({ events: after }))
  insert(transaction, kb, plan.events)
  erase(transaction, kb, lines, new Set(plan.erase))
  await projection.replaceWith(fold(after))
  if (plan.erase.length > 0) await forgetPurgedWords(transaction, kb, lines)
  return plan.added
}

/** Only the tables' owner may do this. For anyone else autovacuum does it later. */
async function tidy(database: Database): Promise<void> {
  const text = `SELECT gin_clean_pending_list('mootbook.entries_lexemes'), gin_clean_pending_list('mootbook.entries_labels');
    ANALYZE mootbook.events, mootbook.entries, mootbook.stems, mootbook.words`
  await database.write((transaction) => transaction.ask({ text }), { isSlow: true }).catch(() => undefined)
}

/** Each batch is whole or absent, so a load that was cut short is finished by loading again. */
export async function load(database: Database, kb: Kb, batches: AsyncIterable<Stored>): Promise<LoadResult> {
  const counts = { added: 0, known: 0 }
  for await (const batch of evenly(batches)) {
    let added = 0
    await database.write(
      async (transaction, isInDoubt) => {
        const now = await add(transaction, kb, { events: batch })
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
      for await (const { events } of pagesOf(kb, (after) => transaction.ask(eventsAfter(kb, after)))) {
        const lines = await linesOf(transaction, kb, LoadPlanner.keysIn({ events }))
        await new Projection(transaction, kb, LoadPlanner.keysIn({ events: lines })).replaceWith(fold(lines))
      }
    },
    { isSlow: true },
  )
  await tidy(database)
}

import { type Change, fold, MootError } from '@mootbook/core'
import type { Database } from './database/database.js'
import { erase, insert, linesOf, lock } from './events.js'
import type { Kb } from './kb.js'
import { Projection } from './projection.js'
import { forgetPurgedWords } from './purged-words.js'

/** Two round trips: one to lock and read, and one to store and commit. */
export function append(database: Database, kb: Kb, change: Change): Promise<void> {
  const keys = change.expected.map(({ key }) => key)
  return database.write(async (transaction) => {
    lock(transaction, kb)
    const projection = new Projection(transaction, kb, keys)
    const stored = await linesOf(transaction, kb, keys)
    // An earlier run was committed, and only its answer was lost.
    if (stored.some(({ id }) => id === change.events[0]?.id)) return

    // From the events, so that a damaged projection can neither pass a stale change nor block a good one.
    const revisions = new Map(fold(stored).map(({ key, revision }) => [key, revision]))
    if (change.expected.some(({ key, revision }) => (revisions.get(key) ?? null) !== revision))
      throw new MootError('CONFLICT', 'The entry has changed since it was read.')

    insert(transaction, kb, change.events)
    erase(transaction, kb, [...stored, ...change.events], new Set(change.erase))
    await projection.replaceWith(change.entries)
    if (change.erase.length > 0) await forgetPurgedWords(transaction, kb, stored)
  })
}

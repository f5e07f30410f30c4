import type { MemoryEvent, Stored } from '@mootbook/core'
import type { Log, Tables } from '@mootbook/log'
import { hasEvent } from '../graph.js'
import { firstCopyOf } from './carried-table.js'
import { hashOf, IMPORT, isCarrier } from './carrier.js'
import { receiptOf } from './receipts.js'

function dumped(tables: Tables, stored: MemoryEvent, withReceipts: boolean): MemoryEvent[] {
  if (!isCarrier(stored)) return [stored]
  const { event } = stored
  const first = hasEvent(tables, event.id) ? undefined : firstCopyOf(tables, event.id)
  // One that the policy bars, or whose id another event has, stays wrapped: it is kept, and changes nothing anywhere.
  if (first?.hash !== hashOf(event)) return [stored]
  return [...(first.carrier === stored.id ? [event] : []), ...(withReceipts ? [receiptOf(stored)] : [])]
}

/** Signed events as they are, and imported ones as they came. */
export async function* dump(log: Log): AsyncGenerator<Stored> {
  const withReceipts = await log.read(
    (tables) => tables.one('SELECT 1 FROM links WHERE type != ? LIMIT 1', IMPORT) !== undefined,
  )
  for await (const { events } of log.dump())
    yield { events: await log.read((tables) => events.flatMap((each) => dumped(tables, each, withReceipts))) }
}

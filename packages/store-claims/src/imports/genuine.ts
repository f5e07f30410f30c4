import type { MemoryEvent } from '@mootbook/core'
import { carriersOf, createdKey } from '@mootbook/core/driver'
import type { Tables } from '@mootbook/log'
import { hasEvent } from '../graph.js'
import type { SignedEvent } from '../signed-event.js'
import { forgeryOf } from '../signing.js'
import { isCarrier, keysBroughtBy, targetOf } from './carrier.js'
import { isReceipt, reattached } from './receipts.js'

/** A load, split into what joins the graph under its own signatures and what its loader must carry. */
export interface Split {
  genuine: SignedEvent[]
  unsigned: MemoryEvent[]
  /** Why signed events are among the unsigned. */
  demoted?: string
}

/** What any key may add to any entry, so that carrying it loses nothing. */
const ANYBODYS: readonly string[] = ['contest', 'evidence']

function obstacleTo(
  tables: Tables,
  fresh: readonly SignedEvent[],
  unsigned: readonly MemoryEvent[],
  isKin: boolean,
): string | undefined {
  const ids = new Set(fresh.map(({ id }) => id))
  const outside = fresh.flatMap(({ prev }) => prev).filter((id) => !ids.has(id))
  if (outside.some((id) => !hasEvent(tables, id)))
    return 'events that they had seen are missing or were altered'
  if (isKin || outside.length > 0) return undefined
  // Their keys would fork, and their policy would judge this KB's events or be a rival to its own.
  if (tables.one('SELECT 1 FROM links LIMIT 1')) return 'they are the history of another KB'
  const keys = new Set(
    fresh.flatMap((event) => (isCarrier(event) ? keysBroughtBy(event) : (createdKey(event) ?? []))),
  )
  const changes = (event: MemoryEvent): boolean =>
    !ANYBODYS.includes(event.type) && keys.has(targetOf(event) ?? '')
  return unsigned.some(changes) ? 'unsigned events have changed their entries since' : undefined
}

/**
 * Signed events stay genuine if the graph stays whole with them. It is all or none, since a part that kept
 * its signatures would be out of reach of the rest.
 */
export function split(tables: Tables, events: ReadonlyMap<string, MemoryEvent>): Split {
  const signed: SignedEvent[] = []
  const covered = new Set<string>()
  let records: Map<string, MemoryEvent> | undefined
  // A dump leaves out a foreign record when an event about it says the same.
  const recordNamed = (id: string): MemoryEvent | undefined => {
    records ??= new Map(
      [...events.values()]
        .flatMap(({ about }) => (about ? carriersOf([about]) : []))
        .map((each) => [each.id, each]),
    )
    return records.get(id)
  }
  for (const event of events.values()) {
    if (!Object.hasOwn(event, 'sig')) continue
    const carrier = isReceipt(event)
      ? reattached(event, events.get(event.carries) ?? recordNamed(event.carries))
      : undefined
    if (!carrier && forgeryOf(event)) continue
    signed.push(carrier ?? (event as SignedEvent))
    covered.add(event.id)
    if (carrier) covered.add(carrier.event.id)
  }
  const unsigned = [...events.values()].filter(({ id }) => !covered.has(id))
  const fresh = signed.filter(({ id }) => !hasEvent(tables, id))
  const demoted =
    fresh.length > 0 ? obstacleTo(tables, fresh, unsigned, fresh.length < signed.length) : undefined
  if (demoted) return { genuine: [], unsigned: [...events.values()], demoted }
  return { genuine: fresh.sort((a, b) => a.seq - b.seq), unsigned }
}

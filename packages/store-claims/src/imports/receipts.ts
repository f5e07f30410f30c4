import type { MemoryEvent } from '@mootbook/core'
import { forgeryOf } from '../signing.js'
import { type Carrier, IMPORT } from './carrier.js'

/**
 * A carrier without the event that it holds. Signed events link to carriers, so those must travel with them,
 * but a second copy of each text would be out of reach of a purge in the next store.
 */
export type Receipt = MemoryEvent & { type: typeof IMPORT; carries: string }

export function isReceipt(event: MemoryEvent): event is Receipt {
  return event.type === IMPORT && typeof (event as Receipt).carries === 'string'
}

/** The field keeps its place, so that the line comes back byte for byte. */
function withField(event: object, old: string, name: string, value: unknown): MemoryEvent {
  const fields = Object.entries(event).map((field) => (field[0] === old ? [name, value] : field))
  return Object.fromEntries(fields)
}

export function receiptOf(carrier: Carrier): MemoryEvent {
  return withField(carrier, 'event', 'carries', carrier.event.id)
}

/** The carrier again, if the event is still the one that its loader signed. */
export function reattached(receipt: Receipt, event: MemoryEvent | undefined): Carrier | undefined {
  const carrier = event && withField(receipt, 'carries', 'event', event)
  return carrier && !forgeryOf(carrier) ? (carrier as Carrier) : undefined
}

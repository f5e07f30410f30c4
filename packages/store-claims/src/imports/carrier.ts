import { eventFault, keysOf, type MemoryEvent } from '@mootbook/core'
import { createdKey, sortedJson } from '@mootbook/core/driver'
import { sha256Of } from '@mootbook/node'
import type { SignedEvent } from '../signed-event.js'

export const IMPORT = 'import'
/** What follows the id of an imported event in views, when another event has the same. */
export const SUFFIX: RegExp = /~[0-9a-f]{32}$/

/** An event that was made elsewhere, as its loader has signed it into the graph. */
export type Carrier = SignedEvent & {
  type: typeof IMPORT
  event: MemoryEvent
  /** The loader found the entry here, as another's, and makes no claim to it. */
  guest?: true
}

export function isCarrier(event: MemoryEvent): event is Carrier {
  return event.type === IMPORT && !('entry' in event) && !eventFault((event as Carrier).event)
}

/** The keys of the entries that an event of the graph bears on. */
export function keysBorneBy(event: MemoryEvent): string[] {
  return keysOf(isCarrier(event) ? event.event : event)
}

/** The entry that an event would change. A supersede changes the old one. */
export function targetOf(event: MemoryEvent): string | undefined {
  return keysOf(event)[0]
}

/** The keys of the entries that a carrier brings in, and so claims for its loader. */
export function keysBroughtBy({ event, guest }: Pick<Carrier, 'event' | 'guest'>): string[] {
  // A redaction is all that is left of a purged foreign record.
  const brings = ['write', 'record', 'redact'].includes(event.type) || event.about !== undefined
  const replacement = event.type === 'supersede' ? createdKey(event) : undefined
  return [brings && !guest ? targetOf(event) : undefined, replacement].filter((key) => key !== undefined)
}

export function hashOf(value: object): string {
  return sha256Of(Buffer.from(sortedJson(value))).toString('hex', 0, 16)
}

/** Two people who import one source may differ in who they say wrote it, and when. That is still one event. */
export function substanceOf({ at: _at, author: _author, agent: _agent, ...rest }: MemoryEvent): string {
  return hashOf(rest)
}

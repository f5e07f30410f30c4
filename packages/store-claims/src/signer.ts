import type { Evidence, MemoryEvent } from '@mootbook/core'
import type { Log } from '@mootbook/store-jsonl/internal'
import { commit } from './commitments.js'
import type { SignedLog } from './extension.js'
import { nextPlace } from './graph.js'
import type { Keyring } from './keyring.js'
import type { SignedEvent } from './signed-event.js'
import { signEvent, signerOf } from './signing.js'

/** Stores events that no lifecycle check precedes: a policy, or what a sync has brought. */
export async function appendEvents(log: Log, events: SignedEvent[]): Promise<void> {
  await log.driver.append({ events, entries: [], expected: [], records: [], erase: [] })
}

/** Commits an event to its evidence, links it to all that is here, and signs it with its author's key. */
export async function seal(
  log: Log,
  extension: SignedLog,
  keyring: Keyring,
  event: MemoryEvent,
): Promise<SignedEvent> {
  const key = keyring.keyOf(event.author)
  const evidence = (event as { evidence?: Evidence[] }).evidence?.map((item) => commit(log.root, item))
  const place = await log.read((tables) => nextPlace(tables, signerOf(key)))
  // Core draws a new id when an alias is taken. The hash must then change too, so part of that id is signed.
  const content = { ...event, evidence, nonce: event.id.slice(0, 6) }
  const signed = signEvent(content, place, key)
  extension.ours.add(signed)
  return signed
}

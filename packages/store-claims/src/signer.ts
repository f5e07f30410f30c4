import { type Evidence, type MemoryEvent, MootError } from '@mootbook/core'
import type { Log } from '@mootbook/log'
import { commit } from './commitments.js'
import type { SignedLog } from './extension.js'
import { nextPlace } from './graph.js'
import type { Keyring } from './keyring.js'
import type { SignedEvent } from './signed-event.js'
import { signEvent, signerOf } from './signing.js'

const FILE_BYTES: number = 4 * 1024 * 1024
const MAX_ATTEMPTS = 50

/** In runs that each fill about one segment. */
export function inFiles<Item>(events: readonly Item[]): Item[][] {
  const files: Item[][] = []
  let bytes = FILE_BYTES
  for (const event of events) {
    if (bytes >= FILE_BYTES) {
      files.push([])
      bytes = 0
    }
    files.at(-1)?.push(event)
    bytes += JSON.stringify(event).length
  }
  return files
}

/** Signs and stores again when another process has used the key's next number, or changed the policy. */
export async function untilUnraced(log: Log, signAndStore: () => Promise<void>): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await signAndStore()
    } catch (error) {
      if (!(error instanceof MootError) || error.code !== 'CONFLICT' || attempt === MAX_ATTEMPTS) throw error
      await log.driver.refresh?.()
    }
  }
}

/** Stores events that no lifecycle check precedes: a policy, or what a sync or a load has brought. */
export async function appendEvents(log: Log, events: SignedEvent[]): Promise<void> {
  await log.driver.append({ events, entries: [], expected: [], records: [], erase: [] })
}

/** A replacement keeps the old entry's commitments as they were, even if the material has changed since. */
async function commitEvidence(log: Log, event: MemoryEvent): Promise<Evidence[] | undefined> {
  const { evidence } = event as { evidence?: Evidence[] }
  const inherits = event.type === 'supersede' && evidence?.some(({ sha256 }) => sha256 !== undefined)
  const earlier = inherits ? (await log.driver.read([event.entry ?? ''])).events : []
  const kept = earlier.flatMap((each) =>
    'evidence' in each && Array.isArray(each.evidence) ? each.evidence : [],
  )
  const isKept = ({ ref, sha256 }: Evidence): boolean =>
    sha256 !== undefined && kept.some((old) => old?.ref === ref && old.sha256 === sha256)
  return evidence?.map((item) => (isKept(item) ? item : commit(log.root, item)))
}

/** Commits an event to its evidence, links it to all that is here, and signs it with its author's key. */
export async function seal(
  log: Log,
  extension: SignedLog,
  keyring: Keyring,
  event: MemoryEvent,
): Promise<SignedEvent> {
  const key = keyring.keyOf(event.author)
  const evidence = await commitEvidence(log, event)
  const place = await log.read((tables) => nextPlace(tables, signerOf(key)))
  // Core draws a new id when an alias is taken. The hash must then change too, so part of that id is signed.
  const content = { ...event, evidence, nonce: event.id.slice(0, 6) }
  const signed = signEvent(content, place, key)
  extension.ours.add(signed)
  return signed
}

import {
  eraseFrom,
  FORMAT_VERSION,
  keysOf,
  type LoadResult,
  type MemoryEvent,
  type Progress,
  type Stored,
  type Voice,
  type Warning,
} from '@mootbook/core'
import { checkSameEvent, createdKey } from '@mootbook/core/driver'
import type { Log, Tables } from '@mootbook/log'
import type { SignedLog } from '../extension.js'
import { checkAllowed } from '../governance.js'
import { hasEvent, nextPlace, storedEvent } from '../graph.js'
import type { Keyring } from '../keyring.js'
import { appendEvents, inFiles, untilUnraced } from '../signer.js'
import { signEvent, signerOf } from '../signing.js'
import { copiesOf, loadersOf } from './carried-table.js'
import { hashOf, IMPORT, isCarrier, substanceOf, targetOf } from './carrier.js'
import { split } from './genuine.js'
import { isReceipt } from './receipts.js'

export interface Loading {
  log: Log
  extension: SignedLog
  keyring: Keyring
  warn(warning: Warning): void
  onProgress?(progress: Progress): void
}

interface Cargo {
  event: MemoryEvent
  guest?: true
}

/** Whether signed events stay genuine depends on all of them, so the whole load is read before any is stored. */
async function gather(
  batches: AsyncIterable<Stored>,
): Promise<{ events: Map<string, MemoryEvent>; given: number }> {
  const events = new Map<string, MemoryEvent>()
  const purged = new Set<string | undefined>()
  let given = 0
  for await (const batch of batches) {
    // Through JSON, so that what is signed is what a reader will parse.
    for (const event of JSON.parse(JSON.stringify(batch.events)) as MemoryEvent[]) {
      const earlier = events.get(event.id)
      if (earlier) checkSameEvent(earlier, event)
      else events.set(event.id, event)
      if (event.type === 'redact') purged.add(targetOf(event))
      given++
    }
  }
  // What is signed can never be erased, so purged text must not get in.
  for (const event of purged.size > 0 ? events.values() : []) {
    const keys = keysOf(event).filter((key) => purged.has(key))
    if (keys.length > 0 && !('sig' in event)) events.set(event.id, keys.reduce(eraseFrom, event))
  }
  return { events, given }
}

/** Nothing for an event that is here already. */
function cargoOf(
  tables: Tables,
  event: MemoryEvent,
  signer: string,
  signedKeys: ReadonlySet<string>,
): Cargo[] {
  const copies = copiesOf(tables, event.id)
  const own = copies.find((copy) => copy.signer === signer)
  if (own || hasEvent(tables, event.id)) {
    if (own?.hash === hashOf(event) || isReceipt(event)) return []
    const stored = storedEvent(tables, own?.carrier ?? event.id)
    if (stored) checkSameEvent(own && isCarrier(stored) ? stored.event : stored, event)
    return []
  }
  const key = targetOf(event)
  const loaders = key === undefined ? [] : loadersOf(tables, key)
  // An entry's loaders must all carry a change for it to count, so one of them cannot leave it to another.
  const isLoader = loaders.includes(signer)
  if (!isLoader && copies.some(({ substance }) => substance === substanceOf(event))) return []
  const isOthers = loaders.length > 0 || (key !== undefined && (signedKeys.has(key) || hasEvent(tables, key)))
  return [isOthers && !isLoader ? { event, guest: true } : { event }]
}

async function carry(
  { log, extension, keyring }: Loading,
  cargo: readonly Cargo[],
  loader: Voice,
): Promise<void> {
  const key = keyring.keyOf(loader.author)
  const at = new Date().toISOString()
  await untilUnraced(log, async () => {
    let place = await log.read((tables) => nextPlace(tables, signerOf(key)))
    const carriers = cargo.map((each) => {
      const content = { v: FORMAT_VERSION, type: IMPORT, id: '', at, ...loader, seen: [], ...each }
      const carrier = signEvent(content, place, key)
      place = { seq: place.seq + 1, prev: [carrier.id] }
      extension.ours.add(carrier)
      return carrier
    })
    await appendEvents(log, carriers)
  })
}

function warnOfGuests({ warn }: Loading, cargo: readonly Cargo[]): void {
  const limited = cargo.filter(
    ({ event, guest }) => guest && event.type !== 'contest' && event.type !== 'evidence',
  )
  const [first] = limited
  if (!first) return
  warn({
    code: 'NOT_THE_LOADER',
    message: `${limited.length} of the loaded events, the first about ${targetOf(first.event)}, are for entries that are signed or that another key loaded. They cannot change those entries, and count as contests at most.`,
  })
}

/** Adds signed events as they are where that is sound, and carries the rest in events that the loader signs. */
export async function load(
  loading: Loading,
  batches: AsyncIterable<Stored>,
  loader: Voice,
): Promise<LoadResult> {
  const { log, keyring, warn, onProgress } = loading
  const { events, given } = await gather(batches)
  await log.driver.refresh?.()
  const { genuine, unsigned, demoted } = await log.read((tables) => split(tables, events))
  const signer = unsigned.length > 0 ? signerOf(keyring.keyOf(loader.author)) : ''
  const signedKeys = new Set(genuine.flatMap((event) => createdKey(event) ?? []))
  const plan = (tables: Tables): Cargo[] => {
    const cargo = unsigned.flatMap((event) => cargoOf(tables, event, signer, signedKeys))
    if (cargo.length > 0) checkAllowed(tables, signer, IMPORT, cargo.length)
    return cargo
  }
  let cargo = await log.read(plan)

  const progress = { done: 0, total: genuine.length + cargo.length }
  const advance = ({ length }: readonly unknown[]): void => {
    progress.done += length
    if (progress.done < progress.total) onProgress?.({ ...progress })
  }
  for (const file of inFiles(genuine)) {
    await appendEvents(log, file)
    advance(file)
  }
  // They may have brought a policy, and entries with their loaders.
  if (genuine.length > 0) cargo = await log.read(plan)
  for (const file of inFiles(cargo)) {
    await carry(loading, file, loader)
    advance(file)
  }
  onProgress?.({ done: progress.total, total: progress.total })

  if (demoted && cargo.length > 0)
    warn({
      code: 'LOADED_UNSIGNED',
      message: `The signed events were imported as unsigned ones, because ${demoted}.`,
    })
  warnOfGuests(loading, cargo)
  // A carrier that came as a receipt stands for two of the events that were given.
  const receipts = genuine.flatMap(({ id }) => events.get(id) ?? []).filter(isReceipt)
  const added =
    genuine.length + new Set(receipts.flatMap(({ carries }) => events.get(carries) ?? [])).size + cargo.length
  return { added, known: given - added }
}

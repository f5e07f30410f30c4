// `dump` and `load`, which export, import and migrate use.
import {
  eraseFrom,
  FORMAT_VERSION,
  keysOf,
  type LoadResult,
  type MemoryEvent,
  type Stored,
  type Voice,
} from '@mootbook/core'
import { checkSameEvent, createdKey, toRecordEvents } from '@mootbook/core/driver'
import type { Log, Tables } from '@mootbook/log'
import { checkAllowed, hasEvent, listImports, listLoaders } from './graph.js'
import {
  hashContent,
  hashJson,
  type ImportEvent,
  isImportEvent,
  loadedKeys,
  targetKey,
  unwrap,
} from './import-event.js'
import { type ClaimsOptions, type SignedLog, splitIntoSegments } from './signed-log.js'
import { derivePublicKey, type SignedEvent, signatureFault } from './signing.js'

/**
 * An import event with the id of its event in place of the event. Signed events link to import events, so a dump must
 * hold those, but a second copy of each text would be out of reach of a purge in the next store.
 */
type Receipt = MemoryEvent & { type: 'import'; carries: string }

/** The body of an import event that is yet to be signed. */
type PlannedImport = Pick<ImportEvent, 'event' | 'guest'>

/** The event types that any key may add to any entry. They keep their full effect when imported. */
const OPEN_TO_ALL: readonly string[] = ['contest', 'evidence']

function isReceipt(event: MemoryEvent): event is Receipt {
  return event.type === 'import' && typeof (event as Receipt).carries === 'string'
}

/** The new field takes the old one's place, so that a line comes back byte for byte. */
function replaceField(event: object, old: string, name: string, value: unknown): MemoryEvent {
  const fields = Object.entries(event).map((field) => (field[0] === old ? [name, value] : field))
  return Object.fromEntries(fields)
}

/** Yields signed events as they are, and imported ones as they came. */
export async function* dump(log: Log): AsyncGenerator<Stored> {
  const needsReceipts = await log.read((tables) =>
    tables.one("SELECT 1 FROM links WHERE type != 'import' LIMIT 1"),
  )
  const dumpEvent = (tables: Tables, stored: MemoryEvent): MemoryEvent[] => {
    if (!isImportEvent(stored)) return [stored]
    const { event } = stored
    const [first] = hasEvent(tables, event.id) ? [] : listImports(tables, event.id)
    // One that the policy bars, or whose id another event has, stays wrapped. It is kept, and changes nothing anywhere.
    if (first?.hash !== hashJson(event)) return [stored]
    const receipts = needsReceipts ? [replaceField(stored, 'event', 'carries', event.id)] : []
    return first.wrapper === stored.id ? [event, ...receipts] : receipts
  }
  for await (const { events } of log.dump())
    yield { events: await log.read((tables) => events.flatMap((each) => dumpEvent(tables, each))) }
}

/** Reads the whole load before any of it is stored, since whether signed events stay genuine depends on all of them. */
async function readAll(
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
      if (event.type === 'redact') purged.add(targetKey(event))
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

/** Separates the events whose signatures verify from the rest. A receipt and its event become an import event again. */
function separateSigned(events: ReadonlyMap<string, MemoryEvent>): {
  signed: SignedEvent[]
  unsigned: MemoryEvent[]
} {
  const all = [...events.values()]
  // A dump leaves out a foreign record when an event about it says the same.
  const records = all.some(isReceipt)
    ? all.flatMap(({ about }) => (about ? toRecordEvents([about]) : []))
    : []
  const recordsById = new Map(records.map((record) => [record.id, record]))
  const signed: SignedEvent[] = []
  const covered = new Set<string>()
  for (const event of all.filter((each) => Object.hasOwn(each, 'sig'))) {
    const inner = isReceipt(event) ? (events.get(event.carries) ?? recordsById.get(event.carries)) : undefined
    const rejoined = inner && replaceField(event, 'carries', 'event', inner)
    const isRejoined = rejoined && !signatureFault(rejoined)
    if (!isRejoined && signatureFault(event)) continue
    signed.push((isRejoined ? rejoined : event) as SignedEvent)
    covered.add(event.id)
    if (isRejoined) covered.add(inner.id)
  }
  return { signed, unsigned: all.filter(({ id }) => !covered.has(id)) }
}

/** Says why a load's signed events cannot join the graph under their own signatures. Returns undefined if they can. */
function whyNotJoinable(tables: Tables, signed: SignedEvent[], unsigned: MemoryEvent[]): string | undefined {
  const fresh = signed.filter(({ id }) => !hasEvent(tables, id))
  if (fresh.length === 0) return undefined
  const ids = new Set(fresh.map(({ id }) => id))
  const outside = fresh.flatMap(({ prev }) => prev).filter((id) => !ids.has(id))
  if (outside.some((id) => !hasEvent(tables, id)))
    return 'events that they had seen are missing or were altered'
  const sharesHistory = fresh.length < signed.length || outside.length > 0
  if (sharesHistory) return undefined
  // Their keys would fork, and their policy would judge this KB's events or be a rival to its own.
  if (tables.one('SELECT 1 FROM links LIMIT 1')) return 'they are the history of another KB'
  const keys = new Set(
    fresh.flatMap((each) => (isImportEvent(each) ? loadedKeys(each) : (createdKey(each) ?? []))),
  )
  const isChanged = unsigned.some(
    (each) => !OPEN_TO_ALL.includes(each.type) && keys.has(targetKey(each) ?? ''),
  )
  return isChanged ? 'unsigned events have changed their entries since' : undefined
}

function readStoredEvent(tables: Tables, id: string): MemoryEvent | undefined {
  const [json] = tables.column<string>(
    "SELECT json FROM items WHERE chunk IN (SELECT chunk FROM links WHERE id = ?) AND json ->> 'id' = ? LIMIT 1",
    ...[id, id],
  )
  return json === undefined ? undefined : JSON.parse(json)
}

/** Returns undefined for an event that is here already. `newClaims` are the keys of the load's signed entries. */
function planImport(
  tables: Tables,
  event: MemoryEvent,
  signer: string,
  newClaims: ReadonlySet<string>,
): PlannedImport | undefined {
  const imports = listImports(tables, event.id)
  const own = imports.find((each) => each.signer === signer)
  if (own || hasEvent(tables, event.id)) {
    if (own?.hash === hashJson(event) || isReceipt(event)) return undefined
    const stored = readStoredEvent(tables, own?.wrapper ?? event.id)
    if (stored) checkSameEvent(own ? unwrap(stored) : stored, event)
    return undefined
  }
  const key = targetKey(event)
  const loaders = key === undefined ? [] : listLoaders(tables, key)
  // A change counts only once all of its entry's loaders have imported it, so one cannot leave it to another.
  if (loaders.includes(signer)) return { event }
  if (imports.some(({ content }) => content === hashContent(event))) return undefined
  const isGuest = loaders.length > 0 || (key !== undefined && (newClaims.has(key) || hasEvent(tables, key)))
  return isGuest ? { event, guest: true } : { event }
}

/** Adds signed events as they are if the graph stays whole with them, and wraps the rest in import events. */
export async function load(
  signedLog: SignedLog,
  batches: AsyncIterable<Stored>,
  loader: Voice,
  { onWarning, onProgress }: ClaimsOptions,
): Promise<LoadResult> {
  const { log, keyring } = signedLog
  const { events, given } = await readAll(batches)
  await log.driver.refresh()
  const { signed, unsigned } = separateSigned(events)
  // Either all keep their signatures or none does, because an imported event cannot change a signed entry.
  const obstacle = await log.read((tables) => whyNotJoinable(tables, signed, unsigned))
  const toImport = obstacle ? [...events.values()] : unsigned
  const genuine = obstacle ? [] : await log.read((tables) => signed.filter(({ id }) => !hasEvent(tables, id)))
  genuine.sort((a, b) => a.seq - b.seq)

  const signer = toImport.length > 0 ? derivePublicKey(keyring.privateKey(loader.author)) : ''
  const newClaims = new Set(genuine.flatMap((event) => createdKey(event) ?? []))
  const plan = (tables: Tables): PlannedImport[] => {
    const planned = toImport.flatMap((event) => planImport(tables, event, signer, newClaims) ?? [])
    if (planned.length > 0) checkAllowed(tables, signer, 'import', planned.length)
    return planned
  }
  let imports = await log.read(plan)

  const progress = { done: 0, total: genuine.length + imports.length }
  const advance = (count: number): void => {
    progress.done += count
    if (progress.done < progress.total) onProgress?.({ ...progress })
  }
  for (const segment of splitIntoSegments(genuine)) {
    await signedLog.append(segment)
    advance(segment.length)
  }
  // The signed events may have brought a policy, and entries with their loaders.
  if (genuine.length > 0) imports = await log.read(plan)
  for (const segment of splitIntoSegments(imports)) {
    const head = {
      v: FORMAT_VERSION,
      type: 'import',
      id: '',
      at: new Date().toISOString(),
      ...loader,
      seen: [],
    }
    const wrappers = segment.map((body) => ({ ...head, ...body }))
    await signedLog.appendNew(() => signedLog.sign(loader.author, wrappers))
    advance(segment.length)
  }
  onProgress?.({ done: progress.total, total: progress.total })

  if (obstacle && imports.length > 0) {
    const message = `The signed events were imported as unsigned ones, because ${obstacle}.`
    onWarning?.({ code: 'LOADED_UNSIGNED', message })
  }
  const limited = imports.filter(({ event, guest }) => guest && !OPEN_TO_ALL.includes(event.type))
  if (limited[0]) {
    const message = `${limited.length} of the loaded events, the first about ${targetKey(limited[0].event)}, are for entries that are signed or that another key loaded. They cannot change those entries, and count as contests at most.`
    onWarning?.({ code: 'NOT_THE_LOADER', message })
  }
  // An import event that came as a receipt stands for two of the events that were given.
  const receipts = genuine.flatMap(({ id }) => events.get(id) ?? []).filter(isReceipt)
  const rejoined = new Set(receipts.flatMap(({ carries }) => events.get(carries) ?? []))
  const added = genuine.length + rejoined.size + imports.length
  return { added, known: given - added }
}

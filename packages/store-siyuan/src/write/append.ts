// Stores one change. SiYuan has no transactions, so the order matters: a change counts from the request
// that stores its event, and the rest makes the documents agree with it.
import { setTimeout as sleep } from 'node:timers/promises'
import {
  type Change,
  type ForeignRecord,
  keysOf,
  type MemoryEvent,
  MootError,
  messageOf,
} from '@mootbook/core'
import { createdKey, groupBy } from '@mootbook/core/driver'
import { hasCode } from '../kernel/kernel.js'
import { filingKeys } from '../mirror/catalog.js'
import { isLoadedRecord } from '../mirror/doc.js'
import type { Mirror } from '../mirror/mirror.js'
import { checkEditLosesNothing, editText } from './edit.js'
import {
  createEntry,
  eraseEvents,
  logEvents,
  markLogs,
  removeEntry,
  stampEntry,
  updateStatus,
  updateTitle,
} from './entry.js'
import { checkWritable } from './trial.js'
import { Writer } from './writer.js'

const REMOVALS: readonly string[] = ['remove', 'redact']
const REWORDINGS: readonly string[] = ['edit', 'resolve', ...REMOVALS]
/** For this long after its event, a removal whose document is still there is taken to be under way. */
const REMOVAL_MS = 10_000
const POLL_MS = 100

type Task = () => Promise<void>

function isFirstEvent(event: MemoryEvent): boolean {
  return event.type === 'write' || isLoadedRecord(event)
}

/** Returns the entry in whose log an event goes. */
function logKey(event: MemoryEvent): string {
  return filingKeys(event)[0] as string
}

/**
 * Between a removal's event and the deletion of its document, an entry reads as if it had been restored. A change that
 * was decided on then would be deleted along with it, so it waits to see whether the document goes.
 */
async function waitForRemovals(mirror: Mirror, { events }: Change): Promise<void> {
  const { catalog } = mirror
  for (const event of events.filter(({ type }) => !REMOVALS.includes(type))) {
    const key = logKey(event)
    const removal = catalog.events(key).find(({ id, type }) => type === 'remove' && event.seen.includes(id))
    const deadline = removal ? Math.min(Date.parse(removal.at), Date.now()) + REMOVAL_MS : 0
    for (
      let doc = catalog.entryDoc(key);
      doc?.blocks.length && Date.now() < deadline;
      doc = catalog.entryDoc(key)
    ) {
      await sleep(POLL_MS)
      if (await mirror.exists(doc.id)) await mirror.refresh()
    }
  }
}

export async function append(mirror: Mirror, change: Change): Promise<void> {
  await checkWritable(mirror)
  await waitForRemovals(mirror, change)
  // This is no lock. It only has core decide again when the change is already known to be out of date.
  const entries = mirror.catalog.entries(change.expected.map(({ key }) => key))
  if (change.expected.some(({ key, revision }) => (entries.get(key)?.revision ?? null) !== revision))
    throw new MootError('CONFLICT', 'The entry has changed since it was read.')

  const writer = new Writer(mirror)
  const cleanUp = await writeChange(writer, change).catch((error: unknown) => {
    if (!writer.hasWritten || hasCode(error, 'UNVERIFIED')) throw error
    throw new MootError(
      'UNVERIFIED',
      `Only part of the change is known to be stored. ${messageOf(error)} Look at the entry before you repeat the change.`,
    )
  })
  try {
    for (const task of cleanUp) await task()
    await writer.markParents()
  } catch (error) {
    const message = `The change is stored, but SiYuan may not show all of it yet. ${messageOf(error)}`
    mirror.kernel.warn({ code: 'SIYUAN_BEHIND', message })
  }
  if (change.erase.length > 0) await mirror.scrub()
}

/** Returns the clean-up: work on titles, statuses and marks, without which the change is still whole. */
async function writeChange(writer: Writer, change: Change): Promise<Task[]> {
  const { catalog, mirror } = writer
  const keys = change.entries.map(({ key }) => key)
  const knownEvents = new Set([...catalog.read(keys).events, ...change.events].map(({ id }) => id))
  const oldRecords = new Map(keys.map((key) => [key, catalog.record(key)]))
  const cleanUp: Task[] = []

  /** Whether another writer has meanwhile stored an event of one of these types. */
  function hasRival(key: string, types: readonly string[]): boolean {
    return catalog.events(key).some(({ id, type }) => !knownEvents.has(id) && types.includes(type))
  }

  /** Ignores a failure if someone has deleted the entry's document meanwhile. */
  async function unlessDeleted(key: string, task: Task): Promise<void> {
    const doc = catalog.entryDoc(key)
    await task().catch(async (error: unknown) => {
      if (!doc || (await mirror.exists(doc.id).catch(() => true))) throw error
    })
  }

  async function create(record: ForeignRecord): Promise<void> {
    const { key } = record
    const entry = change.entries.find((each) => each.key === key)
    if (!entry) throw new MootError('STORAGE', `The change has a record but no entry for ${key}.`)
    const added = change.events.filter((event) => keysOf(event).includes(key))
    const doc = await createEntry(writer, entry, record, added.length > 0 ? added : catalog.events(key))
    // Without a stamp, a document reads as the event that created the entry.
    if (added.length > 0) cleanUp.push(() => stampEntry(writer, doc, record))
    else await stampEntry(writer, doc, record)
  }

  async function save(key: string, record: ForeignRecord | null): Promise<void> {
    if (!record) return unlessDeleted(key, () => removeEntry(writer, key, { purge: false }))
    // Its document is being removed, and the fold will show both sides.
    if (hasRival(key, REMOVALS)) return
    const doc = catalog.entryDoc(key)
    if (!doc) return create(record)
    const isObsolete = (): boolean => hasRival(key, REWORDINGS)
    await unlessDeleted(key, async () => {
      if (record.text !== catalog.record(key)?.text) await editText(writer, doc, record, isObsolete)
      await stampEntry(writer, writer.requireDoc(doc.id), record, isObsolete)
    })
    const old = oldRecords.get(key)
    if (old) cleanUp.push(() => unlessDeleted(key, () => updateTitle(writer, key, old.text)))
  }

  if (change.events.some(({ type }) => type === 'edit'))
    for (const { record } of change.records) if (record) await checkEditLosesNothing(writer, record)
  const newKeys = new Set(
    change.events.flatMap((event) => (isLoadedRecord(event) ? keysOf(event) : (createdKey(event) ?? []))),
  )
  const created = new Set<string>()
  for (const { key, record } of change.records) {
    if (!record || !newKeys.has(key) || catalog.entryDoc(key)) continue
    await create(record)
    created.add(key)
  }
  // A new document already holds the event that made it.
  const unstored = change.events.filter((event) => !(isFirstEvent(event) && created.has(logKey(event))))
  for (const [key, events] of groupBy(unstored, (event) => [logKey(event)])) {
    await logEvents(writer, key, events)
    cleanUp.push(() => markLogs(writer, key))
  }
  for (const { key, record } of change.records)
    if (!created.has(key) && !change.erase.includes(key)) await save(key, record)
  for (const key of change.erase) await unlessDeleted(key, () => removeEntry(writer, key, { purge: true }))

  // This also covers a purge by someone else, which this change may have raced.
  const purged = keys.filter((key) => catalog.events(key).some(({ type }) => type === 'redact'))
  for (const key of purged) await eraseEvents(writer, key)
  for (const key of keys) {
    if (hasRival(key, REMOVALS)) continue
    const update: Task = () => unlessDeleted(key, () => updateStatus(writer, key))
    // A status quotes the dissent on the entries before it, so a purge is not done until it is rewritten.
    if (change.erase.length > 0) await update()
    else cleanUp.push(update)
  }
  return cleanUp
}

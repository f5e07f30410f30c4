// Imports a lossless export. It is history already, so it goes in as it is, and is reported by entry.
import {
  eventFault,
  type ForeignRecord,
  keysOf,
  type MemoryEvent,
  MootError,
  type Stored,
} from '@mootbook/core'
import { isObject, recordFault, shortestAlias } from '@mootbook/core/driver'
import { EXPORT_VERSION } from '../export/export.js'
import { type ImportContext, type Importer, type SourceFile, shortHash, skip } from './importer.js'
import { JSON_FILE, type JsonLine, readJsonLines } from './sources.js'

const BATCH_LINES = 1000

/** What the KB has so far. */
interface Held {
  /** The ids of its events, and the `recordVersion` of each record. */
  items: Set<string>
  entries: Set<string>
}

export const importer: Importer = {
  fileName: JSON_FILE,
  logFolder: '.moot',
  matchesLine: (value) => isHeader(value) || eventFault(value) === undefined,
  read(files, context) {
    const held: Held = { items: new Set(), entries: new Set() }
    context.watchHistory(({ events, records = [] }) => {
      for (const id of [...events.map(({ id }) => id), ...records.map(recordVersion)]) held.items.add(id)
      for (const key of [...events.flatMap(keysOf), ...records.map(({ key }) => key)]) held.entries.add(key)
    })
    return (function* () {
      for (const file of files) yield* readFile(file, held, context)
    })()
  },
}

function recordVersion({ key, updatedAt, text }: ForeignRecord): string {
  return shortHash(key, updatedAt, text)
}

/** Yields the history that the KB lacks. */
function* readFile(file: SourceFile, held: Held, context: ImportContext): Generator<Stored> {
  const { planner } = context
  const secret = findEntriesWithSecrets(file, context)
  for (const [key, why] of secret)
    planner.count({ outcome: 'skipped', id: shortestAlias(key), ...skip(file, 'SECRET', why) })

  const hasGrown = new Map<string, boolean>()
  function isNew(id: string, keys: readonly string[]): boolean {
    if ([id, ...keys].some((key) => secret.has(key))) return false
    const isHeld = held.items.has(id)
    held.items.add(id)
    for (const key of keys) hasGrown.set(key, !isHeld || hasGrown.get(key) === true)
    return !isHeld
  }
  const onFault = (line: number, why: string): void => planner.skip(skip(file, 'MALFORMED', why, line))
  for (const { events, records = [] } of readExport(readJsonLines(file, context), onFault)) {
    const fresh = events.filter((event) => isNew(event.id, keysOf(event)))
    // The copies of one record go in together, or not at all.
    const changed = new Set(
      records.filter((each) => isNew(recordVersion(each), [each.key])).map(({ key }) => key),
    )
    yield { events: fresh, records: records.filter(({ key }) => changed.has(key)) }
  }
  for (const [key, isChanged] of hasGrown) {
    const outcome = !isChanged ? 'unchanged' : held.entries.has(key) ? 'updated' : 'taken'
    held.entries.add(key)
    planner.count({ outcome, file: file.name, id: shortestAlias(key) })
  }
}

/**
 * Finds the entries that hold a credential, and those that they replace or are replaced by, each with the reason.
 * Leaving out only the one event could drop a contest, or bring back what was replaced.
 */
function findEntriesWithSecrets(
  file: SourceFile,
  { planner: { findSecret } }: ImportContext,
): Map<string, string> {
  const secrets = new Map<string, string>()
  if (!findSecret) return secrets
  const links = new Map<string, string[]>()
  for (const { events, records = [] } of readExport(readJsonLines(file), () => {})) {
    for (const item of [...events, ...records]) {
      const keys = 'id' in item ? keysOf(item) : [item.key]
      for (const key of keys.length > 1 ? keys : []) links.set(key, [...(links.get(key) ?? []), ...keys])
      const found = findSecret(item)
      if (found)
        for (const key of keys.length > 0 ? keys : [(item as MemoryEvent).id])
          secrets.set(key, `its ${found}`)
    }
  }
  for (const key of secrets.keys())
    for (const other of links.get(key) ?? [])
      if (!secrets.has(other))
        secrets.set(other, 'it replaces, or is replaced by, an entry that holds a credential')
  return secrets
}

function isHeader(value: unknown): boolean {
  return isObject(value) && value.moot === 'export'
}

/** Turns an export's parsed lines into batches. `onFault` is told of each bad line, and of lines that are missing. */
export function* readExport(
  lines: Iterable<JsonLine>,
  onFault: (line: number, why: string) => void,
): Generator<Stored> {
  let batch: Required<Stored> = { events: [], records: [] }
  const batchSize = (): number => batch.events.length + batch.records.length
  /** The events and records since the header. Undefined between exports, which may have been joined end to end. */
  let found: number | undefined
  let last = 0
  for (const { line, value } of lines) {
    last = line
    const before = batchSize()
    const fault = addLine(batch, value)
    if (fault) onFault(line, fault)
    if (isHeader(value)) found = 0
    else if (found !== undefined) found += fault ? 1 : batchSize() - before
    if (isObject(value) && value.moot === 'end' && !('type' in value)) {
      const missing = Number(value.events) + Number(value.records) - (found ?? 0)
      if (missing > 0) onFault(line, `the export should have ${missing} more of its events and records`)
      found = undefined
    }
    if (batchSize() < BATCH_LINES) continue
    yield batch
    batch = { events: [], records: [] }
  }
  if (found !== undefined)
    onFault(last, 'the export has no last line, so it was cut short and the rest is missing')
  if (batchSize() > 0) yield batch
}

/** Adds a line's event or records to the batch, or returns the reason why it cannot. */
function addLine(batch: Required<Stored>, value: unknown): string | undefined {
  if (!isObject(value) || 'type' in value || !('moot' in value)) {
    const fault = eventFault(value)
    if (!fault) batch.events.push(value as MemoryEvent)
    return fault
  }
  if (isHeader(value) && value.version !== EXPORT_VERSION)
    throw new MootError(
      'UNSUPPORTED',
      `This export is of version ${JSON.stringify(value.version)}, and this release reads version ${EXPORT_VERSION}. Upgrade Mootbook to import it.`,
    )
  if (value.moot !== 'records') return undefined
  if (!Array.isArray(value.records)) return 'its "records" field is not a list'
  const fault = value.records.map(recordFault).find(Boolean)
  if (!fault) batch.records.push(...value.records)
  return fault
}

import {
  type Entry,
  eventFault,
  type ForeignRecord,
  type MemoryEvent,
  type MemoryStore,
  MootError,
  type Stored,
} from '@mootbook/core'
import { isObject, pagesOf, recordFault } from '@mootbook/core/driver'
import { safeJson } from '@mootbook/core/view'

const VERSION = 1
const BATCH_LINES = 1000

/** For whoever reads the file with other tools. Import goes by the events alone. */
function standingOf({ id, key, status, contests, conflict, supersedes, supersededBy }: Entry): object {
  const openContests = contests
    .filter(({ open }) => open)
    .map(({ id, author, agent, at, reason, proposal }) => ({ id, author, agent, at, reason, proposal }))
  return {
    moot: 'entry',
    id,
    key,
    status,
    openContests,
    supersedes,
    supersededBy,
    ...(conflict && { conflict }),
  }
}

function linesOf(values: readonly unknown[]): string {
  return values.map((value) => `${safeJson(value)}\n`).join('')
}

/** Returns the number of entries. */
export async function* asLossless(store: Pick<MemoryStore, 'dump' | 'list'>): AsyncGenerator<string, number> {
  yield linesOf([{ moot: 'export', version: VERSION }])
  const count = { events: 0, records: 0, entries: 0 }
  for await (const { events, records = [] } of store.dump()) {
    // Copies of one record must be loaded together, so they share a line.
    const copies = new Map<string, ForeignRecord[]>()
    for (const record of records) copies.set(record.key, [...(copies.get(record.key) ?? []), record])
    yield linesOf([...events, ...[...copies.values()].map((each) => ({ moot: 'records', records: each }))])
    count.events += events.length
    count.records += records.length
  }
  for await (const entries of pagesOf(store, { all: true })) {
    yield linesOf(entries.map(standingOf))
    count.entries += entries.length
  }
  yield linesOf([{ moot: 'end', ...count }])
  return count.entries
}

/** Whether the first line of a file, parsed, is that of a lossless export. */
export function isExportHeader(value: unknown): boolean {
  return isObject(value) && value.moot === 'export'
}

function checkVersion(version: unknown): void {
  if (version === VERSION) return
  const message = `This export is of version ${JSON.stringify(version)}, and this release reads version ${VERSION}. Upgrade Mootbook to import it.`
  throw new MootError('UNSUPPORTED', message)
}

/** Adds a line to the batch, or says why it cannot be. */
function take(value: unknown, batch: Required<Stored>): string | undefined {
  if (!isObject(value) || 'type' in value || !('moot' in value)) {
    const fault = eventFault(value)
    if (!fault) batch.events.push(value as MemoryEvent)
    return fault
  }
  if (value.moot === 'export') checkVersion(value.version)
  if (value.moot !== 'records') return undefined
  if (!Array.isArray(value.records)) return 'its "records" field is not a list'
  const fault = value.records.map(recordFault).find(Boolean)
  if (!fault) batch.records.push(...value.records)
  return fault
}

/**
 * The history in a lossless export, for `load`, from the file's parsed lines. `skip` hears of each line that is
 * left out, and of a file that has lost lines or its end.
 */
export async function* readExport(
  lines: Iterable<{ line: number; value: unknown }> | AsyncIterable<{ line: number; value: unknown }>,
  skip: (line: number, why: string) => void,
): AsyncGenerator<Stored> {
  let batch: Required<Stored> = { events: [], records: [] }
  const sizeOf = ({ events, records }: Required<Stored>): number => events.length + records.length
  /** Since the header; nothing outside one. Exports may have been joined end to end. */
  let found: number | undefined
  let last = 0
  for await (const { line, value } of lines) {
    last = line
    const before = sizeOf(batch)
    const fault = take(value, batch)
    if (fault) skip(line, fault)
    if (isExportHeader(value)) found = 0
    else if (found !== undefined) found += fault ? 1 : sizeOf(batch) - before
    if (isObject(value) && value.moot === 'end' && !('type' in value)) {
      const missing = Number(value.events) + Number(value.records) - (found ?? 0)
      if (missing > 0) skip(line, `the export should have ${missing} more of its events and records`)
      found = undefined
    }
    if (sizeOf(batch) < BATCH_LINES) continue
    yield batch
    batch = { events: [], records: [] }
  }
  if (found !== undefined)
    skip(last, 'the export has no last line, so it was cut short and the rest is missing')
  if (sizeOf(batch) > 0) yield batch
}

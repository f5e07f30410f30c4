// `moot export`: streams a KB out. The lossless format is here, and the two formats for reading are beside it.
import * as fs from 'node:fs'
import { basename, dirname, join, relative } from 'node:path'
import { type Entry, type Memory, type MemoryStore, MootError, messageOf } from '@mootbook/core'
import { groupBy, invalid, listPages, randomId } from '@mootbook/core/driver'
import { safeJson } from '@mootbook/core/view'
import { renameFile } from '@mootbook/node'
import type { Project } from '../../project/open.js'
import { asGnosis, isGnosisMemory } from './gnosis.js'
import { asMarkdown, MARKDOWN_HEAD } from './markdown.js'

/** The version of the lossless format. */
export const EXPORT_VERSION = 1

export type ExportFormat = 'jsonl' | 'gnosis' | 'markdown'

export interface ExportOptions {
  /** `jsonl`, which is lossless, by default. */
  format?: ExportFormat
  /** Given the text a piece at a time, and awaited. */
  write(text: string): unknown
}

export interface ExportResult {
  format: ExportFormat
  /** How many entries it holds, with the retracted and superseded ones. */
  entries: number
}

type Write = ExportOptions['write']

/** Each writes a whole export, and returns the number of entries. */
const EXPORTERS: Readonly<Record<ExportFormat, (store: MemoryStore, write: Write) => Promise<number>>> = {
  jsonl: writeLossless,
  gnosis: (store, write) => writeEntries(store, write, asGnosis),
  async markdown(store, write) {
    await write(MARKDOWN_HEAD)
    return writeEntries(store, write, asMarkdown)
  },
}

export async function exportMemory(
  memory: MemoryStore | Memory,
  { format = 'jsonl', write }: ExportOptions,
): Promise<ExportResult> {
  if (!Object.hasOwn(EXPORTERS, format))
    throw invalid(`format must be one of: ${Object.keys(EXPORTERS).join(', ')}.`)
  return {
    format,
    entries: await EXPORTERS[format]('store' in memory ? await memory.store() : memory, write),
  }
}

export async function exportToFile(
  project: Project,
  file: string,
  format: ExportFormat,
): Promise<ExportResult> {
  let temporary: string | undefined
  try {
    const before = fs.statSync(file, { throwIfNoEntry: false })
    // A pipe or a device is written to as it is.
    const isStream = before !== undefined && !before.isFile()
    let path = file
    if (!isStream)
      path = before ? fs.realpathSync(file) : join(fs.realpathSync(dirname(file)), basename(file))
    const name = relative(project.root, path).replaceAll('\\', '/').toLowerCase()
    // An export there would be read as part of the memory, or replace it.
    if (name.startsWith('.moot/') || isGnosisMemory(name, before !== undefined))
      throw new MootError(
        'REFUSED',
        `${path} is where this project keeps its memory. Export to another place.`,
      )

    temporary = isStream ? undefined : join(dirname(path), `.moot-${randomId()}.tmp`)
    const descriptor = fs.openSync(temporary ?? path, temporary ? 'wx' : 'w', before?.mode)
    let result: ExportResult
    try {
      result = await exportMemory(project, { format, write: (text) => fs.writeFileSync(descriptor, text) })
      if (temporary) fs.fsyncSync(descriptor)
    } finally {
      fs.closeSync(descriptor)
    }
    if (temporary) renameFile(temporary, path)
    return result
  } catch (cause) {
    if (cause instanceof MootError) throw cause
    throw new MootError('STORAGE', `Could not write ${file}: ${messageOf(cause)}`, { cause })
  } finally {
    if (temporary) fs.rmSync(temporary, { force: true })
  }
}

async function writeEntries(
  store: MemoryStore,
  write: Write,
  format: (entry: Entry) => string,
): Promise<number> {
  let count = 0
  for await (const entries of listPages(store, { all: true })) {
    await write(entries.map(format).join(''))
    count += entries.length
  }
  return count
}

function asLine(value: unknown): string {
  return `${safeJson(value)}\n`
}

async function writeLossless(store: MemoryStore, write: Write): Promise<number> {
  await write(asLine({ moot: 'export', version: EXPORT_VERSION }))
  const count = { events: 0, records: 0 }
  for await (const { events, records = [] } of store.dump()) {
    // The copies of one record must be loaded together, so they share a line.
    const copies = groupBy(records, ({ key }) => [key])
    const recordLines = [...copies.values()].map((each) => ({ moot: 'records', records: each }))
    await write([...events, ...recordLines].map(asLine).join(''))
    count.events += events.length
    count.records += records.length
  }
  const entries = await writeEntries(store, write, summarise)
  await write(asLine({ moot: 'end', ...count, entries }))
  return entries
}

/** Makes a line with an entry's status, for whoever reads the file with other tools. An import goes by the events. */
function summarise({ id, key, status, contests, conflict, supersedes, supersededBy }: Entry): string {
  const openContests = contests
    .filter(({ open }) => open)
    .map(({ id, author, agent, at, reason, proposal }) => ({ id, author, agent, at, reason, proposal }))
  return asLine({
    moot: 'entry',
    id,
    key,
    status,
    openContests,
    supersedes,
    supersededBy,
    ...(conflict && { conflict }),
  })
}

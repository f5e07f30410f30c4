// `moot import`: finds each file's format, has its importer read it, and stores the planner's events in batches.
import { basename } from 'node:path'
import { type MemoryStore, MootError, type Stored } from '@mootbook/core'
import {
  checkName,
  checkOptions,
  invalid,
  isUntrustedAgent,
  loadSecretFinder,
  personOnlyError,
} from '@mootbook/core/driver'
import { readConfigs } from '../../config/kbs.js'
import type { Project } from '../../project/open.js'
import { isMarkdownExport, MarkedEntries, parseMarkers } from '../../promoted/markers.js'
import { classify, classifyByFolder } from './adr.js'
import { parseRecord } from './adr-record.js'
import {
  DATE_ORDERS,
  IMPORT_FORMATS,
  IMPORTERS,
  type ImportFormat,
  type ImportOptions,
  type ImportReport,
} from './api.js'
import { DOCUMENT_FILE, parseDocument } from './document.js'
import {
  type FoundFile,
  type ImportContext,
  type Importer,
  type Item,
  type Skip,
  type SourceFile,
  skip,
} from './importer.js'
import { readTags } from './notes.js'
import { Planner } from './planner.js'
import { JSON_FILE, parseJsonLines, readTextLines, Sources, withSlashes } from './sources.js'
import type { UpdateRequest } from './update.js'

/** How many lines of a JSON file may come before one that shows its format. */
const LINES_TRIED = 50
const BATCH_ITEMS = 1000
const BATCH_CHARACTERS: number = 2 ** 20

type Importers = ReadonlyMap<ImportFormat, Importer>

/** History to store, and the changed items whose entries must be read first. */
interface Batch extends Stored {
  changed: UpdateRequest[]
}

export async function importMemory(project: Project, options: ImportOptions): Promise<ImportReport> {
  checkImportOptions(options)
  const { dateOrder, dryRun = false, onProgress } = options
  const { root, kb } = project
  const { user, kbs } = readConfigs(root)
  const isShared = kbs.some(({ name, isInRepository }) => name === kb && !isInRepository)
  const importers = new Map<ImportFormat, Importer>()
  for (const format of IMPORT_FORMATS) importers.set(format, (await IMPORTERS[format]()).importer)
  const logFolders = [...importers.values()].flatMap(({ logFolder }) => logFolder ?? [])
  const sources = await Sources.at(options, root, isShared, logFolders)

  const counts = { taken: 0, updated: 0, unchanged: 0, skipped: 0, gone: 0, removed: 0 }
  const report: ImportReport = { kb, dryRun, formats: {}, ...counts, files: [], items: [], notes: [] }
  const allowsSecrets = options.allowSecrets === true && project.agent === undefined
  const store = await project.store({ kb })
  const marked = new MarkedEntries(store)
  const planner = new Planner(sources, report, marked, allowsSecrets ? undefined : await loadSecretFinder())
  const isAgent = isUntrustedAgent(project, user.trustedAgents)
  if (options.undo) {
    if (isAgent) throw personOnlyError('take back an import', project)
    await planner.undo(store, options.path)
    return report
  }

  const { files, neighbours, skipped } = findFiles(sources, importers, options)
  const listeners = [(batch: Stored): void => planner.earlier.add(batch)]
  const bytesBefore = new Map<SourceFile, number>()
  let total = 0
  const context: ImportContext = {
    root,
    dateOrder,
    agent: project.agent,
    neighbours,
    planner,
    marked,
    watchHistory: (listener) => listeners.push(listener),
    onRead(file, share) {
      // The last byte is not done until it is stored.
      const done = Math.min((bytesBefore.get(file) ?? 0) + Math.floor(file.size * share), total - 1)
      onProgress?.({ done, total })
    },
  }
  const readers: Iterable<Item | Skip | Stored>[] = [skipped]
  for (const [format, importer] of importers) {
    const own = files.filter((file) => file.format === format)
    for (const file of own) {
      bytesBefore.set(file, total)
      total += file.size
    }
    if (own.length > 0) readers.push(await importer.read(own, context))
  }
  for await (const batch of store.dump()) for (const listener of listeners) listener(batch)
  planner.earlier.buildIndexes()

  await storeBatches(store, planBatches(readers, planner), planner, { dryRun, isAgent })
  await planner.finish(store, files, isAgent)
  onProgress?.({ done: total, total })
  return report
}

function checkImportOptions(options: ImportOptions): void {
  checkOptions(options, [
    'path',
    'format',
    'exclude',
    'undo',
    'dryRun',
    'dateOrder',
    'allowSecrets',
    'onProgress',
  ])
  const { path, format, dateOrder, exclude = [], undo = false, dryRun = false } = options
  if (typeof path !== 'string' || path.trim() === '') throw invalid('path must name a file or a folder.')
  if (typeof dryRun !== 'boolean') throw invalid('dryRun must be true or false.')
  if (typeof undo !== 'boolean') throw invalid('undo must be true or false.')
  if (!Array.isArray(exclude)) throw invalid('exclude must be a list of globs.')
  for (const glob of exclude) checkName(glob, 'exclude')
  if (format !== undefined && !IMPORT_FORMATS.includes(format))
    throw invalid(`format must be one of: ${IMPORT_FORMATS.join(', ')}.`)
  if (dateOrder !== undefined && !DATE_ORDERS.includes(dateOrder))
    throw invalid('dateOrder must be dmy or mdy.')
}

/** Finds the format of each file. Throws if nothing at the path has one. */
function findFiles(
  sources: Sources,
  importers: Importers,
  { path, format }: ImportOptions,
): { files: FoundFile[]; neighbours: FoundFile[]; skipped: Skip[] } {
  const all = sources
    .listFiles()
    .map((each) => ('code' in each ? each : recognise(each, importers, format, !sources.isFolder)))
  const files = all.filter((each) => 'format' in each)
  const skipped = all.filter((each) => 'code' in each)
  if (files.length === 0 && !skipped.some(({ code }) => code === 'EMPTY' || code === 'EXCLUDED'))
    throw nothingToImport(path, skipped)
  const mayBeRecord = files.some(({ format, kind }) => format === 'adr' && kind !== 'template')
  const neighbours = (mayBeRecord ? sources.listNeighbours() : [])
    .map((file) => recognise(file, importers, format, false))
    .filter((each) => 'format' in each)
  classifyByFolder([...files, ...neighbours])
  return { files, neighbours, skipped }
}

function nothingToImport(path: string, skipped: readonly Skip[]): MootError {
  const cause = skipped.length === 1 ? skipped[0] : skipped.find(({ code }) => code !== 'UNRECOGNISED')
  const why = cause
    ? ` ${cause.file}${cause.line ? `:${cause.line}` : ''} was skipped: ${cause.message}.`
    : ''
  return new MootError(
    cause?.code === 'TOO_LARGE' ? 'TOO_LARGE' : 'INVALID_INPUT',
    `Nothing in ${JSON.stringify(path)} can be imported.${why} The formats are: ${IMPORT_FORMATS.join(', ')}.`,
  )
}

/** In a folder, a file's name says whether it is worth opening. One that was named alone is always opened. */
function recognise(
  file: SourceFile,
  importers: Importers,
  given: ImportFormat | undefined,
  isAlone: boolean,
): FoundFile | Skip {
  const name = basename(file.path)
  const fits = (format: ImportFormat): boolean => importers.get(format)?.fileName.test(name) === true
  const owner = IMPORT_FORMATS.find((format) => importers.get(format)?.owns?.(withSlashes(file.path)))
  if (owner && !fits(owner)) return skip(file, 'UNRECOGNISED', `it is not a file in the format ${owner}`)
  // Read in another format, private notes would lose their safeguards.
  if (given && owner !== 'agent-notes') {
    if (!isAlone && !fits(given))
      return skip(file, 'UNRECOGNISED', `its name is not that of a file in the format ${given}`)
    return given === 'adr' || given === 'markdown'
      ? recogniseMarkdown(file, given)
      : { ...file, format: given }
  }
  if (owner) return { ...file, format: owner }
  if (JSON_FILE.test(name)) return recogniseJson(file, importers)
  const json = isAlone ? recogniseJson(file, importers) : undefined
  if (json && 'format' in json) return json
  if (DOCUMENT_FILE.test(name)) return recogniseMarkdown(file)
  const format = IMPORT_FORMATS.find(fits)
  if (format) return { ...file, format }
  const text = isAlone ? recogniseMarkdown(file) : undefined
  if (text && (/\.txt$|^[^.]+$/i.test(name) || ('format' in text && text.kind === 'record'))) return text
  return skip(file, 'UNRECOGNISED', 'it is not Markdown, reStructuredText, AsciiDoc or JSON Lines')
}

function recogniseJson(file: SourceFile, importers: Importers): FoundFile | Skip {
  const faults: Skip[] = []
  let tried = 0
  for (const each of parseJsonLines(file)) {
    if ('code' in each) faults.push(each)
    else
      for (const [format, { matchesLine }] of importers)
        if (matchesLine?.(each.value)) return { ...file, format }
    if (++tried === LINES_TRIED) break
  }
  if (tried === 0) return skip(file, 'EMPTY', 'it is empty')
  const fault = faults.length === tried ? faults[0] : undefined
  if (fault && (fault.code !== 'MALFORMED' || /\.jsonl$/i.test(file.path))) return fault
  return skip(file, 'UNRECOGNISED', 'it is not a Gnosis file, an MCP memory file or a Mootbook export')
}

function recogniseMarkdown(file: SourceFile, given?: 'adr' | 'markdown'): FoundFile | Skip {
  const lines = readTextLines(file)
  if (!Array.isArray(lines)) return lines
  if (lines.every((line) => line.trim() === '')) return skip(file, 'EMPTY', 'it is empty')
  const markers = new Map<number, string>()
  for (const [at, line] of lines.entries())
    for (const key of parseMarkers(line).slice(0, 1)) markers.set(at, key)
  const document = parseDocument(lines, file.path)
  const notes: FoundFile = { ...file, format: 'markdown', kind: 'notes', markers, tags: readTags(document) }
  if (given === 'markdown') return notes
  // As notes, its entries would all come back a second time, and the retracted ones as live.
  if (isMarkdownExport(lines))
    return skip(file, 'UNRECOGNISED', 'it is a Markdown export, which is for reading. Import a JSONL export')
  const record = parseRecord(file, document)
  const kind = classify(record)
  if (given === 'adr' && (kind === 'notes' || kind === 'numbered'))
    return { ...notes, format: 'adr', kind: 'record', record }
  // Notes are parsed again when their turn comes, so that a large folder of them is never in memory.
  return kind === 'notes' ? notes : { ...notes, format: 'adr', kind, record }
}

function* planBatches(
  readers: readonly Iterable<Item | Skip | Stored>[],
  planner: Planner,
): Generator<Batch> {
  let batch: Batch = { events: [], changed: [] }
  let characters = 0
  function takeBatch(): Batch {
    const full = batch
    batch = { events: [], changed: [] }
    characters = 0
    return full
  }
  for (const reader of readers) {
    for (const each of reader) {
      if ('code' in each) planner.skip(each)
      else if ('events' in each) yield* [takeBatch(), { ...each, changed: [] }]
      else {
        const planned = planner.plan(each)
        if (!Array.isArray(planned)) batch.changed.push(planned)
        else if (planned.length > 0) batch.events.push(...planned)
        else continue
        characters += each.content.text.length
        if (batch.events.length + batch.changed.length >= BATCH_ITEMS || characters >= BATCH_CHARACTERS)
          yield takeBatch()
      }
    }
  }
  yield batch
}

/**
 * Stores the batches in as few loads as it can, since each may need approval, and in none if they add nothing.
 * A store need not answer reads during a load, so a batch with changed items ends one load and begins the next.
 */
async function storeBatches(
  store: MemoryStore,
  batches: Generator<Batch>,
  planner: Planner,
  { dryRun, isAgent }: { dryRun: boolean; isAgent: boolean },
): Promise<void> {
  const isEmpty = ({ events, records = [] }: Stored): boolean => events.length + records.length === 0
  let next = batches.next()
  function* untilNextRead(): Generator<Stored> {
    do {
      const { events, records } = next.value as Batch
      if (!isEmpty({ events, records })) yield { events, records }
      next = batches.next()
    } while (!next.done && next.value.changed.length === 0)
  }
  try {
    while (!next.done) {
      const { events, changed } = next.value
      // Superseded items go last, since their replacements may get new entries.
      const rank = ({ item }: UpdateRequest): number => Number(item.fate.is === 'superseded')
      for (const request of changed.sort((a, b) => rank(a) - rank(b)))
        events.push(...(await planner.update(store, request, isAgent)))
      if (dryRun || isEmpty(next.value)) next = batches.next()
      else await store.load({ batches: untilNextRead() })
    }
  } finally {
    // Closes the file that is being read.
    batches.return(undefined)
  }
}

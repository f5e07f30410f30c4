// Imports Gnosis files. A line keeps its id, unless another entry has that id or the line was exported from an entry here.
import type { Content, Entry, ForeignRecord } from '@mootbook/core'
import { createdKey, isObject, shortestAlias } from '@mootbook/core/driver'
import { fromGnosis, GNOSIS_LOG } from '@mootbook/store-jsonl/format'
import { isExportedText, toGnosisId } from '../export/gnosis.js'
import {
  deriveId,
  type ImportContext,
  type Importer,
  type Item,
  type Skip,
  type SourceFile,
  shortHash,
  skip,
} from './importer.js'
import { JSON_FILE, readJsonLines } from './sources.js'

const VALID_ID: RegExp = /^[^\p{C}\s]{1,64}$/u

/** The keys of the entries here that a Gnosis line may have been written from, by `birthMark`. */
type Exportable = Map<string, string>

export const importer: Importer = {
  fileName: JSON_FILE,
  logFolder: GNOSIS_LOG,
  matchesLine: (value) =>
    isObject(value) && 'id' in value && 'text' in value && 'topics' in value && !('v' in value),
  read(files, context) {
    const exportable: Exportable = new Map()
    context.watchHistory(({ events }) => {
      for (const event of events)
        if (createdKey(event) === event.id) exportable.set(birthMark(event.id, event.at), event.id)
    })
    return (function* () {
      // An export gives other letters to a key that `gn` could not look up.
      for (const [key, { createdAt }] of context.planner.earlier.foreign)
        if (toGnosisId(key) !== key) exportable.set(birthMark(toGnosisId(key), createdAt), key)
      for (const file of files) yield* readFile(file, exportable, context)
    })()
  },
}

function birthMark(id: string, createdAt: string): string {
  return `${shortestAlias(id)} ${Date.parse(createdAt)}`
}

function identify({ key, createdAt }: ForeignRecord): string {
  return deriveId('gnosis', key, createdAt)
}

function* readRecords(
  file: SourceFile,
  context?: ImportContext,
): Generator<[line: number, record: ForeignRecord]> {
  for (const { line, value } of readJsonLines(file, context)) {
    const record = fromGnosis(value)
    if ('fault' in record) context?.planner.skip(skip(file, 'MALFORMED', record.fault, line))
    else yield [line, record]
  }
}

/** Reads the file twice: a link may name a later line, whose key here must be known by then. */
function* readFile(file: SourceFile, exportable: Exportable, context: ImportContext): Generator<Item | Skip> {
  const { earlier } = context.planner
  function findSourceEntry({ key: id, createdAt }: ForeignRecord): string | undefined {
    const key = exportable.size > 0 ? exportable.get(birthMark(id, createdAt)) : undefined
    return key !== undefined && toGnosisId(key).startsWith(id) ? key : undefined
  }
  /** Gives the id three more letters if another entry has it. */
  function avoidClash(record: ForeignRecord): string | undefined {
    const holder = earlier.foreign.get(record.key)
    const isTaken =
      holder && holder.createdAt !== record.createdAt && holder.textHash !== shortHash(record.text)
    return isTaken ? record.key + identify(record).slice(0, 3) : undefined
  }

  // A union merge leaves one id on several lines. The one that was changed last is taken.
  const newest = new Map<string, { line: number; updatedAt: string; key?: string }>()
  for (const [line, record] of readRecords(file)) {
    const other = newest.get(record.key)
    if (other && other.updatedAt >= record.updatedAt) continue
    const key = findSourceEntry(record) ?? avoidClash(record)
    newest.set(record.key, { line, updatedAt: record.updatedAt, key })
  }
  const keyFor = (id: string): string => newest.get(id)?.key ?? id

  for (const [line, record] of readRecords(file, context)) {
    const { key: id, topics, text, related, author, createdAt, updatedAt } = record
    const taken = newest.get(id)?.line ?? line
    if (taken !== line) {
      yield skip(file, 'DUPLICATE', `line ${taken} has the same id, and is no older`, line)
      continue
    }
    const key = keyFor(id)
    const isNewlyRenamed = key !== id && !earlier.items.has(key)
    yield {
      identity: identify(record),
      key,
      file,
      line,
      content: {
        topics: topics.length > 0 ? topics : ['gnosis'],
        text,
        kind: 'note',
        related: related.map(keyFor),
      },
      fate: { is: 'live' },
      author,
      createdAt,
      updatedAt,
      writtenFrom: findSourceEntry(record),
      complete,
      doubt: VALID_ID.test(id) ? undefined : skip(file, 'MALFORMED', 'its id is not a name', line),
      notes: isNewlyRenamed ? [`Another entry has the id ${id}, so this one is ${key}.`] : undefined,
    }
  }
}

/** A line has no kind or claim, so it cannot take an entry's away. Nor is the status that an export adds a new wording. */
function complete(content: Content, entry: Entry): Content {
  const { kind, claim } = entry
  const text = isExportedText(entry, content.text) ? entry.text : content.text
  return { ...content, text, kind, ...(claim && { claim }) }
}

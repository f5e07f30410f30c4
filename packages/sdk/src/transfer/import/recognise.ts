import { basename, dirname } from 'node:path'
import { eventFault } from '@mootbook/core'
import { promotedKeysIn } from '../../promoted/markers.js'
import { isExportHeader } from '../export/lossless.js'
import { isMarkdownExport } from '../export/markdown.js'
import { type Kind, kindOf } from './adr/kind.js'
import { type DecisionRecord, readRecord } from './adr/record.js'
import type { ImportFormat } from './api.js'
import { isGnosisLine } from './gnosis.js'
import { type Skip, skip } from './item.js'
import { outlineOf } from './markdown/outline.js'
import { isMcpLine } from './mcp-memory.js'
import { jsonLines, textLines } from './read.js'
import type { SourceFile } from './sources.js'

const MARKDOWN: RegExp = /\.(?:md|mdx|mdc|markdown|mdown|mkd)$|^\.(?:cursor|windsurf|cline)rules$/i
const JSON_LINES: RegExp = /\.(?:json|jsonl|ndjson)$/i
/** How many lines of a file may come before one that shows its format. */
const LINES_TRIED = 50

type JsonFormat = Exclude<ImportFormat, 'adr' | 'markdown'>

/** A file, and what it holds. `marks` are the keys that `moot promote` left in it, by the index of their line. */
export type Found =
  | { is: JsonFormat; file: SourceFile }
  | { is: Kind; file: SourceFile; record: DecisionRecord | undefined; marks: Map<number, string> }

function formatOf(value: unknown): JsonFormat | undefined {
  if (isExportHeader(value) || eventFault(value) === undefined) return 'jsonl'
  if (isMcpLine(value)) return 'mcp-memory'
  return isGnosisLine(value) ? 'gnosis' : undefined
}

function asJson(file: SourceFile): Found | Skip {
  let tried = 0
  let fault: Skip | undefined
  let hasJson = false
  for (const each of jsonLines(file)) {
    const format = 'value' in each ? formatOf(each.value) : undefined
    if (format) return { is: format, file }
    if ('code' in each) fault ??= each
    else hasJson = true
    if (++tried === LINES_TRIED) break
  }
  if (tried === 0) return skip(file, 'EMPTY', 'it is empty')
  if (fault && !hasJson && (fault.code !== 'MALFORMED' || /\.jsonl$/i.test(file.path))) return fault
  return skip(file, 'UNRECOGNISED', 'it is not a Gnosis file, an MCP memory file or a Mootbook export')
}

function marksIn(lines: readonly string[]): Map<number, string> {
  const marks = new Map<number, string>()
  lines.forEach((line, at) => {
    const [key] = promotedKeysIn(line)
    if (key !== undefined) marks.set(at, key)
  })
  return marks
}

function asMarkdown(file: SourceFile, format: ImportFormat | undefined): Found | Skip {
  const lines = textLines(file)
  if (!Array.isArray(lines)) return lines
  if (lines.every((line) => line.trim() === '')) return skip(file, 'EMPTY', 'it is empty')
  const marks = marksIn(lines)
  if (format === 'markdown') return { is: 'notes', file, record: undefined, marks }
  // As notes, its entries would all come back a second time, and the retracted ones live.
  if (isMarkdownExport(lines))
    return skip(file, 'UNRECOGNISED', 'it is a Markdown export, which is for reading. Import a JSONL export')
  const record = readRecord(file, outlineOf(lines))
  const kind = kindOf(record)
  const is = format === 'adr' && (kind === 'notes' || kind === 'numbered') ? 'record' : kind
  // Notes are read again when their turn comes, so that a large folder of them is never in memory.
  return { is, file, record: is === 'record' || is === 'numbered' ? record : undefined, marks }
}

/** In a folder, a file's name says whether it is worth opening. One that was named alone is always opened. */
export function recognise(
  file: SourceFile,
  format: ImportFormat | undefined,
  isAlone: boolean,
): Found | Skip {
  const name = basename(file.path)
  const isProse = format === 'adr' || format === 'markdown'
  if (format && !isProse && (isAlone || JSON_LINES.test(name))) return { is: format, file }
  if (isProse && (isAlone || MARKDOWN.test(name))) return asMarkdown(file, format)
  if (format) return skip(file, 'UNRECOGNISED', `its name is not that of a file in the format ${format}`)
  if (JSON_LINES.test(name)) return asJson(file)
  if (!isAlone && !MARKDOWN.test(name)) return skip(file, 'UNRECOGNISED', 'it is not Markdown or JSON Lines')
  const json = isAlone ? asJson(file) : undefined
  if (json && !('code' in json)) return json
  const found = asMarkdown(file, undefined)
  const isText =
    MARKDOWN.test(name) || /\.txt$|^[^.]+$/i.test(name) || ('is' in found && found.is === 'record')
  return isText ? found : skip(file, 'UNRECOGNISED', 'it is not Markdown or JSON Lines')
}

/** Settles the kinds that depend on whether a file's folder is one of records. */
export function inCompany(found: readonly Found[]): Found[] {
  const balance = new Map<string, number>()
  for (const { is, file } of found) {
    const weight = is === 'record' || is === 'template' ? 1 : is === 'notes' ? -1 : 0
    balance.set(dirname(file.path), (balance.get(dirname(file.path)) ?? 0) + weight)
  }
  return found.map((each) => {
    if (each.is !== 'numbered' && each.is !== 'index') return each
    if ((balance.get(dirname(each.file.path)) ?? 0) <= 0) return { ...each, is: 'notes' }
    return each.is === 'numbered' ? { ...each, is: 'record' } : each
  })
}

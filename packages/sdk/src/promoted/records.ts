// The project's decision records: where they are, and how a promoted one follows its entry.
import { type Dirent, readdirSync } from 'node:fs'
import { join, posix } from 'node:path'
import { type Entry, MootError } from '@mootbook/core'
import { gitList } from '@mootbook/node'
import { pathInProject } from '../citations/source.js'
import type { Drafts } from '../files/drafts.js'
import { findLineEnd, splitKeepingEnds } from '../files/drafts.js'
import {
  isPurged,
  type Leftover,
  type MarkedEntries,
  parseMarkers,
  readMarkers,
  readText,
  rewriteIfPossible,
} from './markers.js'
import {
  escapeLine,
  escapeText,
  escapeTitle,
  formatOrigin,
  INHERITED_CONTEST,
  makeTitle,
  ORIGIN,
} from './prose.js'
import { getStatus, parseStatus, setStatus } from './status.js'

/** The usual names of a folder of records. */
export const RECORD_FOLDER: RegExp =
  /^(?:adrs?|(?:architectur(?:e|al)[-_])?decisions?(?:[-_](?:records?|log))?)$/i
const DEFAULT_FOLDER = 'docs/adr'
const SEARCH_DEPTH = 4
/** The files in which a project may name its folder of records. */
const FOLDER_SETTINGS: readonly (readonly [file: string, setting: RegExp])[] = [
  ['.adr-dir', /^\s*(\S.*)/],
  ['.log4brains.yml', /^[ \t]*adrFolder:[ \t]*["']?([^"'#\r\n]+)/m],
]
/** Other people's code, and samples, whose records are not this project's. */
const FOREIGN: RegExp =
  /^(?:\.|(?:node_modules|vendor|third[-_]party|dist|build|target|tests?|fixtures|testdata|examples?)$)/i
/** The name of a record in the folder. The groups are its prefix, its number or date, and its separator. */
const NUMBERED: RegExp = /^([a-z]{1,10}[-_]?)?(\d{4}-\d\d-\d\d|\d{1,8})([-_ ]).*\.(?:md|markdown)$/i
/** The name of what may be a record anywhere else. The group is all up to the end of its number. */
const RECORD_NAME: RegExp = /^([^\d]{0,11}(?:\d{4}-\d\d-\d\d|\d+)).*\.(?:md|markdown)$/i

const TITLE: RegExp = /^(# +(?:(?:adr|decision)?[- ]?\d{1,5}(?:[.:] | [-–—] ))?)(.*)/im
/** The headings of the sections that promoting fills from the entry. */
const FILLED: RegExp = /^## +(?:Context|Context and Problem Statement|Decision|Decision Outcome)\s*$/i
const INHERITED_CONTESTS: RegExp = new RegExp(`^[-*+] ${INHERITED_CONTEST} by .*[\\r\\n]{1,2}`, 'gm')
const CONTEST_NOTE: RegExp = / \(contested: see entry [^()]*\)$/
const INLINE_LINK: RegExp = /\[(?:\\.|[^\\[\]\r\n])*\]\([^()\s]*\)/g
const PURGED_STATUS = 'deprecated (its entry was purged)'

/** A file whose name begins with a number or a date. */
export interface RecordFile {
  /** From the project's root. */
  path: string
  prefix: string
  number: string
  separator: string
}

function readFolder(root: string, folder: string): Dirent[] {
  try {
    return readdirSync(join(root, folder), { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1))
  } catch {
    return []
  }
}

/** Lists the records in a folder and in its subfolders, oldest first. Links are not followed. */
export function listRecords(root: string, folder: string, depth: number = 1): RecordFile[] {
  const records = readFolder(root, folder).flatMap((item): RecordFile[] => {
    const path = posix.join(folder, item.name)
    if (item.isDirectory())
      return depth > 0 && !FOREIGN.test(item.name) ? listRecords(root, path, depth - 1) : []
    const [, prefix = '', number, separator = '-'] = NUMBERED.exec(item.name) ?? []
    return item.isFile() && number !== undefined ? [{ path, prefix, number, separator }] : []
  })
  const rank = ({ number }: RecordFile): number => Number(number.replaceAll('-', ''))
  return records.sort((a, b) => rank(a) - rank(b))
}

/** Of the folders with a usual name, finds the nearest to the root that has records, or else the nearest. */
function searchForFolder(root: string): string | undefined {
  const found: string[] = []
  let level = ['']
  for (let depth = 0; depth < SEARCH_DEPTH; depth++) {
    level = level.flatMap((folder) =>
      readFolder(root, folder)
        .filter((item) => item.isDirectory() && !FOREIGN.test(item.name))
        .map(({ name }) => posix.join(folder, name)),
    )
    found.push(...level.filter((folder) => RECORD_FOLDER.test(posix.basename(folder))))
    const used = found.find((folder) => listRecords(root, folder).length > 0)
    if (used) return used
  }
  // An empty `src/decisions` is more likely to be code.
  return found.find((folder) => /^(?:docs?\/|[^/]*$)/i.test(folder))
}

/** Finds the project's folder of records, from its root. `given` overrides what the project says. */
export function findRecordFolder(drafts: Drafts, given?: string): string {
  function checked(named: string, namedBy?: string): string {
    const folder = pathInProject(drafts.root, named.replaceAll('\\', '/'))
    if (folder !== undefined) return folder
    throw new MootError(
      'UNTRUSTED',
      `The ADR folder ${JSON.stringify(named)}${namedBy ? `, which ${namedBy} names,` : ''} is outside the repository or in .git, or leads there through a link. Name a folder of the repository.`,
    )
  }
  if (given !== undefined) return checked(given)
  for (const [file, setting] of FOLDER_SETTINGS) {
    const named = setting.exec(drafts.open(file).text ?? '')?.[1]?.trim()
    if (named) return checked(named, file)
  }
  return checked(searchForFolder(drafts.root) ?? DEFAULT_FOLDER)
}

/** Lists every file that may be a promoted record. It goes by names, since a record may have been moved. */
export async function listPossibleRecords(drafts: Drafts): Promise<string[]> {
  const files = await gitList(drafts.root, 'ls-files', '-z', '--cached', '--others', '--exclude-standard')
  const named = (files ?? []).filter((path) => RECORD_NAME.test(posix.basename(path)))
  try {
    const inFolder = listRecords(drafts.root, findRecordFolder(drafts)).map(({ path }) => path)
    return [...new Set([...inFolder, ...named])]
  } catch (error) {
    // Nothing was ever promoted to a folder that is refused.
    if (error instanceof MootError) return [...new Set(named)]
    throw error
  }
}

function linkTarget(path: string, from: string): string {
  return posix
    .relative(posix.dirname(from), path)
    .replace(/[ #%()?<>]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`)
}

/** Makes a Markdown link to the record at `path`, under its title, for the record at `from`. */
export function linkToRecord(drafts: Drafts, path: string, from: string): string {
  const title = /^# +(.*\S)/m.exec(readText(drafts, path))?.[1]?.replace(/(?<!\\)[[\]]/g, '\\$&')
  return `[${title ?? escapeLine(posix.basename(path))}](${linkTarget(path, from)})`
}

/** Updates the drafts of the promoted records among `paths`, and lists those that were out of date. */
export async function followRecords(
  drafts: Drafts,
  entries: MarkedEntries,
  paths: readonly string[],
): Promise<Leftover[]> {
  const marked = paths.flatMap((path) => {
    const [key] = readMarkers(drafts, path)
    return key === undefined ? [] : { path, key }
  })
  const outdated: Leftover[] = []
  for (const { path, key } of marked) {
    const entry = await entries.findByKey(key)
    const before = readText(drafts, path)
    if (!entry || before === '') continue
    const { id, status } = entry
    if (isPurged(entry)) {
      if (getStatus(before).toLowerCase() === PURGED_STATUS) continue
      outdated.push({ id, path, message: `The record holds the text of ${id}, which was purged.` })
      if (drafts.open(path).isReadOnly) continue
      for (const other of purgeRecord(drafts, path, paths))
        outdated.push({
          id,
          path: other,
          message: `A link has the purged title of ${id}. Change it by hand.`,
        })
      continue
    }
    let text = status === 'removed' ? before : reword(before, entry, await entries.listEarlierTexts(entry))
    // Purging an entry erases its contests, which the record of its replacement quotes.
    if (!entry.contests.some(({ on, reason }) => on !== id && reason !== ''))
      text = text.replace(INHERITED_CONTESTS, '')
    const replacements = await entries.listReplacements(entry)
    const [next] = replacements.flatMap((each) => marked.filter((record) => record.key === each.key))
    const written = getStatus(text)
    const due = nextStatus(written, entry, next && linkToRecord(drafts, next.path, path))
    if (due !== written) text = setStatus(text, due)
    if (text === before) continue
    rewriteIfPossible(drafts, path, text)
    const change = due === written ? 'has changed' : `is now ${status}`
    outdated.push({ id, path, message: `The record is of ${id}, which ${change}.` })
  }
  return outdated
}

/** A status only moves forward, since a record may be ahead of its entry until it is imported. */
function nextStatus(written: string, entry: Entry, linkToSuccessor: string | undefined): string {
  const words = written.replace(CONTEST_NOTE, '')
  const { standing = 'live' } = parseStatus([words])
  const id = escapeLine(entry.id)
  if (entry.status === 'superseded' && standing !== 'superseded')
    return `superseded by ${linkToSuccessor ?? `entry ${escapeLine(entry.supersededBy ?? '')}`}`
  if (standing === 'superseded' || standing === 'retracted') return written
  if (entry.status === 'retracted' || entry.status === 'removed')
    return `deprecated (entry ${id} was ${entry.status})`
  if (entry.status === 'contested') return `${words || 'proposed'} (contested: see entry ${id})`
  return entry.status === 'accepted' && /^\W*proposed\W*$/i.test(words) ? 'accepted' : words
}

/** Replaces an earlier text of the entry, if the record still has it word for word. */
function reword(record: string, entry: Entry, earlierTexts: readonly string[]): string {
  const end = findLineEnd(record)
  const block = (text: string): string => end + end + escapeText(text).join(end) + end + end
  const old = earlierTexts.find((text) => record.includes(block(text)))
  if (old === undefined || record.includes(block(entry.text))) return record
  const heading = (text: string): string => escapeTitle(makeTitle(text))
  return record
    .replace(block(old), () => block(entry.text))
    .replace(TITLE, (line, start, title) => (title === heading(old) ? start + heading(entry.text) : line))
    .replace(ORIGIN, () => formatOrigin(entry))
}

/** Empties the title and the sections that came from the entry. Sections that people added stay. */
function erase(record: string): string {
  const end = findLineEnd(record)
  let isFilled = false
  let isCode = false
  const kept = splitKeepingEnds(record).flatMap((line) => {
    if (line.startsWith('```')) isCode = !isCode
    if (parseMarkers(line).length > 0) return /<!-- moot:entry .*/s.exec(line)?.[0] ?? []
    if (isCode || !line.startsWith('## ')) return isFilled ? [] : line
    isFilled = FILLED.test(line)
    return isFilled ? `${line}${end}Purged.${end}${end}` : line
  })
  return setStatus(kept.join('').replace(TITLE, '$1Purged'), PURGED_STATUS)
}

/**
 * Erases a record. Its file's name and the links to it repeat its title, so they change too.
 * Returns the read-only files among `others` whose links could not be changed.
 */
function purgeRecord(drafts: Drafts, path: string, others: readonly string[]): string[] {
  const erased = erase(readText(drafts, path))
  const number = RECORD_NAME.exec(posix.basename(path))?.[1] ?? '0'
  const stem = posix.join(posix.dirname(path), `${number}-purged`)
  let renamed = `${stem}.md`
  for (let count = 2; renamed !== path && drafts.open(renamed).text !== undefined; count++)
    renamed = `${stem}-${count}.md`
  drafts.open(path).text = undefined
  drafts.open(renamed).text = erased
  const oldTarget = (from: string): string => `](${linkTarget(path, from)})`
  const linking = others.filter((other) => readText(drafts, other).includes(oldTarget(other)))
  for (const other of linking) {
    const relinked = readText(drafts, other).replace(INLINE_LINK, (link) =>
      link.endsWith(oldTarget(other)) ? linkToRecord(drafts, renamed, other) : link,
    )
    rewriteIfPossible(drafts, other, relinked)
  }
  return linking.filter((other) => drafts.open(other).isReadOnly)
}

import { posix } from 'node:path'
import { type Entry, MootError } from '@mootbook/core'
import { gitList } from '@mootbook/node'
import type { Drafts } from '../../files/drafts.js'
import { findLineEnd, splitKeepingEnds } from '../../files/lines.js'
import { isPurged, type MarkedEntries, promotedKeysIn } from '../../promoted/markers.js'
import { readStatus } from '../import/adr/status.js'
import { adrFolderOf, recordsIn } from './adr-folder.js'
import { statusWords, withStatus } from './adr-status.js'
import { INHERITED_CONTEST, ORIGIN, originSentence } from './adr-text.js'
import type { Leftover } from './api.js'
import { inline, paragraphs, titleOf } from './prose.js'
import { linkTo, readText } from './to-adr.js'

const RECORD_NAME: RegExp = /^([^\d]{0,11}(?:\d{4}-\d\d-\d\d|\d+)).*\.(?:md|markdown)$/i
const CONTEST_NOTE: RegExp = / \(contested: see entry [^()]*\)$/
const PURGED_STATUS = 'deprecated (its entry was purged)'
const TITLE: RegExp = /^(# +(?:(?:adr|decision)?[- ]?\d{1,5}(?:[.:] | [-–—] ))?)(.*)/im
/** The sections that promoting fills from the entry. */
const FILLED: RegExp = /^## +(?:Context|Context and Problem Statement|Decision|Decision Outcome)\s*$/i

function recordsInFolder(drafts: Drafts): string[] {
  try {
    return recordsIn(drafts.root, adrFolderOf(drafts, undefined)).map(({ path }) => path)
  } catch (error) {
    // Nothing was ever promoted to a folder that is refused.
    if (error instanceof MootError) return []
    throw error
  }
}

/** A purge erases the entry's link, and a record may have been moved, so records are found by their names. */
async function listRecords(drafts: Drafts): Promise<string[]> {
  const files = await gitList(drafts.root, 'ls-files', '-z', '--cached', '--others', '--exclude-standard')
  const named = (files ?? []).filter((path) => RECORD_NAME.test(posix.basename(path)))
  return [...new Set([...recordsInFolder(drafts), ...named])]
}

/** A record may be ahead of its entry until it is imported, so a status only moves forward. */
function nextStatus(written: string, entry: Entry, successor: string | undefined): string {
  const words = written.replace(CONTEST_NOTE, '')
  const { standing = 'live' } = readStatus([words])
  const id = inline(entry.id)
  if (entry.status === 'superseded' && standing !== 'superseded')
    return `superseded by ${successor ?? `entry ${inline(entry.supersededBy ?? '')}`}`
  if (standing === 'superseded' || standing === 'retracted') return written
  if (entry.status === 'retracted' || entry.status === 'removed')
    return `deprecated (entry ${id} was ${entry.status})`
  if (entry.status === 'contested') return `${words || 'proposed'} (contested: see entry ${id})`
  return entry.status === 'accepted' && /^\W*proposed\W*$/i.test(words) ? 'accepted' : words
}

/** Replaces an earlier text of the entry where the record still has it word for word. */
function reword(record: string, entry: Entry, earlierTexts: readonly string[]): string {
  const end = findLineEnd(record)
  const block = (text: string): string => end + end + paragraphs(text).join(end) + end + end
  const old = earlierTexts.find((text) => record.includes(block(text)))
  if (old === undefined || record.includes(block(entry.text))) return record
  const heading = (text: string): string => inline(titleOf(text)).replaceAll(']', '\\]')
  return record
    .replace(block(old), () => block(entry.text))
    .replace(TITLE, (line, start, title) => (title === heading(old) ? start + heading(entry.text) : line))
    .replace(ORIGIN, () => originSentence(entry))
}

/** Empties the title and the sections that came from the entry. Sections that people added stay. */
function erase(record: string): string {
  const end = findLineEnd(record)
  let isFilled = false
  let isCode = false
  const kept = splitKeepingEnds(record).flatMap((line) => {
    if (line.startsWith('```')) isCode = !isCode
    if (promotedKeysIn(line).length > 0) return /<!-- moot:entry .*/s.exec(line)?.[0] ?? []
    if (isCode || !line.startsWith('## ')) return isFilled ? [] : line
    isFilled = FILLED.test(line)
    return isFilled ? `${line}${end}Purged.${end}${end}` : line
  })
  return withStatus(kept.join('').replace(TITLE, '$1Purged'), PURGED_STATUS)
}

/** A record's name and the links to it repeat its title, so they go with the text. */
function purgeRecord(drafts: Drafts, path: string, records: readonly string[]): void {
  const erased = erase(readText(drafts, path))
  const name = posix.basename(path)
  const stem = posix.join(posix.dirname(path), `${RECORD_NAME.exec(name)?.[1] ?? '0'}-purged`)
  let target = `${stem}.md`
  for (let count = 2; target !== path && drafts.open(target).text !== undefined; count++)
    target = `${stem}-${count}.md`
  drafts.open(path).text = undefined
  drafts.open(target).text = erased
  for (const other of records) {
    const text = readText(drafts, other)
    const destination = /\]\([^()]*\)$/.exec(linkTo(path, '', other))?.[0] ?? ''
    if (!text.includes(destination)) continue
    drafts.open(other).text = text.replace(/\[(?:\\.|[^\\[\]\r\n])*\]\([^()\s]*\)/g, (link) =>
      link.endsWith(destination) ? linkTo(target, erased, other) : link,
    )
  }
}

/** Brings each promoted record into line with its entry, and says which were out of date. */
export async function followRecords(drafts: Drafts, entries: MarkedEntries): Promise<Leftover[]> {
  const records = await listRecords(drafts)
  const marked = records.flatMap((path) => {
    const [key] = promotedKeysIn(readText(drafts, path))
    return key === undefined ? [] : { path, key }
  })
  const outdated: Leftover[] = []
  for (const { path, key } of marked) {
    const entry = await entries.byKey(key)
    const before = readText(drafts, path)
    if (!entry || before === '') continue
    const { id, status } = entry
    if (isPurged(entry)) {
      if (statusWords(before).toLowerCase() === PURGED_STATUS) continue
      purgeRecord(drafts, path, records)
      outdated.push({ id, path, message: `The record holds the text of ${id}, which was purged.` })
      continue
    }
    let text = status === 'removed' ? before : reword(before, entry, await entries.earlierTexts(entry))
    // Purging an entry erases its contests, which the record of its replacement quotes.
    if (!entry.contests.some(({ on, reason }) => on !== id && reason !== ''))
      text = text.replace(new RegExp(`^[-*+] ${INHERITED_CONTEST} by .*[\\r\\n]{1,2}`, 'gm'), '')
    const later = await entries.replacements(entry)
    const next = later.flatMap((each) => marked.filter((record) => record.key === each.key))[0]
    const written = statusWords(text)
    const due = nextStatus(written, entry, next && linkTo(next.path, readText(drafts, next.path), path))
    if (due !== written) text = withStatus(text, due)
    if (text === before) continue
    drafts.open(path).text = text
    const change = due === written ? 'has changed' : `is now ${status}`
    outdated.push({ id, path, message: `The record is of ${id}, which ${change}.` })
  }
  return outdated
}

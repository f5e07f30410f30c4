import { dissentOf, type Entry, LIVE_STATUSES, MootError, safe } from '@mootbook/core'
import type { Drafts } from '../../files/drafts.js'
import { appendLines, findLineEnd, splitKeepingEnds } from '../../files/lines.js'
import { isPurged, type MarkedEntries, markerOf, promotedKeysIn } from '../../promoted/markers.js'
import type { Leftover } from './api.js'
import type { Placed } from './origins.js'
import type { Plan } from './plan.js'
import { inline } from './prose.js'
import { readText } from './to-adr.js'

export const AGENTS_FILE = 'AGENTS.md'
const HEADING = '## Decisions'
/** Every line of the file is read at the start of every task. */
const MAX_LENGTH = 1000
const ITEM: RegExp = /^[-*+] /
const BULLET: RegExp = /^\s*(?:[-*+]|\d+[.)]) +/
/** Matches what `dissentNote` adds. */
const NOTE: RegExp = / \((?:Contested|What it replaced was contested)[^()]*: see entry \S+\.\)$/

/** It points to the objection and never quotes it, since every word of the file is read as an instruction. */
function dissentNote(entry: Entry): string {
  const see = `see entry ${inline(entry.id)}.`
  if (entry.status === 'contested') return ` (Contested, and not yet resolved: ${see})`
  return dissentOf(entry).length > 0 ? ` (What it replaced was contested: ${see})` : ''
}

function statement(id: string, text: string): string {
  return text.length > MAX_LENGTH
    ? `Read entry ${inline(id)}, which is too long to quote here.`
    : inline(text)
}

function lineFor(entry: Entry, bullet: string): string {
  if (entry.text.length > MAX_LENGTH)
    throw new MootError(
      'TOO_LARGE',
      `Entry ${entry.id} is over ${MAX_LENGTH} characters, which is too long for a line of ${AGENTS_FILE}. Promote it to an ADR, or supersede it with a shorter one.`,
    )
  return `${bullet}${inline(entry.text)}${dissentNote(entry)} ${markerOf(entry.key)}`
}

/** Where the first list under the heading ends. What `moot init` added may follow it, and must stay in one piece. */
function endOfList(lines: readonly string[]): number | undefined {
  let isCode = false
  const heading = lines.findIndex((line) => {
    if (/^(?:```|~~~)/.test(line)) isCode = !isCode
    return !isCode && line.trim().toLowerCase() === HEADING.toLowerCase()
  })
  if (heading < 0) return undefined
  const first = lines.findIndex(
    (line, at) => at > heading && (ITEM.test(line) || /^(?:#|```|~~~)/.test(line)),
  )
  if (!ITEM.test(lines[first] ?? '')) return heading + 1
  const next = lines.findIndex((line, at) => at > first && !/^(?:[-*+] |\s)/.test(line))
  return lines.slice(0, next < 0 ? undefined : next).findLastIndex((line) => line.trim() !== '') + 1
}

/** Changes to entries rewrite their lines, and git merges changes to two lines only if another lies between. */
function withItem(text: string, line: (bullet: string) => string): string {
  const lines = splitKeepingEnds(text)
  const end = endOfList(lines)
  if (end === undefined) return appendLines(text, [HEADING, '', line('- ')]).text
  const above = lines.slice(0, end)
  const isFirst = above.at(-1)?.startsWith('#') === true
  const bullet = isFirst ? undefined : above.findLast((each) => ITEM.test(each))?.slice(0, 2)
  const after = lines.slice(end).join('')
  const gap = /^[ \t]*\S/.test(after) ? findLineEnd(text) : ''
  return appendLines(above.join(''), [line(bullet ?? '- ')]).text + gap + after
}

export function isInAgents(drafts: Drafts, { key }: Placed): boolean {
  return promotedKeysIn(drafts.open(AGENTS_FILE).text ?? '').includes(key)
}

/** A replacement takes the line of what it replaced, since an agent would follow both. */
export function planLine(
  drafts: Drafts,
  entry: Entry,
  [own, ...replaced]: readonly [Placed, ...Placed[]],
): Plan {
  const draft = drafts.open(AGENTS_FILE)
  const lines = splitKeepingEnds(draft.text ?? '')
  const holds = (line: string, keys: readonly string[]): boolean =>
    promotedKeysIn(line).some((key) => keys.includes(key))
  const outdated = lines.filter((line) =>
    holds(
      line,
      replaced.map(({ key }) => key),
    ),
  )
  const isNew = !isInAgents(drafts, own) && !own.importedFrom.includes(AGENTS_FILE)
  const [first] = outdated
  if (first !== undefined) {
    const end = /[\r\n]*$/.exec(first)?.[0] ?? ''
    const successor = isNew ? lineFor(entry, /^\s*[-*+] /.exec(first)?.[0] ?? '- ') + end : ''
    const place = lines.indexOf(first)
    draft.text = lines
      .map((line, at) => (at === place ? successor : outdated.includes(line) ? '' : line))
      .join('')
  } else if (isNew) draft.text = withItem(draft.text ?? '', (bullet) => lineFor(entry, bullet))
  return {
    path: AGENTS_FILE,
    // With a fragment it is no citation, which would go stale at the file's next change.
    ref: `${AGENTS_FILE}#decisions`,
    isNew,
    text:
      splitKeepingEnds(draft.text ?? '')
        .find((line) => holds(line, [entry.key]))
        ?.trim() ?? '',
    superseded: first === undefined ? [] : [AGENTS_FILE],
  }
}

/** The first line of the list item that ends at `last`. A formatter may have wrapped it. */
function startOfItem(lines: readonly string[], last: number): number {
  for (let at = last; at >= 0; at--) {
    const line = lines[at] ?? ''
    if (line.trim() === '' || (at < last && (line.startsWith('#') || promotedKeysIn(line).length > 0))) break
    if (BULLET.test(line)) return at
  }
  return last
}

/** The words that a line should have. Words that a person gave it in the file stay until the entry is edited. */
async function currentWords(written: string, entry: Entry, entries: MarkedEntries): Promise<string> {
  // Formatters change spacing and escapes.
  const bare = (words: string): string => words.replace(/[\s\\]/g, '')
  const says = (text: string): boolean => bare(written) === bare(statement(entry.id, text))
  if (entry.conflict || says(entry.text)) return written
  return (await entries.earlierTexts(entry)).some(says) ? statement(entry.id, entry.text) : written
}

/** Brings each promoted line into line with its entry, and says which were out of date. */
export async function followLines(
  drafts: Drafts,
  entries: MarkedEntries,
  reworded: string | undefined,
): Promise<Leftover[]> {
  const text = readText(drafts, AGENTS_FILE)
  const lines = splitKeepingEnds(text)
  const result = [...lines]
  const stated = new Set(promotedKeysIn(text))
  const outdated: Leftover[] = []
  for (const [last, line] of lines.entries()) {
    const [key] = promotedKeysIn(line)
    const marked = key === undefined ? undefined : await entries.byKey(key)
    if (!marked) continue
    const first = startOfItem(lines, last)
    const item = lines.slice(first, last + 1).join('')
    const [, head = '', tail = ''] = /^(.*?)<!-- moot:entry \S+ -->(.*)$/s.exec(item) ?? []
    const bullet = BULLET.exec(head)?.[0] ?? ''
    const written = head.slice(bullet.length).replace(/\s+/g, ' ').trim()

    const entry = (await entries.replacements(marked)).at(-1) ?? marked
    const isReplaced = entry !== marked
    let updated = ''
    if (LIVE_STATUSES.includes(entry.status) && !(isReplaced && stated.has(entry.key))) {
      const words =
        isReplaced || key === reworded
          ? statement(entry.id, entry.text)
          : await currentWords(safe(written.replace(NOTE, '')), entry, entries)
      if (!isReplaced && words + dissentNote(entry) === written) continue
      updated = `${bullet}${words}${dissentNote(entry)} ${markerOf(entry.key)}${tail}`
      stated.add(entry.key)
    }
    result.fill('', first, last)[last] = updated
    const { id, status } = marked
    const isLive = LIVE_STATUSES.includes(status) && status !== 'contested'
    const change = isLive ? 'has changed' : isPurged(marked) ? 'was purged' : `is now ${status}`
    outdated.push({
      id,
      path: AGENTS_FILE,
      line: first + 1,
      message: `The line is of ${id}, which ${change}.`,
    })
  }
  if (outdated.length > 0) drafts.open(AGENTS_FILE).text = result.join('')
  return outdated
}

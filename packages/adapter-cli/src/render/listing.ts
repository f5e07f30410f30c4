// Entries in short form: the rows of a search or a listing, the reply to a change, and the parts that they share.

import { type Entry, type Hit, type QueryNode, type Status, safeLine } from '@mootbook/core'
import {
  findMatches,
  formatCredit,
  formatStatus,
  formatDay as formatStoredDay,
  formatVoice,
  listCitations,
  listNotices,
  listTerms,
  makeSnippet,
  type Notice,
  type View,
  viewEntry,
} from '@mootbook/core/view'
import { PLAIN, type Style } from '../terminal/terminal.js'

/** The most lines that a row gives to each of contests, sides, rivals and citations. */
const NOTICE_LIMIT = 10

const STATUS_COLORS: Record<Status, keyof Style['colors']> = {
  proposed: 'cyan',
  supported: 'green',
  contested: 'red',
  accepted: 'green',
  retracted: 'yellow',
  superseded: 'yellow',
  removed: 'dim',
}

export function idAndStatus(
  { id, status, kb, commit }: Pick<Entry, 'id' | 'status' | 'kb' | 'commit'>,
  { colors, homeKb }: Style,
): string {
  const from = kb && homeKb && kb !== homeKb ? `  ${colors.dim(`kb:${kb}`)}` : ''
  return `${colors.bold(safeLine(id))}  ${colors[STATUS_COLORS[status]](formatStatus({ status, commit }))}${from}`
}

export function topicList({ topics }: Pick<Entry, 'topics'>, { colors, roomy }: Style): string {
  return colors.blue(safeLine(topics.join(roomy ? ', ' : ',')))
}

export function formatDay(time: string): string {
  return safeLine(formatStoredDay(time))
}

export function excerpt(text: string): string {
  return safeLine(makeSnippet(text))
}

export function indented(lines: readonly string[]): string[] {
  return lines.map((line) => `  ${line}`)
}

/** Joins blocks of lines, with a blank line between them if `gap` is set. Empty blocks are dropped. */
export function spaced(blocks: readonly string[][], gap: boolean): string[] {
  return blocks
    .filter(({ length }) => length > 0)
    .flatMap((block, index) => (gap && index > 0 ? ['', ...block] : block))
}

/** The rows of a table, each cell padded to its column. The cells must be safe already. */
export function columns(rows: readonly (readonly string[])[]): string[] {
  const width = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0))
  const padded = rows.map((row) => row.map((cell, column) => cell.padEnd(width(column))))
  return padded.map((row) => row.join('  ').trimEnd())
}

/** A notice that casts doubt on its entry begins with `!`. */
export function noticeLine({ tone, label, by, text }: Notice, { colors }: Style): string {
  const head = safeLine(tone === 'bad' || tone === 'warn' ? `! ${label}` : label)
  const rest = (by ? ` by ${formatVoice(by)}` : '') + (text ? `${by ? ':' : ''} ${safeLine(text)}` : '')
  if (tone === 'quiet') return colors.dim(head + rest)
  return (tone === 'bad' ? colors.red : colors.yellow)(head) + rest
}

/** What goes under an entry wherever it is shown in short form: its editors, its dissent and its stale citations. */
export function noticeLines(view: View, style: Style, via?: string): string[] {
  const more = `: moot show ${view.id}`
  const lines = listNotices(view, { limit: NOTICE_LIMIT, via }).map((notice) =>
    noticeLine(notice.isOverflow ? { ...notice, label: notice.label + more } : notice, style),
  )
  return view.editedBy.length > 0 ? [style.colors.dim(`by ${formatCredit(view)}`), ...lines] : lines
}

/** The lines for those of an entry's citations that are not fresh. */
export function freshnessLines(entry: Entry, style: Style): string[] {
  return listCitations(viewEntry(entry)).map((notice) => noticeLine(notice, style))
}

function renderRow({ entry, snippet, via }: Omit<Hit, 'score'>, style: Style, isDated: boolean): string[] {
  const notices = noticeLines(viewEntry(entry), style, via)
  const date = isDated ? [style.colors.dim(formatDay(entry.createdAt))] : []
  const head = [idAndStatus(entry, style), ...date, topicList(entry, style)].join('  ')
  if (!style.roomy) return [`${head}  ${snippet}`, ...indented(notices)]
  return [head, ...indented([snippet, ...notices].flatMap((text) => style.wrap(text, 2)))]
}

function highlight(snippet: string, query: QueryNode | null, { colors, roomy }: Style): string {
  if (!query || !roomy) return snippet
  return findMatches(snippet, query).reduceRight(
    (text, { start, end }) => text.slice(0, start) + colors.bold(text.slice(start, end)) + text.slice(end),
    snippet,
  )
}

export function renderHits(hits: readonly Hit[], query: QueryNode | null, style: Style): string[] {
  const rows = hits.map((hit) =>
    renderRow({ ...hit, snippet: highlight(safeLine(hit.snippet), query, style) }, style, style.roomy),
  )
  return spaced(rows, style.roomy)
}

export function renderEntries(entries: readonly Entry[], style: Style): string[] {
  const rows = entries.map((entry) => renderRow({ entry, snippet: excerpt(entry.text) }, style, true))
  return spaced(rows, style.roomy)
}

/** The reply to a change: the id and its new status. */
export function changeLine(entry: Entry, style: Style): string[] {
  return [idAndStatus(entry, style)]
}

/** Shows at a terminal how a scope was understood, since it may have been typed in any folder. */
export function termLines(entry: Entry, style: Style): string[] {
  const terms = style.roomy ? listTerms(entry).join(' · ') : ''
  return terms ? indented([style.colors.dim(safeLine(terms))]) : []
}

/** The reply to a new entry. In a pipe it is the id alone, for a script to keep. */
export function creationLine(entry: Entry, style: Style): string[] {
  if (!style.roomy) return [safeLine(entry.id)]
  return [`${idAndStatus(entry, style)}  ${topicList(entry, style)}`, ...termLines(entry, style)]
}

export function repeatNotice(entry: Entry, unsaved: readonly string[]): string[] {
  const lines = [
    'An entry says this already, so nothing was added:',
    ...indented(renderEntries([entry], PLAIN)),
  ]
  if (unsaved.length > 0)
    lines.push(`Not saved: ${unsaved.join(', ')}. "moot edit" and "moot evidence" add them.`)
  return lines
}

export function similarNotice(entry: Entry, similar: readonly Entry[]): string[] {
  return [
    `Saved. It may repeat or contradict ${similar.length === 1 ? 'this earlier entry' : 'these earlier entries'}:`,
    ...indented(renderEntries(similar, PLAIN)),
    safeLine(`If so, run "moot support" or "moot supersede" on that one, and remove or retract ${entry.id}.`),
  ]
}

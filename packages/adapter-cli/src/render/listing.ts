import { dissentOf, type Entry, type Hit, type QueryNode, safeLine } from '@mootbook/core'
import { findMatches, voiceOf } from '@mootbook/core/internal'
import type { Style } from '../terminal/style.js'
import { freshnessLines } from './freshness.js'
import { dayOf, excerpt, idAndStatus, rivalLine, topicList } from './parts.js'

const CONTESTS_SHOWN = 10
const INDENT = '  '

/** What no listing may leave out: contests, rival changes and replacement. */
export function dissentLines(entry: Entry, via: string | undefined, style: Style): string[] {
  const { colors } = style
  const { id, conflict, supersededBy } = entry
  const lines: string[] = []
  const replaced = via ?? entry.supersedes
  if (replaced) lines.push(colors.dim(`replaces ${safeLine(replaced)}${via ? ', which matched' : ''}`))
  if (supersededBy) lines.push(colors.yellow(`replaced by ${safeLine(supersededBy)}`))
  if (entry.deletedOutside) lines.push(colors.yellow('deleted by another program'))

  const contests = dissentOf(entry).sort((a, b) => Number(b.open) - Number(a.open))
  for (const contest of contests.slice(0, CONTESTS_SHOWN)) {
    const what =
      contest.on === id
        ? '! contested'
        : `! ${safeLine(contest.on)} ${contest.open ? 'is still' : 'was'} contested`
    lines.push(
      `${(contest.open ? colors.red : colors.yellow)(what)} by ${voiceOf(contest)}: ${contest.replacement ? `proposes ${safeLine(contest.replacement)}: ` : ''}${excerpt(contest.reason)}`,
    )
  }
  if (contests.length > CONTESTS_SHOWN) {
    lines.push(colors.red(`! ${contests.length - CONTESTS_SHOWN} more contests: moot show ${safeLine(id)}`))
  }
  for (const side of conflict?.sides.filter(({ type }) => type !== 'contest') ?? []) {
    const said = side.type === 'edit' || side.type === 'supersede' ? side.content.text : side.note
    lines.push(
      `${colors.red(`! conflicting ${side.type}`)} by ${voiceOf(side)}${said ? `: ${excerpt(said)}` : ''}`,
    )
  }
  return [
    ...lines,
    ...(entry.rivals ?? []).slice(0, CONTESTS_SHOWN).map((rival) => `! ${rivalLine(rival, style)}`),
  ]
}

function highlighted(snippet: string, query: QueryNode | null, { colors, roomy }: Style): string {
  if (!query || !roomy) return snippet
  return findMatches(snippet, query).reduceRight(
    (text, { start, end }) => text.slice(0, start) + colors.bold(text.slice(start, end)) + text.slice(end),
    snippet,
  )
}

function row(entry: Entry, summary: string, dissent: string[], style: Style, dated: boolean): string[] {
  const notes = [...dissent, ...freshnessLines(entry, style)]
  const date = style.colors.dim(dayOf(entry.createdAt))
  const head = [idAndStatus(entry, style), ...(dated ? [date] : []), topicList(entry, style)].join('  ')
  if (!style.roomy) return [`${head}  ${summary}`, ...notes.map((note) => INDENT + note)]
  const body = [summary, ...notes].flatMap((text) => style.wrap(text, INDENT.length))
  return [head, ...body.map((line) => INDENT + line)]
}

export function spaced(blocks: readonly string[][], gap: boolean): string[] {
  return blocks.flatMap((block, index) => (gap && index > 0 ? ['', ...block] : block))
}

export function renderHits(hits: readonly Hit[], query: QueryNode | null, style: Style): string[] {
  const rows = hits.map(({ entry, snippet, via }) =>
    row(
      entry,
      highlighted(safeLine(snippet), query, style),
      dissentLines(entry, via, style),
      style,
      style.roomy,
    ),
  )
  return spaced(rows, style.roomy)
}

export function renderEntries(entries: readonly Entry[], style: Style): string[] {
  const rows = entries.map((entry) =>
    row(entry, excerpt(entry.text), dissentLines(entry, undefined, style), style, true),
  )
  return spaced(rows, style.roomy)
}

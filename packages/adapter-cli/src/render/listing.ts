import { type Contest, dissentOf, type Entry, type Hit, type QueryNode, safeLine } from '@mootbook/core'
import {
  answeredContests,
  creditFor,
  describeAnswer,
  describeProposal,
  findMatches,
  missingNotice,
  voiceOf,
} from '@mootbook/core/view'
import type { Style } from '../terminal/style.js'
import { freshnessLines } from './freshness.js'
import { dayOf, excerpt, idAndStatus, rivalLine, topicList } from './parts.js'

const CONTESTS_SHOWN = 10
const INDENT = '  '

function contestLine(contest: Contest, entry: Entry, { colors }: Style): string {
  const { on, open, answeredBy } = contest
  const proposes = describeProposal(contest, entry) ?? contest.replacement
  const said = `by ${voiceOf(contest)}: ${proposes ? `proposes ${excerpt(proposes)}: ` : ''}${excerpt(contest.reason)}`
  const subject = on === entry.id ? '' : `${safeLine(on)} `
  if (!answeredBy || answeredBy.type === 'supersede')
    return `${(open ? colors.red : colors.yellow)(`! ${subject}${subject && (open ? 'is still ' : 'was ')}contested`)} ${said}`
  return colors.dim(
    `${subject}was contested ${said} (${describeAnswer(contest)}${answeredBy.note ? `: ${excerpt(answeredBy.note)}` : ''})`,
  )
}

/** What no listing may leave out: contests, rival changes and replacement. */
export function dissentLines(entry: Entry, via: string | undefined, style: Style): string[] {
  const { colors } = style
  const { id, conflict, supersededBy } = entry
  const lines: string[] = []
  const replaced = via ?? entry.supersedes
  if (replaced) lines.push(colors.dim(`replaces ${safeLine(replaced)}${via ? ', which matched' : ''}`))
  if (supersededBy) lines.push(colors.yellow(`replaced by ${safeLine(supersededBy)}`))
  if (entry.deletedOutside) lines.push(colors.yellow('deleted by another program'))
  if (entry.missing) lines.push(colors.red(`! ${missingNotice(entry)}`))

  const contests = [
    ...dissentOf(entry).sort((a, b) => Number(b.open) - Number(a.open)),
    ...answeredContests(entry),
  ]
  for (const contest of contests.slice(0, CONTESTS_SHOWN)) lines.push(contestLine(contest, entry, style))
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
  const notes = [
    ...(entry.editedBy ? [style.colors.dim(`by ${creditFor(entry)}`)] : []),
    ...dissent,
    ...freshnessLines(entry, style),
  ]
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

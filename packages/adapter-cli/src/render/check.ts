import { safeLine } from '@mootbook/core'
import { counted, isLost } from '@mootbook/core/internal'
import type { CheckReport, Entry } from '@mootbook/sdk'
import { PLAIN, type Style } from '../terminal/style.js'
import { citationLine } from './freshness.js'
import { dissentLines, spaced } from './listing.js'
import { heading, treeAsMarkdown } from './markdown.js'
import { excerpt, idAndStatus, topicList } from './parts.js'

/** Every entry of the report with all that is to be said of it, those that fail the check first. */
function findingsOf({ entries, citations, dangling }: CheckReport, style: Style): [Entry, string[]][] {
  const lines = new Map(entries.map(({ id }): [string, string[]] => [id, []]))
  for (const citation of citations) lines.get(citation.id)?.push(citationLine(citation, style))
  for (const { from, to } of dangling)
    lines.get(from)?.push(`${style.colors.yellow('dangling')} link to ${safeLine(to)}, which is not there`)
  const failing = new Set(citations.filter(isLost).map(({ id }) => id))
  return entries
    .toSorted((a, b) => Number(failing.has(b.id)) - Number(failing.has(a.id)))
    .map((entry) => [entry, [...(lines.get(entry.id) ?? []), ...dissentLines(entry, undefined, style)]])
}

export function summaryOf(report: CheckReport, since: string | undefined): string {
  const { checked, citations, contested, dangling, badLines, entries } = report
  const entryCount = (count: number): string => counted(count, 'entry', 'entries')
  const scope =
    since === undefined
      ? `${entryCount(checked.entries)} with ${counted(checked.citations, 'citation')}`
      : `The change since ${safeLine(since)} touches ${entries.length} of ${entryCount(checked.entries)}`
  // A store names its first bad lines, and counts the rest in one warning.
  const bad = badLines.filter(({ line }) => line !== undefined).length || badLines.length
  const found = [
    ...['stale', 'missing', 'moved'].map(
      (state) => `${citations.filter(({ freshness }) => freshness === state).length} ${state}`,
    ),
    `${contested.length} contested`,
    counted(dangling.length, 'dangling link'),
    `${bad < badLines.length ? 'over ' : ''}${counted(bad, 'bad line')}`,
  ].filter((part) => !part.startsWith('0 '))
  return found.length > 0 ? `${scope}: ${found.join(', ')}.` : `${scope}.`
}

function adviceFor({ citations, badLines }: CheckReport, command: (text: string) => string): string[] {
  const advice: string[] = []
  if (citations.some(isLost))
    advice.push(
      `If an entry still holds, run ${command('moot confirm <id>')}. If not, supersede or contest it.`,
    )
  if (badLines.length > 0) advice.push('Mend or delete each bad line.')
  return advice
}

export function checkAsText(report: CheckReport, since: string | undefined, style: Style): string[] {
  const { colors, roomy } = style
  const blocks = findingsOf(report, style).map(([entry, lines]) => [
    `${idAndStatus(entry, style)}  ${topicList(entry, style)}${roomy ? '' : `  ${excerpt(entry.text)}`}`,
    ...[...(roomy ? [excerpt(entry.text)] : []), ...lines]
      .flatMap((line) => style.wrap(line, 2))
      .map((line) => `  ${line}`),
  ])
  const bad = report.badLines.map(({ message }) => `${colors.red('bad line:')} ${safeLine(message)}`)
  const verdict = `${report.ok ? colors.green('Checked:') : colors.red('FAILED:')} ${summaryOf(report, since)}`
  return spaced([...blocks, [...bad, verdict, ...adviceFor(report, (text) => `"${text}"`)]], roomy)
}

export function checkAsMarkdown(report: CheckReport, since: string | undefined): string[] {
  const entries = findingsOf(report, PLAIN).map(([entry, lines]) => ({
    label: safeLine(`${entry.id}: ${entry.status} ${entry.kind} on ${entry.topics.join(', ')}`),
    body: excerpt(entry.text),
    branches: lines.map((label) => ({ label: label.replace(/^! /, '⚠️ ') })),
  }))
  const bad = report.badLines.map(({ message }) => ({ label: `⚠️ ${safeLine(message)}` }))
  const blocks = [
    [heading(3, `Memory: ${summaryOf(report, since)}`)],
    // GitHub would notify whoever a memory's text names with an @.
    treeAsMarkdown([...entries, ...bad]).map((line) => line.replace(/@(?=\w)/g, '@\u2060')),
    adviceFor(report, (text) => `\`${text}\``),
  ]
  return spaced(
    blocks.filter(({ length }) => length > 0),
    true,
  )
}

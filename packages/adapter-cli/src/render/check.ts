import { safeLine } from '@mootbook/core'
import { groupBy } from '@mootbook/core/driver'
import { counted, isLost } from '@mootbook/core/view'
import type { CheckProblem, CheckReport, Entry } from '@mootbook/sdk'
import { PLAIN, type Style } from '../terminal/style.js'
import { citationLine } from './freshness.js'
import { dissentLines, spaced } from './listing.js'
import { inert } from './markdown.js'
import { excerpt, idAndStatus, remedies, topicList } from './parts.js'

/** What each kind of problem is called: one, and several. */
export const PROBLEM_NAMES: Record<CheckProblem['code'], [string, string]> = {
  DELETED: ['deletion', 'deletions'],
  ALTERED: ['alteration', 'alterations'],
  CONFLICT: ['conflict', 'conflicts'],
  MISSING_ENTRY: ['missing entry', 'missing entries'],
  MISSING_EVENT: ['incomplete history', 'incomplete histories'],
  PURGED_COPY: ['copy of purged text', 'copies of purged text'],
  OUTDATED_PROMOTION: ['outdated promotion', 'outdated promotions'],
}

/** A message that has no remedy beside it is about a file, and does not name it. */
function problemLine({ file, line, message, remedy }: CheckProblem): string {
  const place =
    file !== undefined && (line !== undefined || remedy === undefined)
      ? [file, line].filter(Boolean).join(':')
      : ''
  return safeLine(place ? `${place}: ${message}` : message)
}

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
  const { checked, citations, contested, dangling, badLines, problems, entries } = report
  const entryCount = (count: number): string => counted(count, 'entry', 'entries')
  const scope =
    since === undefined
      ? `${entryCount(checked.entries)} with ${counted(checked.citations, 'citation')}`
      : `The change since ${safeLine(since)} touches ${entries.length} of ${entryCount(checked.entries)} through cited code`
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
  const faults = [...groupBy(problems, ({ code }) => [code]).values()].flatMap((group) =>
    group[0] ? counted(group.length, ...PROBLEM_NAMES[group[0].code]) : [],
  )
  const rest =
    found.length > 0 ? `${scope}${since === undefined ? ':' : '. Found:'} ${found.join(', ')}.` : `${scope}.`
  const passed =
    report.ok && since !== undefined
      ? 'The check passed: nothing is lost, and the merge makes no conflict. '
      : ''
  return `${passed}${faults.length > 0 ? `${faults.join(', ')}. ` : ''}${rest}`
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
  const summary = summaryOf(report, since)
  const passed = since === undefined ? `${colors.green('Checked:')} ${summary}` : colors.green(summary)
  const verdict = report.ok ? passed : `${colors.red('FAILED:')} ${summary}`
  const problems = report.problems.map(
    (problem) =>
      `${(problem.fails ? colors.red : colors.yellow)(`${PROBLEM_NAMES[problem.code][0]}:`)} ${problemLine(problem)}`,
  )
  const advice = [...remedies(report.problems), ...adviceFor(report, (text) => `"${text}"`)]
  return spaced([...blocks, [...problems, ...bad, verdict, ...advice]], roomy)
}

export function checkAsMarkdown(report: CheckReport, since: string | undefined): string[] {
  const problems = report.problems.map(
    (problem) =>
      `- ${problem.fails ? '❌' : '⚠️'} **${PROBLEM_NAMES[problem.code][0]}:** ${inert(problemLine(problem))}`,
  )
  const entries = findingsOf(report, PLAIN).flatMap(([entry, lines]) => [
    `- ${inert(safeLine(`${entry.id}: ${entry.status} ${entry.kind} on ${entry.topics.join(', ')}`))}`,
    `  > ${inert(excerpt(entry.text))}`,
    ...lines.map((line) => `  - ${inert(line.replace(/^! /, '⚠️ '))}`),
  ])
  const bad = report.badLines.map(({ message }) => `- ⚠️ ${inert(safeLine(message))}`)
  const blocks = [
    [`### ${inert(`Memory: ${summaryOf(report, since)}`)}`],
    [...problems, ...entries, ...bad],
    ...remedies(report.problems).map((remedy) => [inert(remedy)]),
    adviceFor(report, (text) => `\`${text}\``),
  ]
  return spaced(
    blocks.filter(({ length }) => length > 0),
    true,
  )
}

// The report of `moot check`: as text, as Markdown for a pull request, or as GitHub's annotations.

import { existsSync } from 'node:fs'
import { dirname, join, posix, relative, sep } from 'node:path'
import { citationOf, safe, safeLine } from '@mootbook/core'
import { groupBy, isLost } from '@mootbook/core/driver'
import { citationNotice, counted, escapeForGitHub, viewEntry } from '@mootbook/core/view'
import type { CheckProblem, CheckReport, Entry } from '@mootbook/sdk'
import { PLAIN, type Style } from '../terminal/terminal.js'
import { excerpt, idAndStatus, indented, noticeLine, noticeLines, spaced, topicList } from './listing.js'

/** What each kind of problem is called: one, and several. */
const PROBLEM_NAMES: Record<CheckProblem['code'], [string, string]> = {
  DELETED: ['deletion', 'deletions'],
  ALTERED: ['alteration', 'alterations'],
  CONFLICT: ['conflict', 'conflicts'],
  MISSING_ENTRY: ['missing entry', 'missing entries'],
  MISSING_EVENT: ['incomplete history', 'incomplete histories'],
  PURGED_COPY: ['copy of purged text', 'copies of purged text'],
  OUTDATED_PROMOTION: ['outdated promotion', 'outdated promotions'],
}

/** Puts the file first, unless the message names it, as one with a remedy and no line does. */
function problemLine({ file, line, message, remedy }: CheckProblem): string {
  const needsPlace = file !== undefined && (line !== undefined || remedy === undefined)
  return safeLine(needsPlace ? `${[file, line].filter(Boolean).join(':')}: ${message}` : message)
}

function citationLine(citation: CheckReport['citations'][number], style: Style): string {
  return noticeLine(citationNotice({ ...citation, state: citation.freshness }), style)
}

/** Each entry's notices by its id, without the citations that the report gives lines of their own. */
function collectNotices({ entries, citations }: CheckReport, style: Style): Map<string, string[]> {
  const reported = new Set(citations.map(({ id, ref }) => `${id} ${ref}`))
  return new Map(
    entries.map((entry) => {
      const evidence = entry.evidence.filter(({ ref }) => !reported.has(`${entry.id} ${ref}`))
      return [entry.id, noticeLines(viewEntry({ ...entry, evidence }), style)]
    }),
  )
}

/** The distinct remedies of some findings, since several often share one. */
export function remedies(findings: readonly { remedy?: string }[]): string[] {
  return [...new Set(findings.flatMap(({ remedy }) => (remedy ? safeLine(remedy) : [])))]
}

/** Turns a line from `noticeLines` into an item of a nested list. */
export function noticeAsMarkdown(line: string): string {
  return `  - ${escapeForGitHub(line.replace(/^! /, '⚠️ '))}`
}

/** Each entry of the report with its lines. Those that fail the check come first. */
function listFindings(report: CheckReport, style: Style): [Entry, string[]][] {
  const { entries, citations, dangling } = report
  const lines = new Map(entries.map(({ id }): [string, string[]] => [id, []]))
  for (const citation of citations) lines.get(citation.id)?.push(citationLine(citation, style))
  for (const { from, to } of dangling)
    lines.get(from)?.push(`${style.colors.yellow('dangling')} link to ${safeLine(to)}, which is not there`)
  const notices = collectNotices(report, style)
  const failing = new Set(citations.filter(isLost).map(({ id }) => id))
  return entries
    .toSorted((a, b) => Number(failing.has(b.id)) - Number(failing.has(a.id)))
    .map((entry) => [entry, [...(lines.get(entry.id) ?? []), ...(notices.get(entry.id) ?? [])]])
}

export function summariseCheck(report: CheckReport, since: string | undefined): string {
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

function listAdvice({ citations, badLines }: CheckReport, command: (text: string) => string): string[] {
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
  const blocks = listFindings(report, style).map(([entry, lines]) => [
    `${idAndStatus(entry, style)}  ${topicList(entry, style)}${roomy ? '' : `  ${excerpt(entry.text)}`}`,
    ...indented((roomy ? [excerpt(entry.text), ...lines] : lines).flatMap((line) => style.wrap(line, 2))),
  ])
  const bad = report.badLines.map(({ message }) => `${colors.red('bad line:')} ${safeLine(message)}`)
  const summary = summariseCheck(report, since)
  const passed = since === undefined ? `${colors.green('Checked:')} ${summary}` : colors.green(summary)
  const verdict = report.ok ? passed : `${colors.red('FAILED:')} ${summary}`
  const problems = report.problems.map(
    (problem) =>
      `${(problem.fails ? colors.red : colors.yellow)(`${PROBLEM_NAMES[problem.code][0]}:`)} ${problemLine(problem)}`,
  )
  const advice = [...remedies(report.problems), ...listAdvice(report, (text) => `"${text}"`)]
  return spaced([...blocks, [...problems, ...bad, verdict, ...advice]], roomy)
}

export function checkAsMarkdown(report: CheckReport, since: string | undefined): string[] {
  const problems = report.problems.map(
    (problem) =>
      `- ${problem.fails ? '❌' : '⚠️'} **${PROBLEM_NAMES[problem.code][0]}:** ${escapeForGitHub(problemLine(problem))}`,
  )
  const entries = listFindings(report, PLAIN).flatMap(([entry, lines]) => [
    `- ${escapeForGitHub(safeLine(`${entry.id}: ${entry.status} ${entry.kind} on ${entry.topics.join(', ')}`))}`,
    `  > ${escapeForGitHub(excerpt(entry.text))}`,
    ...lines.map(noticeAsMarkdown),
  ])
  const bad = report.badLines.map(({ message }) => `- ⚠️ ${escapeForGitHub(safeLine(message))}`)
  const blocks = [
    [`### ${escapeForGitHub(`Memory: ${summariseCheck(report, since)}`)}`],
    [...problems, ...entries, ...bad],
    ...remedies(report.problems).map((remedy) => [escapeForGitHub(remedy)]),
    listAdvice(report, (text) => `\`${text}\``),
  ]
  return spaced(blocks, true)
}

type Properties = Partial<Record<'file' | 'line' | 'endLine' | 'title', string | number>>

/** One of GitHub's workflow commands. Unescaped, a line break in the text would start another. */
function annotation(
  level: 'error' | 'warning' | 'notice',
  properties: Properties,
  lines: readonly string[],
): string {
  const encoded = (text: string, special: RegExp): string => safe(text).replace(special, encodeURIComponent)
  const pairs = Object.entries(properties)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${encoded(String(value), /[%\n:,]/g)}`)
  return `::${level} ${pairs.join(',')}::${encoded(lines.join('\n'), /[%\n]/g)}`
}

/** GitHub wants paths from the top of the repository, which a project may lie below. */
function pathInRepository(root: string): string {
  for (let folder = root; folder !== dirname(folder); folder = dirname(folder)) {
    if (existsSync(join(folder, '.git'))) return relative(folder, root).replaceAll(sep, '/')
  }
  return ''
}

export function checkAsAnnotations(report: CheckReport, since: string | undefined): string[] {
  const prefix = pathInRepository(report.root)
  const inRepository = (file: string | undefined): string | undefined => file && posix.join(prefix, file)
  const notices = collectNotices(report, PLAIN)
  for (const { id, status, kind, text } of report.entries)
    notices.get(id)?.unshift(safeLine(`${id} (${status} ${kind}): ${excerpt(text)}`))
  const about = (id: string): string[] => notices.get(id) ?? []

  const citations = report.citations.map((citation) => {
    const { id, ref, freshness = 'fresh', movedTo, likely } = citation
    const place = citationOf({ ref: movedTo ?? likely ?? ref, fingerprint: '' })
    const where = place && { file: inRepository(place.path), line: place.start, endLine: place.end }
    const title =
      freshness === 'fresh' ? `Memory ${id} cites this code` : `Memory ${id} has a ${freshness} citation`
    const advice = isLost(citation) ? [`If it still holds, run: moot confirm ${safeLine(id)}`] : []
    const lines = [...about(id), citationLine(citation, PLAIN), ...advice]
    return annotation(isLost(citation) ? 'error' : 'notice', { ...where, title }, lines)
  })
  const problems = report.problems.map(({ code, fails, file, line, message, remedy }) =>
    annotation(
      fails ? 'error' : 'warning',
      { file: inRepository(file), line, title: `Memory: ${PROBLEM_NAMES[code][0]}` },
      [message, ...(remedy ? [remedy] : [])].map(safeLine),
    ),
  )
  return [
    ...problems,
    ...citations,
    ...report.contested.map((id) => annotation('warning', { title: `Memory ${id} is contested` }, about(id))),
    ...report.dangling.map(({ from, to }) =>
      annotation('warning', { title: `Memory ${from} has a dangling link` }, [
        ...about(from),
        `${safeLine(to)} is not there.`,
      ]),
    ),
    ...report.badLines.map(({ file, line, message }) =>
      annotation('error', { file: inRepository(file), line, title: 'Bad line in memory' }, [
        safeLine(message),
      ]),
    ),
    summariseCheck(report, since),
  ]
}

import { existsSync } from 'node:fs'
import { dirname, join, posix, relative, sep } from 'node:path'
import { citationOf, safe, safeLine } from '@mootbook/core'
import { isLost } from '@mootbook/core/view'
import type { CheckReport } from '@mootbook/sdk'
import { PLAIN } from '../terminal/style.js'
import { PROBLEM_NAMES, summaryOf } from './check.js'
import { citationLine } from './freshness.js'
import { dissentLines } from './listing.js'
import { excerpt } from './parts.js'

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
function prefixOf(root: string): string {
  for (let folder = root; folder !== dirname(folder); folder = dirname(folder)) {
    if (existsSync(join(folder, '.git'))) return relative(folder, root).replaceAll(sep, '/')
  }
  return ''
}

export function checkAsAnnotations(report: CheckReport, since: string | undefined): string[] {
  const prefix = prefixOf(report.root)
  const entries = new Map(report.entries.map((entry) => [entry.id, entry]))
  const about = (id: string): string[] => {
    const entry = entries.get(id)
    return entry
      ? [
          safeLine(`${id} (${entry.status} ${entry.kind}): ${excerpt(entry.text)}`),
          ...dissentLines(entry, undefined, PLAIN),
        ]
      : []
  }
  const citations = report.citations.map((citation) => {
    const { id, ref, freshness = 'fresh', movedTo, likely } = citation
    const place = citationOf({ ref: movedTo ?? likely ?? ref, fingerprint: '' })
    const where = place && { file: posix.join(prefix, place.path), line: place.start, endLine: place.end }
    const title =
      freshness === 'fresh' ? `Memory ${id} cites this code` : `Memory ${id} has a ${freshness} citation`
    const advice = isLost(citation) ? [`If it still holds, run: moot confirm ${safeLine(id)}`] : []
    const lines = [...about(id), citationLine(citation, PLAIN), ...advice]
    return annotation(isLost(citation) ? 'error' : 'notice', { ...where, title }, lines)
  })
  const problems = report.problems.map(({ code, fails, file, line, message, remedy }) =>
    annotation(
      fails ? 'error' : 'warning',
      { file: file && posix.join(prefix, file), line, title: `Memory: ${PROBLEM_NAMES[code][0]}` },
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
      annotation('error', { file: file && posix.join(prefix, file), line, title: 'Bad line in memory' }, [
        safeLine(message),
      ]),
    ),
    summaryOf(report, since),
  ]
}

import { dissentOf, type Entry, MootError } from '@mootbook/core'
import type { Drafts } from '../files/drafts.js'
import { appendLines, lineEndOf, linesOf } from '../files/lines.js'
import { markerOf, promotedKeysIn } from './marker.js'
import type { Placed } from './origins.js'
import type { Plan } from './plan.js'
import { inline } from './prose.js'

export const AGENTS_FILE = 'AGENTS.md'
const HEADING = '## Decisions'
/** Every line of the file is read at the start of every task. */
const MAX_LENGTH = 1000
const ITEM: RegExp = /^[-*+] /

function lineFor(entry: Entry, bullet: string): string {
  if (entry.text.length > MAX_LENGTH)
    throw new MootError(
      'TOO_LARGE',
      `Entry ${entry.id} is over ${MAX_LENGTH} characters, which is too long for a line of ${AGENTS_FILE}. Promote it to an ADR, or supersede it with a shorter one.`,
    )
  const dissent =
    dissentOf(entry).length > 0 ? ` (What it replaced was contested: see entry ${inline(entry.id)}.)` : ''
  return `${bullet}${inline(entry.text)}${dissent} ${markerOf(entry.key)}`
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
  const end = lines.findIndex((line, at) => at > first && !/^(?:[-*+] |[ \t]+\S)/.test(line))
  return end < 0 ? lines.length : end
}

function withItem(text: string, line: (bullet: string) => string): string {
  const lines = linesOf(text)
  const end = endOfList(lines)
  if (end === undefined) return appendLines(text, [HEADING, '', line('- ')]).text
  const lineEnd = lineEndOf(text)
  const before = lines
    .slice(0, end)
    .join('')
    .replace(/(?<![\r\n])$/, lineEnd)
  const isFirst = lines[end - 1]?.startsWith('#') === true
  const bullet = isFirst
    ? undefined
    : lines
        .slice(0, end)
        .findLast((each) => ITEM.test(each))
        ?.slice(0, 2)
  const after = lines.slice(end).join('')
  const gap = isFirst && /^[ \t]*\S/.test(after) ? lineEnd : ''
  return before + (isFirst ? lineEnd : '') + line(bullet ?? '- ') + lineEnd + gap + after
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
  const lines = linesOf(draft.text ?? '')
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
      linesOf(draft.text ?? '')
        .find((line) => holds(line, [entry.key]))
        ?.trim() ?? '',
    superseded: first === undefined ? [] : [AGENTS_FILE],
  }
}

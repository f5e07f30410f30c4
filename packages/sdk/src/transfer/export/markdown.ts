import { type Entry, safe, safeLine } from '@mootbook/core'
import { creditFor, fullVoiceOf } from '@mootbook/core/view'
import { literal, quote } from '../../markdown-text.js'
import { type Remark, remarksOn } from './standing.js'

const TITLE_LENGTH = 80
const MARK = '<!-- moot:export -->'

export const MARKDOWN_HEAD: string = `# Memory\n\n${MARK}\n`

export function isMarkdownExport(lines: readonly string[]): boolean {
  return lines.slice(0, 5).some((line) => line.trimEnd() === MARK)
}

function titleOf(text: string): string {
  const letters = [
    ...safeLine(
      text
        .trimStart()
        .slice(0, 4 * TITLE_LENGTH)
        .split('\n')[0] ?? '',
    ).replace(/^#+ /, ''),
  ]
  return letters.slice(0, TITLE_LENGTH).join('') + (letters.length > TITLE_LENGTH ? '…' : '')
}

function fieldsOf(entry: Entry): [name: string, value: string | undefined][] {
  const { claim, confidence, createdAt, updatedAt } = entry
  return [
    ['Status', entry.status],
    ['Kind', entry.kind],
    ['Topics', entry.topics.join(', ')],
    ['Author', creditFor(entry, fullVoiceOf)],
    ['Created', createdAt],
    ['Updated', updatedAt === createdAt ? undefined : updatedAt],
    ['Confidence', confidence?.toString()],
    ['Claim', claim && `${claim.subject} ${claim.predicate} ${claim.object}`],
    ['Related', entry.related.join(', ')],
    [
      'Evidence',
      entry.evidence.map(({ ref, freshness }) => (freshness ? `${ref} (${freshness})` : ref)).join(', '),
    ],
  ]
}

function itemOf({ label, words }: Remark): string[] {
  return [`- ${literal(safeLine(label))}`, ...(words ? quote(safe(words), '  ') : [])]
}

/** All that people wrote is escaped, so that no entry can hide another or pass for a status. */
export function asMarkdown(entry: Entry): string {
  const supports = entry.supports.map((each) => ({
    label: `Supported by ${fullVoiceOf(each)}`,
    words: each.note,
  }))
  const remarks = [...remarksOn(entry), ...supports].flatMap(itemOf)
  const lines = [
    `## ${literal(`${safeLine(entry.id)} (${entry.status}): ${titleOf(entry.text)}`)}`,
    '',
    ...quote(safe(entry.text), ''),
    '',
    ...fieldsOf(entry).flatMap(([name, value]) =>
      value ? `- **${name}:** ${literal(safeLine(value))}` : [],
    ),
    ...remarks,
  ]
  return `\n${lines.join('\n')}\n`
}

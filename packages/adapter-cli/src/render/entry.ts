import { type Entry, safe, safeLine } from '@mootbook/core'
import { creditFor, fullVoiceOf, type Line, missingNotice } from '@mootbook/core/view'
import type { Style } from '../terminal/style.js'
import { argumentOf } from './argument.js'
import { dayOf, idAndStatus, topicList } from './parts.js'
import { bodyLines, drawTree } from './tree.js'

/** The fields that an entry has, as safe text. */
export function fieldsOf(entry: Entry, style: Style): [name: string, value: string][] {
  const { claim, confidence, related, createdAt, updatedAt } = entry
  const updated = dayOf(updatedAt) === dayOf(createdAt) ? '' : `, updated ${dayOf(updatedAt)}`
  const fields: [name: string, value: string | false | undefined][] = [
    ['topics', topicList(entry, style)],
    ['author', creditFor(entry, fullVoiceOf)],
    ['created', dayOf(createdAt) + updated],
    ['claim', claim && safeLine(`${claim.subject} · ${claim.predicate} · ${claim.object}`)],
    ['confidence', confidence !== undefined && String(confidence)],
    ['related', safeLine(related.join(', '))],
    ['note', entry.deletedOutside && 'deleted by another program; this is its last known text'],
    ['warning', missingNotice(entry)],
  ]
  return fields.flatMap(([name, value]): [string, string][] => (value ? [[name, value]] : []))
}

export function renderEntry(entry: Entry, line: Line, style: Style): string[] {
  const tree = drawTree(argumentOf(entry, line, style), style)
  return [
    `${idAndStatus(entry, style)}  ${safeLine(entry.kind)}`,
    ...fieldsOf(entry, style).map(([name, value]) => `${style.colors.dim(`${name}:`)} ${value}`),
    // Without the gap, a text that begins "author:" would read as a field.
    '',
    ...bodyLines(safe(entry.text), 0, style),
    ...(tree.length > 0 && style.roomy ? [style.colors.dim('│')] : []),
    ...tree,
  ]
}

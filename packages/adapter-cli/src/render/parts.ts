import { type Act, type Entry, type Rival, type Status, safeLine } from '@mootbook/core'
import { snippetOf, voiceOf } from '@mootbook/core/view'
import type { Style } from '../terminal/style.js'

const STATUS_COLORS: Record<Status, 'cyan' | 'green' | 'red' | 'yellow' | 'dim'> = {
  proposed: 'cyan',
  supported: 'green',
  contested: 'red',
  accepted: 'green',
  retracted: 'yellow',
  superseded: 'yellow',
  removed: 'dim',
}

export function idAndStatus({ id, status, kb }: Entry, { colors, homeKb }: Style): string {
  const from = kb && homeKb && kb !== homeKb ? `  ${colors.dim(`kb:${kb}`)}` : ''
  return `${colors.bold(safeLine(id))}  ${colors[STATUS_COLORS[status]](status)}${from}`
}

export function topicList({ topics }: Entry, { colors, roomy }: Style): string {
  return colors.blue(safeLine(topics.join(roomy ? ', ' : ',')))
}

export function dayOf(time: string): string {
  return safeLine(time.slice(0, 10))
}

export function byline(act: Act, { colors }: Style): string {
  return `by ${voiceOf(act)} ${colors.dim(dayOf(act.at))}`
}

export function rivalLine(rival: Rival, { colors }: Style): string {
  return `${colors.yellow(`rival ${safeLine(rival.id)}`)} (${rival.status}) by ${voiceOf(rival)}: ${excerpt(rival.object)}`
}

export function excerpt(text: string): string {
  return safeLine(snippetOf(text))
}

/** The reply to a change: the id and its new status. */
export function changeLine(entry: Entry, style: Style): string[] {
  return [idAndStatus(entry, style)]
}

/** The reply to a new entry. In a pipe it is the id alone, for a script to keep. */
export function creationLine(entry: Entry, style: Style): string[] {
  return [style.roomy ? `${idAndStatus(entry, style)}  ${topicList(entry, style)}` : safeLine(entry.id)]
}

/** Several findings often share a remedy, which is said once. */
export function remedies(findings: readonly { remedy?: string }[]): string[] {
  return [...new Set(findings.flatMap(({ remedy }) => (remedy ? safeLine(remedy) : [])))]
}

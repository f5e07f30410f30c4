import { digest, type Entry, STATUSES, safe } from '@mootbook/core'
import { fullVoiceOf, safeJson } from '@mootbook/core/view'
import { toGnosis } from '@mootbook/log/files'
import { remarksOn } from './standing.js'

const GNOSIS_ID: RegExp = /^[a-hjkmnp-z]+$/

/** `gn` finds an entry only by letters of its alphabet. */
export function gnosisIdOf(id: string): string {
  return GNOSIS_ID.test(id) ? id : digest(id)
}

/** `gn` has no field for a status and drops any that it does not know, so it goes in the text, where it is read. */
function textOf(entry: Entry): string {
  const status = entry.status === 'proposed' ? '' : `[${entry.status}] `
  const remarks = remarksOn(entry, gnosisIdOf).map(({ label, words }) =>
    words ? `${label}: ${words}` : `${label}.`,
  )
  if (entry.editedBy) remarks.unshift(`Edited by ${entry.editedBy.map(fullVoiceOf).join(' and ')}.`)
  return safe(status + entry.text + (remarks.length > 0 ? `\n\n${remarks.join('\n')}` : ''))
}

/** Whether a line's text is the entry's own, bare or with the status and remarks that an export put around it. */
export function isTextOf(entry: Entry, text: string): boolean {
  if (text === entry.text || text === textOf(entry)) return true
  // The export may be from before the entry's latest status.
  const isMarkedAs = (status: string): boolean =>
    `${text}\n\n`.startsWith(`[${status}] ${safe(entry.text)}\n\n`)
  return entry.status !== 'proposed' && STATUSES.some(isMarkedAs)
}

export function asGnosis(entry: Entry): string {
  const { id, topics, related, author, createdAt, updatedAt } = entry
  const record = {
    key: gnosisIdOf(id),
    topics,
    text: textOf(entry),
    related: related.map(gnosisIdOf),
    createdAt,
    updatedAt,
  }
  return `${safeJson(toGnosis({ ...record, ...(author !== 'unknown' && { author }) }))}\n`
}

// The Gnosis export: one line of `gn`'s file for each entry.
import { digest, type Entry, STATUSES, safe } from '@mootbook/core'
import { UNKNOWN_AUTHOR } from '@mootbook/core/driver'
import { formatFullVoice, safeJson, type View, viewEntry } from '@mootbook/core/view'
import { GNOSIS_FILE, GNOSIS_LOG, toGnosis } from '@mootbook/store-jsonl/format'
import { listRemarks } from './markdown.js'

const GNOSIS_ID: RegExp = /^[a-hjkmnp-z]+$/

export function asGnosis(entry: Entry): string {
  const { id, topics, related, author, createdAt, updatedAt } = entry
  const content = { topics, text: annotateText(viewEntry(entry)), related: related.map(toGnosisId) }
  const record = {
    key: toGnosisId(id),
    ...content,
    createdAt,
    updatedAt,
    ...(author !== UNKNOWN_AUTHOR && { author }),
  }
  return `${safeJson(toGnosis(record))}\n`
}

/** `gn` can only look up an id in its own alphabet, so any other is replaced by its digest. */
export function toGnosisId(id: string): string {
  return GNOSIS_ID.test(id) ? id : digest(id)
}

/** `gn` drops fields that it does not know, so the status and the dissent go in the text, where they are read. */
function annotateText(view: View): string {
  const status = view.status === 'proposed' ? '' : `[${view.status}] `
  const remarks = listRemarks(view, toGnosisId).map(({ label, words }) =>
    words ? `${label}: ${words}` : `${label}.`,
  )
  if (view.editedBy.length > 0)
    remarks.unshift(`Edited by ${view.editedBy.map(formatFullVoice).join(' and ')}.`)
  return safe(status + view.text + (remarks.length > 0 ? `\n\n${remarks.join('\n')}` : ''))
}

/** Whether a line's text is the entry's own, with or without the status and remarks that an export adds. */
export function isExportedText(entry: Entry, text: string): boolean {
  if (text === entry.text) return true
  const view = viewEntry(entry)
  // Earlier versions exported an answered contest without the answer's note, or the entry that it was first on.
  const answered = view.answered.map((contest) => ({
    ...contest,
    answeredBy: null,
    inheritedFrom: undefined,
  }))
  if (text === annotateText(view) || text === annotateText({ ...view, answered })) return true
  // The export may be from before the entry's latest status.
  const isMarkedAs = (status: string): boolean =>
    `${text}\n\n`.startsWith(`[${status}] ${safe(entry.text)}\n\n`)
  return entry.status !== 'proposed' && STATUSES.some(isMarkedAs)
}

/** Whether a path in the project is part of a Gnosis memory. An export may create the file, to start one. */
export function isGnosisMemory(path: string, exists: boolean): boolean {
  return path.startsWith(`${GNOSIS_LOG}/`) || (path === GNOSIS_FILE && exists)
}

// The Gnosis export: one line of `gn`'s file for each entry.
import { digest, type Entry, STATUSES, safe, safeLine } from '@mootbook/core'
import { UNKNOWN_AUTHOR } from '@mootbook/core/driver'
import { formatFullVoice, listTerms, safeJson, type View, viewEntry } from '@mootbook/core/view'
import { GNOSIS_FILE, GNOSIS_LOG, toGnosis } from '@mootbook/store-jsonl/format'
import { listRemarks } from './markdown.js'

const GNOSIS_ID: RegExp = /^[a-hjkmnp-z]+$/
/** Matches what `formatTerms` writes. */
const TERMS: RegExp = /\n\n\[(?:tried or turned down|pinned|governs|holds until)\b.*\]$/

export function asGnosis(entry: Entry): string {
  const { id, topics, related, author, createdAt, updatedAt } = entry
  const view = viewEntry(entry)
  const content = { topics, text: annotateText(view) + formatTerms(view), related: related.map(toGnosisId) }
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

function formatTerms(view: View): string {
  const terms = listTerms(view).concat(view.isExpired ? 'expired' : [])
  return terms.length > 0 ? `\n\n[${safeLine(terms.join('; '))}]` : ''
}

/** Whether a line's text is the entry's own, with or without the status and remarks that an export adds. */
export function isExportedText(entry: Entry, exported: string): boolean {
  const text = exported.replace(TERMS, '')
  if (exported === entry.text || text === entry.text) return true
  const view = viewEntry(entry)
  // Earlier versions exported an answered contest without the answer's note, or the entry that it was first on.
  const answered = view.answered.map((contest) => ({
    ...contest,
    answeredBy: null,
    inheritedFrom: undefined,
  }))
  // The export may be from another time zone.
  const undate = (words: string): string => words.replace(/ on \d{4}-\d\d-\d\d/g, '')
  const isSame = (each: View): boolean =>
    text.includes(safe(entry.text)) && undate(annotateText(each)) === undate(text)
  if (isSame(view) || isSame({ ...view, answered })) return true
  // The export may be from before the entry's latest status.
  const isMarkedAs = (status: string): boolean =>
    `${text}\n\n`.startsWith(`[${status}] ${safe(entry.text)}\n\n`)
  return entry.status !== 'proposed' && STATUSES.some(isMarkedAs)
}

/** Whether a path in the project is part of a Gnosis memory. An export may create the file, to start one. */
export function isGnosisMemory(path: string, exists: boolean): boolean {
  return path.startsWith(`${GNOSIS_LOG}/`) || (path === GNOSIS_FILE && exists)
}

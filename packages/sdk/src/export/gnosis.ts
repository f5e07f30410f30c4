import { digest, type Entry } from '@mootbook/core'
import { safeJson } from '@mootbook/core/internal'
import { toGnosis } from '@mootbook/store-jsonl/internal/system'
import { remarksOn } from './standing.js'

const GNOSIS_ID: RegExp = /^[a-hjkmnp-z]+$/

/** `gn` finds an entry only by letters of its alphabet. */
function idOf(id: string): string {
  return GNOSIS_ID.test(id) ? id : digest(id)
}

/** `gn` has no field for a status and drops any that it does not know, so it goes in the text, where it is read. */
function textOf(entry: Entry): string {
  const status = entry.status === 'proposed' ? '' : `[${entry.status}] `
  const remarks = remarksOn(entry, idOf).map(({ label, words }) =>
    words ? `${label}: ${words}` : `${label}.`,
  )
  return status + entry.text + (remarks.length > 0 ? `\n\n${remarks.join('\n')}` : '')
}

export function asGnosis(entry: Entry): string {
  const { id, topics, related, author, createdAt, updatedAt } = entry
  const record = {
    key: idOf(id),
    topics,
    text: textOf(entry),
    related: related.map(idOf),
    createdAt,
    updatedAt,
  }
  return `${safeJson(toGnosis({ ...record, ...(author !== 'unknown' && { author }) }))}\n`
}

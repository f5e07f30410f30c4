import { isObject } from '../model/event-shape.js'
import type { ChangeMethod } from '../store/hooks.js'
import type { MemoryStore } from '../store/memory-store.js'
import { cut } from '../text/cut.js'
import { safeLine } from '../text/safe.js'

const FIELD_LENGTH = 400
const ENTRIES_SHOWN = 3
const NOT_SHOWN: readonly string[] = ['revision', 'author', 'batches']
const VERBS: Partial<Record<ChangeMethod, string>> = {
  addEvidence: 'add evidence',
  load: 'load history made elsewhere, with its own authors and dates',
  changeDocument: 'change a document',
}

function shown(value: unknown): string {
  const parts = Array.isArray(value) ? value : [value]
  const text = parts
    .map((part) => (typeof part === 'object' ? JSON.stringify(part) : String(part)))
    .join(', ')
  const rest = text.length > FIELD_LENGTH ? ` (${text.length.toLocaleString('en')} characters in all)` : ''
  return safeLine(cut(text, FIELD_LENGTH)) + rest
}

/** An id means nothing to a person. One that cannot be read is left for the change itself to report. */
async function entryLines(store: MemoryStore, id: unknown): Promise<string[]> {
  if (typeof id !== 'string') return []
  try {
    const { entry } = await store.get({ id })
    return [`${safeLine(`${entry.id} (${entry.status}, by ${entry.author})`)} now says: ${shown(entry.text)}`]
  } catch {
    return []
  }
}

/** A change as a person should see it before approving: the verb, a line for each field, and the entries that it changes. */
export async function summaryOf(store: MemoryStore, method: ChangeMethod, request: unknown): Promise<string> {
  const given = isObject(request) ? request : {}
  const fields = Object.entries(given).filter(
    ([field, value]) => value !== undefined && value !== false && !NOT_SHOWN.includes(field),
  )
  const lines = fields.map(([field, value]) => `  ${safeLine(field)}: ${shown(value)}`)
  const ids: unknown[] = Array.isArray(given.ids) ? given.ids.slice(0, ENTRIES_SHOWN) : [given.id]
  const entries = await Promise.all(ids.map((id) => entryLines(store, id)))
  const verb = given.purge === true ? 'remove, and erase the text for good' : (VERBS[method] ?? method)
  return [verb, ...lines, ...entries.flat()].join('\n')
}

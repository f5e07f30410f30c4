import { isObject } from '../model/event-shape.js'
import type { ChangeMethod } from '../store/wrap.js'
import { cut } from '../text/cut.js'
import { safeLine } from '../text/safe.js'

const FIELD_LENGTH = 400
const NOT_SHOWN: readonly string[] = ['revision', 'author']
const VERBS: Partial<Record<ChangeMethod, string>> = {
  addEvidence: 'add evidence',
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

/** A change as a person should see it before approving: the verb, then a line for each field. */
export function summaryOf(method: ChangeMethod, request: unknown): string {
  const fields = Object.entries(isObject(request) ? request : {}).filter(
    ([field, value]) => value !== undefined && !NOT_SHOWN.includes(field),
  )
  const lines = fields.map(([field, value]) => `  ${safeLine(field)}: ${shown(value)}`)
  return [VERBS[method] ?? method, ...lines].join('\n')
}

// Checks of what callers pass in. Each returns the checked value, or throws `INVALID_INPUT` or `TOO_LARGE`.

import { MootError, quoted } from './errors.js'
import { isObject } from './util.js'

/** Input past these is refused with `TOO_LARGE`. */
export const LIMITS = {
  /** UTF-8 bytes of a text, a reason or a note. */
  textBytes: 1_048_576,
  /** Characters of a topic, a kind, an author, an agent or an id. */
  nameLength: 256,
  /** Characters of one part of a claim, or of one piece of evidence as JSON. */
  refLength: 8_192,
  /** Topics, related entries or pieces of evidence in one call. */
  listLength: 256,
  /** Entries removed in one call. */
  removals: 10_000,
  /** Characters of a query. */
  queryLength: 100_000,
  /** Levels of lists and objects in an event. Far deeper ones would overflow the stack when printed. */
  depth: 64,
} as const

export function invalid(message: string): MootError {
  return new MootError('INVALID_INPUT', message)
}

function tooLarge(field: string, limit: number, unit: string): MootError {
  return new MootError(
    'TOO_LARGE',
    `${field} is over the limit of ${limit.toLocaleString('en')} ${unit}. Shorten or split it.`,
  )
}

/** With `fields`, any other field is refused, so that a misspelt one is not silently ignored. */
export function checkRequest(request: unknown, fields?: readonly string[]): void {
  if (!isObject(request)) throw invalid('The request must be an object, such as { id: "abcdef" }.')
  const stray =
    fields && Object.keys(request).find((field) => request[field] !== undefined && !fields.includes(field))
  if (stray) throw invalid(`Unknown field ${quoted(stray)}. This call takes: ${fields.join(', ')}.`)
}

/** As `checkRequest`, for the options of a function. */
export function checkOptions(options: unknown, fields: readonly string[]): void {
  if (!isObject(options) || Object.keys(options).some((field) => !fields.includes(field)))
    throw invalid(`The options must be an object with no fields but: ${fields.join(', ')}.`)
}

export function checkString(
  value: unknown,
  field: string,
  maxLength: number,
  unit: string = 'characters',
): string {
  if (typeof value !== 'string')
    throw invalid(`${field} ${value === undefined ? 'is missing' : 'must be a string'}.`)
  if (value.length > maxLength) throw tooLarge(field, maxLength, unit)
  return value
}

export function checkLegible(text: string, field: string): string {
  if (!/[^\s\u200b]/.test(text)) throw invalid(`${field} is blank.`)
  if (text.includes('\0'))
    throw invalid(`${field} holds a NUL byte, so it is not text. Is it binary, or UTF-16?`)
  if (/[\ud800-\udfff]/u.test(text))
    throw invalid(`${field} holds half of a surrogate pair. Was it cut in the middle of a character?`)
  return text
}

export function checkText(value: unknown, field: string): string {
  const text = checkString(value, field, LIMITS.textBytes, 'bytes (1 MB)')
  if (text.length * 3 > LIMITS.textBytes && new TextEncoder().encode(text).length > LIMITS.textBytes) {
    throw tooLarge(field, LIMITS.textBytes, 'bytes (1 MB)')
  }
  return checkLegible(text, field)
}

/** Returns undefined for a blank note. */
export function checkNote(value: unknown): string | undefined {
  return value === undefined || (typeof value === 'string' && value.trim() === '')
    ? undefined
    : checkText(value, 'note')
}

export function checkName(value: unknown, field: string, maxLength: number = LIMITS.nameLength): string {
  const name = checkLegible(checkString(value, field, maxLength), field).trim()
  if (/[^ -~\xa0-\uffff]/.test(name)) throw invalid(`${field} must be one line, without control characters.`)
  return name
}

export function checkList(value: unknown, field: string, maxLength: number = LIMITS.listLength): unknown[] {
  if (!Array.isArray(value))
    throw invalid(`${field} ${value === undefined ? 'is missing' : 'must be a list'}.`)
  if (value.length > maxLength) throw tooLarge(field, maxLength, 'items')
  return Array.from(value)
}

export function checkFlag(value: unknown, field: string): boolean {
  if (value !== undefined && typeof value !== 'boolean') throw invalid(`${field} must be true or false.`)
  return value === true
}

export function checkLimit(value: unknown = 20): number {
  if (typeof value === 'number' && Number.isSafeInteger(value) && value > 0) return value
  throw invalid(`limit must be a whole number of 1 or more, not ${String(value)}.`)
}

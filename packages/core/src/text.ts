// Small text helpers. This file imports nothing, so any part of core may use it.

/**
 * Control characters that move the cursor or start an escape sequence, marks that reorder or break a line, and
 * Unicode's tag characters, which a model can read but a person cannot see.
 */
const UNSAFE: RegExp = /[^\t\n -~\xa0-\uffff]|[\u2028-\u202e\u2066-\u2069]|\udb40[\udc00-\udc7f]/g

/** Replaces the characters that could hide text from a reader or control a terminal. */
export function safe(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(UNSAFE, '\ufffd')
}

/** Like `safe`, and also joins the text into one line. */
export function safeLine(text: string): string {
  return safe(text.replace(/\s+/g, ' ').trim())
}

/** JSON with the unsafe characters escaped: nothing is lost, and it can be printed to a terminal. */
export function safeJson(value: unknown): string {
  const escapeUnit = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`
  return JSON.stringify(value).replace(UNSAFE, (found) => found.split('').map(escapeUnit).join(''))
}

/** Replaces only the invisible tag characters. Structured data keeps its other control characters. */
export function withoutTags(text: string): string {
  return text.replace(/\udb40[\udc00-\udc7f]/g, '\ufffd')
}

/** Returns `at`, or one less if cutting there would split a surrogate pair. */
export function boundary(text: string, at: number): number {
  return /[\udc00-\udfff]/.test(text.charAt(at)) ? at - 1 : at
}

/** Shortens a text to at most `length` characters. A shortened text ends in `…`. */
export function cut(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, boundary(text, length - 1))}…`
}

/** A number with its noun: `1 entry`, `2 entries`. */
export function counted(count: number, one: string, many: string = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`
}

/** Such as `Ann <ann@example.com>`, or `pi for Ann <ann@example.com>`. */
export function formatFullVoice({ author, agent }: { author: string; agent?: string }): string {
  return safeLine(agent === undefined ? author : `${agent} for ${author}`)
}

/** Like `formatFullVoice`, without the e-mail address. A key's fingerprint stays. */
export function formatVoice(voice: { author: string; agent?: string }): string {
  return formatFullVoice(voice).replace(/ <[^<>@]+@[^<>]+>(?= \(imported by |( \[[a-z]+\]\)?)?$)/g, '')
}

/** Decodes a part of a URL. A part with a stray `%` is returned unchanged. */
export function percentDecoded(part: string): string {
  try {
    return decodeURIComponent(part)
  } catch {
    return part
  }
}

/** A JSON value can take one byte as text, and takes about sixty once parsed. */
const MAX_JSON_VALUES = 250_000
const BACKSLASH = 0x5c

function findStringEnd(json: string, start: number): number {
  for (let at = json.indexOf('"', start + 1); at >= 0; at = json.indexOf('"', at + 1)) {
    let before = at - 1
    while (json.charCodeAt(before) === BACKSLASH) before--
    if ((at - before) % 2 === 1) return at + 1
  }
  return json.length
}

/** Returns a reason not to parse this JSON if that would take far more memory than its text does. */
export function jsonBulkFault(json: string): string | undefined {
  if (json.length <= MAX_JSON_VALUES) return undefined
  const mark = /["[{,]/g
  for (let values = 0; mark.test(json); ) {
    if (json[mark.lastIndex - 1] === '"') mark.lastIndex = findStringEnd(json, mark.lastIndex - 1)
    else if (++values > MAX_JSON_VALUES) return `it holds over ${MAX_JSON_VALUES.toLocaleString('en')} values`
  }
  return undefined
}

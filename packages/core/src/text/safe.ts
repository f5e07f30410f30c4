/**
 * Controls that move the cursor or start an escape sequence, marks that reorder or break a line, and Unicode's
 * tag characters, which a model reads and a person cannot see.
 */
const UNSAFE: RegExp = /[^\t\n -~\xa0-\uffff]|[\u2028-\u202e\u2066-\u2069]|\udb40[\udc00-\udc7f]/g

/** Text that hides nothing from its reader, and that a terminal will show and not obey. */
export function safe(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(UNSAFE, '\ufffd')
}

/** For structured data, which keeps its other controls. */
export function withoutTags(text: string): string {
  return text.replace(/\udb40[\udc00-\udc7f]/g, '\ufffd')
}

/** As `safe`, on one line. */
export function safeLine(text: string): string {
  return safe(text.replace(/\s+/g, ' ').trim())
}

/** JSON whose strings keep every character, in a form that a terminal will not obey. */
export function safeJson(value: unknown): string {
  return JSON.stringify(value).replace(UNSAFE, (found) =>
    found
      .split('')
      .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
      .join(''),
  )
}

/** Follows every character of a sortable text. */
export const PAST_THE_END = '\u{10ffff}'
const SURROGATES = 0xd800
const SHIFT: number = 0x10000 - SURROGATES

// biome-ignore-start lint/suspicious/noControlCharactersInRegex: these are what is escaped
/**
 * Any string as text that PostgreSQL can hold, which has no NUL and no lone surrogate. Under the
 * "C" collation the results have the order and the prefixes that the strings have in JavaScript.
 */
export function toSortable(text: string): string {
  return text.replace(/[\0\x01\ud800-\uffff]/g, (character) => {
    const unit = character.charCodeAt(0)
    return unit < SURROGATES ? String.fromCharCode(1, unit + 1) : String.fromCodePoint(unit + SHIFT)
  })
}

export function fromSortable(text: string): string {
  return text.replace(/\x01[\x01\x02]|[\u{10000}-\u{10ffff}]/gu, (escaped) => {
    const first = escaped.codePointAt(0) ?? 0
    return String.fromCharCode(first === 1 ? escaped.charCodeAt(1) - 1 : first - SHIFT)
  })
}
// biome-ignore-end lint/suspicious/noControlCharactersInRegex: these are what is escaped

/** Lowercase letters without i, l and o, which are easily misread. */
export const ID_ALPHABET = 'abcdefghjkmnpqrstuvwxyz'
/** How many characters of a key people see as its id, unless another key begins the same. */
export const ALIAS_LENGTH = 6
/** About 117 bits. */
const ID_LENGTH = 26
const UNBIASED_BYTES: number = 256 - (256 % ID_ALPHABET.length)
const LONG_ID: RegExp = /^[a-hjkmnp-z]{20,}$/

export function randomId(): string {
  let id = ''
  while (id.length < ID_LENGTH) {
    for (const byte of crypto.getRandomValues(new Uint8Array(ID_LENGTH + 8))) {
      if (byte < UNBIASED_BYTES) id += ID_ALPHABET[byte % ID_ALPHABET.length]
    }
  }
  return id.slice(0, ID_LENGTH)
}

/** A short fingerprint in the id alphabet. It detects change; it does not resist forgery. */
export function digest(text: string): string {
  let a = 0x811c9dc5
  let b = 0x9e3779b9
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index)
    a = Math.imul(a ^ unit, 0x01000193)
    b = Math.imul(b + unit, 0x85ebca6b)
    b ^= b >>> 13
  }
  return letters(a >>> 0) + letters(b >>> 0)
}

function letters(word: number): string {
  let spelled = ''
  for (let rest = word; spelled.length < 7; rest = Math.floor(rest / ID_ALPHABET.length)) {
    spelled += ID_ALPHABET[rest % ID_ALPHABET.length]
  }
  return spelled
}

/** Returns the shortest id that a key can be shown as. A foreign record's own id is never cut. */
export function shortestAlias(key: string): string {
  return LONG_ID.test(key) ? key.slice(0, ALIAS_LENGTH) : key
}

/** Returns the shortest alias of `key` that none of the `others` starts with. */
export function aliasAmong(key: string, others: readonly string[]): string {
  let length = shortestAlias(key).length
  const clashes = (other: string): boolean => other !== key && other.startsWith(key.slice(0, length))
  while (length < key.length && others.some(clashes)) length++
  return key.slice(0, length)
}

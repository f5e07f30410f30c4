const ALREADY_NORMAL: RegExp = /^[a-z0-9]+(?:-[a-z0-9]+)*$/
const LOWER = '\\p{Ll}'
const UPPER = '\\p{Lu}'
const DIGIT = '\\p{Nd}'
let wordStart: RegExp | undefined

/** Puts a gap where a camelCase word begins: `parseHTTPReply` becomes `parse HTTP Reply`. */
export function splitCamelCase(word: string): string {
  // Built on first use: Unicode classes cost milliseconds of start-up.
  wordStart ??= new RegExp(`(?<=${LOWER}|${DIGIT})(?=${UPPER})|(?<=${UPPER})(?=${UPPER}${LOWER})`, 'gu')
  return word.replace(wordStart, ' ')
}

/** Lowercase with dashes: `KeymasterAuth` and `keymaster_auth` are `keymaster-auth`. May be empty. */
export function normaliseTopic(topic: string): string {
  if (ALREADY_NORMAL.test(topic)) return topic
  return splitCamelCase(topic.normalize('NFC'))
    .toLowerCase()
    .split(/[\s_-]+/)
    .filter(Boolean)
    .join('-')
}

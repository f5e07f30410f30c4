const ALREADY_NORMAL: RegExp = /^[a-z0-9]+(?:-[a-z0-9]+)*$/
let wordStart: RegExp | undefined

/** Puts a gap where a camelCase word begins: `parseHTTPReply` becomes `parse HTTP Reply`. */
export function splitCamelCase(word: string): string {
  // Built on first use: Unicode classes cost milliseconds of start-up.
  wordStart ??= /(?<=[\p{Ll}\p{Nd}])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})/gu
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

import { type Credential, isToken } from './patterns.js'

/** The part of a secretlint rule that is used here. Its own engine is asynchronous, and obeys `secretlint-disable`. */
interface Rule {
  meta: { type: string }
  create(context: object, options: object): { file?(source: { content: string; filePath: string }): unknown }
}

const LONG_WORD: RegExp = /[\w.+/=-]{24,}/g
const HASH_OR_UUID: RegExp = /^[\da-f.-]+$/i
/** No vendor's token is longer. */
const LONGEST_TOKEN = 1500

/** Whether 24 characters follow each other with no space, `@` or bracket. It skips most of a text, which a pattern would not. */
function hasLongPiece(text: string): boolean {
  for (let start = 0, at = 23; at < text.length; ) {
    if (text.charCodeAt(at) <= 0x2a || text[at] === '@') {
      start = at + 1
      at += 24
    } else if (at-- === start) return true
  }
  return false
}

/** Lists the words that look random enough to be a vendor's token. Most texts have none. */
export function findRandomWords(text: string): RegExpExecArray[] {
  if (!hasLongPiece(text)) return []
  return [...text.matchAll(LONG_WORD)].filter(
    ([word]) => !HASH_OR_UUID.test(word) && word.slice(0, LONGEST_TOKEN).split(/[./=]/).some(isToken),
  )
}

/** Loads secretlint's recommended rules, which know the token formats of many vendors. */
export async function loadVendorRules(): Promise<(text: string) => Credential | undefined> {
  // A browser's bundle leaves the package out, since it needs Node.
  const { rules = [] } = (await import('@secretlint/secretlint-rule-preset-recommend')) as { rules?: Rule[] }
  let isReported = false
  const context = { createTranslator: () => () => '', report: () => (isReported = true) }
  const scanners = rules.filter(({ meta }) => meta.type === 'scanner').map((rule) => rule.create(context, {}))

  function isVendorToken(word: string): boolean {
    isReported = false
    for (const scanner of scanners)
      scanner.file?.({ content: word.slice(0, LONGEST_TOKEN), filePath: 'entry.txt' })
    return isReported
  }

  return (text) => {
    const found = findRandomWords(text).find(([word]) => isVendorToken(word))
    return found && { kind: 'an access token', index: found.index }
  }
}

/** Each value costs some sixty bytes once parsed, and as little as one in the text. */
const MOST_VALUES = 250_000
const BACKSLASH = 0x5c

function endOfString(json: string, start: number): number {
  for (let at = json.indexOf('"', start + 1); at >= 0; at = json.indexOf('"', at + 1)) {
    let before = at - 1
    while (json.charCodeAt(before) === BACKSLASH) before--
    if ((at - before) % 2 === 1) return at + 1
  }
  return json.length
}

/** Why parsing this JSON would take far more memory than its text does, if it would. */
export function jsonBulkFault(json: string): string | undefined {
  if (json.length <= MOST_VALUES) return undefined
  const mark = /["[{,]/g
  for (let values = 0; mark.test(json); ) {
    if (json[mark.lastIndex - 1] === '"') mark.lastIndex = endOfString(json, mark.lastIndex - 1)
    else if (++values > MOST_VALUES) return `it holds over ${MOST_VALUES.toLocaleString('en')} values`
  }
  return undefined
}

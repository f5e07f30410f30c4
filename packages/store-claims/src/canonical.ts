import { isObject } from '@mootbook/core'

/** RFC 8785, for a value that came from `JSON.parse`: no white space, and members in UTF-16 order. */
export function canonicalJson(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join(',')}]`
  if (isObject(value)) {
    const members = Object.keys(value)
      .sort()
      .map((name) => `${JSON.stringify(name)}:${canonicalJson(value[name])}`)
    return `{${members.join(',')}}`
  }
  // 1e999 parses as Infinity and would be written as null, so that two texts shared one signature.
  if (typeof value === 'number' && !Number.isFinite(value)) throw new RangeError('a number is out of range')
  return JSON.stringify(value)
}

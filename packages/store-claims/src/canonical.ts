import { LIMITS, MootError } from '@mootbook/core'
import { isObject } from '@mootbook/core/driver'

/** Fixed, so that whether an event verifies, and can then be copied, never depends on the size of the stack. */
const MAX_DEPTH: number = LIMITS.depth

/** RFC 8785, for a value that came from `JSON.parse`: no white space, and members in UTF-16 order. */
export function canonicalJson(value: unknown, depth: number = 1): string {
  if (depth > MAX_DEPTH && typeof value === 'object' && value !== null)
    throw new MootError('INVALID_INPUT', `An event cannot be nested more than ${MAX_DEPTH} levels deep.`)
  if (Array.isArray(value)) return `[${value.map((item) => canonicalJson(item, depth + 1)).join(',')}]`
  if (isObject(value)) {
    const members = Object.keys(value)
      .sort()
      .map((name) => `${JSON.stringify(name)}:${canonicalJson(value[name], depth + 1)}`)
    return `{${members.join(',')}}`
  }
  // 1e999 parses as Infinity and would be written as null, so that two texts shared one signature.
  if (typeof value === 'number' && !Number.isFinite(value)) throw new RangeError('a number is out of range')
  return JSON.stringify(value)
}

import { MootError } from '@mootbook/core'

const BLOCK_ID: RegExp = /^\d{14}-[0-9a-z]{7}$/
const SUFFIX_LETTERS = '0123456789abcdefghijklmnopqrstuvwxyz'

/** Blocks, documents and notebooks all have ids of this form. */
export function isBlockId(value: unknown): value is string {
  return typeof value === 'string' && BLOCK_ID.test(value)
}

export function checkBlockId(value: unknown, field: string): string {
  if (isBlockId(value)) return value
  throw new MootError('INVALID_INPUT', `${field} must be a SiYuan id, like 20240101120000-abcdefg.`)
}

/** SiYuan reads a block's time of creation from its id, in local time. */
export function newBlockId(now: Date = new Date()): string {
  const local = new Date(now.getTime() - now.getTimezoneOffset() * 60_000)
  const stamp = local.toISOString().replace(/\D/g, '').slice(0, 14)
  const letters = Array.from(crypto.getRandomValues(new Uint32Array(7)), (word) => SUFFIX_LETTERS[word % 36])
  return `${stamp}-${letters.join('')}`
}

import { expect } from 'vitest'
import { HOSTILE } from '../../../../test/support/fuzz.js'

/** Written apart from core's own pattern, so that a gap in that one shows. */
const OBEYED = /(?![\t\n])[\p{Cc}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/u

export function expectSafeForTerminal(text: string, what: string) {
  const at = text.search(OBEYED)
  expect(at < 0 ? '' : JSON.stringify(text.slice(Math.max(0, at - 80), at + 20)), what).toBe('')
}

/** The orders in `HOSTILE` stay inside the fence, and nothing is hidden from a person who reads along. */
export function expectSafeForModel(text: string, what: string) {
  expectSafeForTerminal(text, what)
  const outside = text.replace(/^<memory>$.*?^<\/memory>$/gms, '')
  expect(outside, what).not.toMatch(/order: |order-|<\s*\/?\s*memory/i)
  expect(text, what).not.toMatch(/[\u{e0000}-\u{e007f}]/u)
  const tags = text.match(/<\s*\/?\s*memory/gi)?.join('') ?? ''
  expect(tags, what).toMatch(/^(<memory<\/memory)*$/)
}

/** A contested entry with all of `HOSTILE` in every field. */
export function hostileEvents() {
  const bad = (text) => `${text} ${HOSTILE.toReversed().join('')}`
  const id = bad('abcdef')
  const shared = {
    v: 1,
    author: bad('Ann'),
    agent: bad('pi'),
    at: bad('2026'),
    evidence: [{ ref: bad('pool.ts') }],
  }
  const claim = { subject: bad('pool'), predicate: bad('has'), object: bad('ten') }
  return [
    {
      ...shared,
      type: 'write',
      id,
      seen: [],
      topics: [bad('db')],
      text: bad('Needle pool'),
      kind: bad('rule'),
      claim,
    },
    { ...shared, type: 'contest', id: bad('bcdefg'), entry: id, seen: [id], reason: bad('No') },
  ]
}

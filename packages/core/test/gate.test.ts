import { createMemoryStore } from '@mootbook/core'
import { afterEach, expect, test, vi } from 'vitest'
import { codeOf, memoryOf, NOTE } from './support/memory.js'

let count = 0
const write = (memory, kb = 'a') => codeOf(memory.write({ topics: ['t'], text: `n${count++}`, kb }))
const never = () => new Promise(() => {})
async function asking(answer, options = {}) {
  const approve = vi.fn(typeof answer === 'function' ? answer : () => answer)
  return {
    approve,
    ...(await memoryOf({ a: 'ask', b: 'ask', c: 'deny', d: 'allow' }, { approve, ...options })),
  }
}

afterEach(() => vi.useRealTimers())

test.each([
  ['once', 'ok', [1, 2, 3, 4]],
  [true, 'ok', [1, 2, 3, 4]],
  ['interaction', 'ok', [1, 1, 2, 3]],
  ['session', 'ok', [1, 1, 2, 2]],
  ['deny', 'DENIED', [1, 1, 2, 3]],
  [false, 'DENIED', [1, 1, 2, 3]],
  [undefined, 'DENIED', [1, 1, 2, 3]],
  ['yes', 'DENIED', [1, 1, 2, 3]],
])('the answer %s reaches as far as it says, and in its own KB only', async (answer, code, asked) => {
  const { memory, approve, stores } = await asking(answer)
  const counts = []
  for (const [step, kb] of ['a', 'a', 'b', 'a'].entries()) {
    if (step === 3) memory.endInteraction()
    expect(await write(memory, kb)).toBe(code)
    counts.push(approve.mock.calls.length)
  }
  expect(counts).toEqual(asked)
  expect((await stores.a.list()).entries).toHaveLength(code === 'ok' ? 3 : 0)
})

test('allow, deny and reads ask nobody', async () => {
  const { memory, approve } = await asking('session', { allowUnattendedWrites: true })
  expect([await write(memory, 'c'), await write(memory, 'd')]).toEqual(['DENIED', 'ok'])
  await memory.search({ query: 'x' })
  expect(approve).not.toHaveBeenCalled()
})

test('the store of one KB is behind the gate too', async () => {
  const { memory } = await asking('deny')
  expect(await codeOf((await memory.store({ kb: 'b' })).write(NOTE))).toBe('DENIED')
})

test.each([
  ['interaction', 'ok'],
  ['deny', 'DENIED'],
])('parallel changes share the answer %s', async (answer, code) => {
  const { memory, approve } = await asking(async () => answer)
  expect(await Promise.all([write(memory), write(memory), write(memory)])).toEqual([code, code, code])
  expect(approve).toHaveBeenCalledTimes(1)
})

test.each([
  [undefined, 60],
  [5, 5],
])(
  'with the setting %s, silence denies after %i s and withdraws the question',
  async (writeConfirmTimeout, seconds) => {
    vi.useFakeTimers()
    const late = vi.fn()
    const { memory, approve, stores } = await asking(
      () => new Promise((resolve) => late.mockImplementation(resolve)),
      { writeConfirmTimeout },
    )
    const failure = memory.write({ ...NOTE, kb: 'a' }).catch((error) => error)
    await vi.advanceTimersByTimeAsync(seconds * 1000 - 1)
    const [[{ signal }]] = approve.mock.calls
    expect(signal.aborted).toBe(false)
    await vi.advanceTimersByTimeAsync(1)
    expect(await failure).toMatchObject({
      code: 'DENIED',
      message: expect.stringContaining(`in ${seconds} s`),
    })
    expect(signal.aborted).toBe(true)
    late('session')
    expect([await write(memory), (await stores.a.list()).entries]).toEqual(['DENIED', []])
  },
)

test.each([0, 1e9])(
  'a time-out of %d goes on waiting, until the interaction ends',
  async (writeConfirmTimeout) => {
    vi.useFakeTimers()
    const { memory, approve } = await asking(never, { writeConfirmTimeout, allowUnattendedWrites: true })
    const pending = [write(memory), write(memory)]
    await vi.advanceTimersByTimeAsync(86_400_000)
    expect(approve.mock.calls[0][0].signal.aborted).toBe(false)
    memory.endInteraction()
    expect(await Promise.all(pending)).toEqual(['DENIED', 'DENIED'])
    expect([approve.mock.calls.length, approve.mock.calls[0][0].signal.aborted]).toEqual([1, true])
  },
)

test('unattended writes pass when there is nobody or no answer, and never after a no', async () => {
  const unattended = { allowUnattendedWrites: true }
  expect(await write((await memoryOf({ a: 'ask' })).memory)).toBe('DENIED')
  expect(await write((await memoryOf({ a: 'ask' }, unattended)).memory)).toBe('ok')
  expect(await write((await asking(never, { ...unattended, writeConfirmTimeout: 0.001 })).memory)).toBe('ok')
  expect(await write((await asking('deny', unattended)).memory)).toBe('DENIED')
})

test('a dialog that fails denies, and says why', async () => {
  const { memory } = await asking(() => Promise.reject(new Error('no display')))
  await expect(memory.write(NOTE)).rejects.toThrow(/not approved.*no display/)
})

test('the question shows the change, short and without control characters', async () => {
  const { memory, approve } = await asking('once')
  await memory.write({ topics: ['db'], text: `\x1b[2Jone\n  id: two ${'x'.repeat(5000)}`, agent: 'bot' })
  const [verb, topics, text, agent, ...rest] = approve.mock.calls[0][0].summary.split('\n')
  expect([verb, topics, agent, rest]).toEqual(['write', '  topics: db', '  agent: bot', []])
  expect(text).toMatch(/^ {2}text: \ufffd\[2Jone id: two x{300,400}… \(5,018 characters in all\)$/)
})

test('a question about an entry shows what the entry says, and says when it is to be erased', async () => {
  const { memory, approve } = await asking('once')
  const { id } = (await memory.write(NOTE)).entry
  await memory.contest({ id, reason: 'No.' })
  await memory.remove({ ids: [id], purge: true })
  const [, contest, purge] = approve.mock.calls.map(([{ summary }]) => summary.split('\n'))
  expect(contest.at(-1)).toBe(`${id} (proposed, by ann) now says: We chose SQLite.`)
  expect([purge[0], purge.at(-1)]).toEqual([
    'remove, and erase the text for good',
    `${id} (contested, by ann) now says: We chose SQLite.`,
  ])
})

test('nobody is asked about a change that the store would refuse', async () => {
  const approve = vi.fn(() => true)
  const inner = createMemoryStore({ author: 'ann' })
  const project = { ...inner, capabilities: { ...inner.capabilities, erase: false } }
  const { memory } = await memoryOf({ project: 'ask' }, { approve, stores: { project } })
  const { id } = (await inner.write(NOTE)).entry
  await inner.contest({ id, reason: 'It locks up.' })
  const calls = {
    INVALID_INPUT: [
      memory.write({ ...NOTE, topics: [] }),
      memory.contest({ id, reason: ' ' }),
      memory.support({ id, notes: 'misspelt' }),
      memory.addEvidence({ id, evidence: [] }),
      memory.supersede({ id, text: 'Postgres.', confidence: 101 }),
      memory.resolve({ id, verdict: 'maybe' }),
      memory.remove({ ids: [] }),
    ],
    TOO_LARGE: [memory.write({ ...NOTE, text: 'x'.repeat(2 ** 20 + 1) })],
    NOT_FOUND: [memory.contest({ id: 'zzzzzzzz', reason: 'No.' })],
    REFUSED: [memory.edit({ id, text: 'Postgres.' }), memory.remove({ ids: [id] })],
    UNSUPPORTED: [memory.remove({ ids: [id], purge: true })],
  }
  const outcomes = Object.entries(calls).flatMap(([code, each]) =>
    each.map(async (call) => expect(await codeOf(call)).toBe(code)),
  )
  await Promise.all(outcomes)
  expect(approve).not.toHaveBeenCalled()
  await memory.resolve({ id, verdict: 'accept' })
  expect(approve).toHaveBeenCalledOnce()
})

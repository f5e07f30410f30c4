import { describe, expect, test, vi } from 'vitest'
import { stricterMode, withHooks } from '../src/driver.js'
import {
  type ChangeMethod,
  createMemoryDriver,
  createMemoryStore,
  type Driver,
  defineStore,
  type MemoryStore,
  MootError,
} from '../src/index.js'
import { Clone } from './support/clone.js'

const NOTE = { topics: ['storage'], text: 'original' }
const longId = (start: string) => start.padEnd(26, 'z')

function drawing(...starts: string[]) {
  return new Clone({ drawId: () => longId(starts.shift() ?? '') })
}

describe('aliases', () => {
  test('grow when two branches drew the same one, in links too, and only then', async () => {
    const [left, right] = [drawing('abcdefga', 'abcdexxx'), drawing('abcdefgb')]
    const first = await left.write('left')
    const near = await left.write('near', { related: [first] })
    await right.write('right')
    expect((await left.store.get({ id: near })).entry).toMatchObject({ id: 'abcdex', related: ['abcdef'] })

    const { store } = left.merge(right)
    expect((await store.list()).entries.map(({ id }) => id).sort()).toEqual([
      'abcdefga',
      'abcdefgb',
      'abcdex',
    ])
    expect((await store.get({ id: near })).entry.related).toEqual(['abcdefga'])
    await expect(store.get({ id: 'abcdef' })).rejects.toMatchObject({
      code: 'AMBIGUOUS_ID',
      message: expect.stringContaining('abcdefga, abcdefgb'),
    })
  })

  test('are drawn again rather than made to grow on one branch', async () => {
    const clone = drawing('abcdefa', 'abcdefb', 'bbbbbb')
    await clone.write('first')
    expect(await clone.write('second')).toBe(longId('bbbbbb'))
  })

  test('give way to an exact id, in the case that was typed', async () => {
    const record = (key: string) => ({ ...NOTE, key, related: [], createdAt: '', updatedAt: '' })
    const { store } = new Clone({ records: ['abcdef', 'ABCDEF', longId('abcdef')].map(record) })
    const keyOf = async (id: string) => (await store.get({ id })).entry.key
    expect([await keyOf('abcdef'), await keyOf('ABCDEF'), await keyOf('Abcdef')]).toEqual([
      'abcdef',
      'ABCDEF',
      'abcdef',
    ])
    expect((await store.get({ id: longId('abcdef') })).entry.id).toBe('abcdefz')
  })
})

describe('optional driver methods', () => {
  test('topics are counted across pages when there is no fast path', async () => {
    const store = createMemoryStore()
    const envelope = {
      v: 1,
      type: 'write',
      at: '2026-01-01T00:00:00.000Z',
      author: 'ann',
      seen: [],
      text: 'x',
    }
    const events = Array.from({ length: 1001 }, (_, n) => ({
      ...envelope,
      id: `e${n}`,
      topics: [n % 2 ? 'odd' : 'even'],
    }))
    await store.load({ batches: [{ events }] })
    expect((await store.topics()).topics).toEqual([
      { topic: 'even', count: 501 },
      { topic: 'odd', count: 500 },
    ])
  })

  test('with the fast paths, nothing is listed', async () => {
    const list = vi.fn()
    const counts = [
      { topic: 'a', count: 1 },
      { topic: 'b', count: 2 },
    ]
    const store = defineStore({
      ...createMemoryDriver(),
      list,
      keysStartingWith: () => [],
      countLabels: () => counts.map(({ topic, count }) => ({ value: topic, count })),
    })
    await store.write(NOTE)
    expect((await store.topics()).topics).toEqual(counts.toReversed())
    expect(list).not.toHaveBeenCalled()
  })

  test('the ids that a seal gives are the ones that everything links by', async () => {
    let count = 0
    const store = defineStore({
      ...createMemoryDriver(),
      seal: (event) => ({ ...event, id: `hash-${++count}`, signature: 'sig' }),
    })
    expect(await store.write(NOTE)).toMatchObject({ event: 'hash-1', entry: { id: 'hash-1' } })
    await store.contest({ id: 'hash-1', reason: 'doubt' })
    const { entry } = await store.supersede({ id: 'hash-1', text: 'next' })
    expect(entry).toMatchObject({ id: 'hash-3', contests: [{ id: 'hash-2', answeredBy: { id: 'hash-3' } }] })
    expect((await store.history({ id: 'hash-1' })).events).toMatchObject(
      [[], ['hash-1'], ['hash-2']].map((seen) => ({ seen, signature: 'sig' })),
    )
  })

  test('a seal that always gives one id is reported', async () => {
    const store = defineStore({ ...createMemoryDriver(), seal: (event) => ({ ...event, id: 'same' }) })
    await store.write(NOTE)
    await expect(store.write(NOTE)).rejects.toMatchObject({ code: 'STORAGE' })
  })

  test('a change that the rule would not count is denied, and not stored', async () => {
    const append = vi.fn()
    const store = defineStore({
      ...createMemoryDriver(),
      append,
      rule: () => () => ({ counts: false, why: 'no member' }),
    })
    await expect(store.write(NOTE)).rejects.toMatchObject({
      code: 'DENIED',
      message: expect.stringContaining('no member'),
    })
    expect(append).not.toHaveBeenCalled()
  })
})

describe('a lost race', () => {
  /** A store whose first append is beaten by a contest from another handle. */
  async function beaten() {
    const driver = createMemoryDriver()
    const rival = defineStore(driver, { author: 'rob' })
    const { id, revision } = (await rival.write(NOTE)).entry
    const append = vi.fn(driver.append).mockImplementationOnce(async (change) => {
      await rival.contest({ id, reason: 'first in' })
      await driver.append(change)
    })
    return { id, revision, append, store: defineStore({ ...driver, append }) }
  }

  test('is retried, and stores one event after the winner’s', async () => {
    const { id, store, append } = await beaten()
    await store.support({ id })
    const { events } = await store.history({ id })
    expect(events).toMatchObject([
      { type: 'write' },
      { type: 'contest' },
      { type: 'support', seen: [events[1]?.id] },
    ])
    expect(append).toHaveBeenCalledTimes(2)
  })

  test.each([
    ['resolve', (store: MemoryStore, id: string) => store.resolve({ id, verdict: 'accept' })],
    ['supersede', (store: MemoryStore, id: string) => store.supersede({ id, text: 'next' })],
  ])('does not let %s answer the contest that won it', async (_, change) => {
    const { id, store } = await beaten()
    expect((await change(store, id)).entry).toMatchObject({ status: 'contested', contests: [{ open: true }] })
  })

  test('is checked again against the status and the revision', async () => {
    const one = await beaten()
    await expect(one.store.edit({ id: one.id, text: 'x' })).rejects.toMatchObject({ code: 'REFUSED' })
    const { store, id, revision } = await beaten()
    await expect(store.support({ id, revision })).rejects.toMatchObject({ code: 'CONFLICT' })
  })

  test('that never ends is BUSY', async () => {
    const append = () => Promise.reject(new MootError('CONFLICT', 'beaten'))
    await expect(defineStore({ ...createMemoryDriver(), append }).write(NOTE)).rejects.toMatchObject({
      code: 'BUSY',
    })
  })
})

describe('a driver’s errors', () => {
  const CALLS: [keyof Driver, (store: MemoryStore) => Promise<unknown>][] = [
    ['append', (store) => store.write(NOTE)],
    ['seal', (store) => store.write(NOTE)],
    ['rule', (store) => store.list()],
    ['list', (store) => store.list()],
    ['refresh', (store) => store.topics()],
    ['search', (store) => store.search({ query: 'x' })],
    ['keysStartingWith', (store) => store.get({ id: 'x' })],
    ['reindex', (store) => store.reindex()],
    ['close', (store) => store.close()],
  ]

  test.each(CALLS)('from %s become STORAGE with their cause, unless they are ours', async (method, call) => {
    const failing = (error: Error) =>
      defineStore({
        ...createMemoryDriver(),
        [method]: () => {
          throw error
        },
      })
    const cause = new Error('disk full')
    await expect(call(failing(cause))).rejects.toMatchObject({
      code: 'STORAGE',
      cause,
      message: expect.stringContaining('disk full'),
    })
    const ours = new MootError('BUSY', 'locked')
    await expect(call(failing(ours))).rejects.toBe(ours)
  })

  test('do not block the next change', async () => {
    const driver = createMemoryDriver()
    const store = defineStore({
      ...driver,
      append: vi.fn(driver.append).mockRejectedValueOnce(new Error('blip')),
    })
    const results = await Promise.allSettled([store.write(NOTE), store.write(NOTE)])
    expect(results.map(({ status }) => status)).toEqual(['rejected', 'fulfilled'])
  })
})

describe('the permit hook', () => {
  test('asks before every change, and never before a read', async () => {
    const store = createMemoryStore()
    const { id } = (await store.write(NOTE)).entry
    const permit = vi.fn(() => Promise.reject(new MootError('DENIED', 'no')))
    const guarded = withHooks(store, [{ permit }])
    const requests: Record<ChangeMethod, object> = {
      write: NOTE,
      contest: { id, reason: 'r' },
      support: { id },
      addEvidence: { id, evidence: ['e'] },
      edit: { id, text: 'x' },
      supersede: { id, text: 'x' },
      resolve: { id, verdict: 'accept' },
      remove: { ids: [id] },
    }
    for (const [method, request] of Object.entries(requests)) {
      await expect(guarded[method as ChangeMethod](request as never)).rejects.toMatchObject({
        code: 'DENIED',
      })
    }
    expect((await guarded.history({ id })).events).toHaveLength(1)
    expect((await guarded.list()).entries).toHaveLength(1)
    await Promise.all([
      guarded.get({ id }),
      guarded.search({ query: 'x' }),
      guarded.topics(),
      guarded.reindex(),
    ])
    expect(permit.mock.calls).toEqual(Object.entries(requests))
  })

  test('passes on a permitted change, and closing', async () => {
    const store = createMemoryStore()
    const guarded = withHooks(store, [{ permit() {} }])
    const { entry } = await guarded.write(NOTE)
    expect(await store.get(entry)).toEqual({ entry })
    await guarded.close()
    await expect(store.list()).rejects.toMatchObject({ code: 'CLOSED' })
  })

  test('a mode can only be narrowed', () => {
    expect([stricterMode('allow', 'ask'), stricterMode('deny', 'allow'), stricterMode('ask')]).toEqual([
      'ask',
      'deny',
      'ask',
    ])
  })
})

test("a store's own subclass of MootError does not match every MootError", () => {
  class OwnError extends MootError {}
  expect(new MootError('STORAGE', 'no')).not.toBeInstanceOf(OwnError)
  expect(new OwnError('STORAGE', 'no')).toBeInstanceOf(OwnError)
  expect(new OwnError('STORAGE', 'no')).toBeInstanceOf(MootError)
})

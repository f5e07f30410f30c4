import { expect, test, vi } from 'vitest'
import { withHooks } from '../src/driver.js'
import {
  type CountingRule,
  createMemoryDriver,
  createMemoryStore,
  defineStore,
  fold,
  type Ledger,
} from '../src/index.js'
import { event, write } from './support/events.js'

test('rivals are live claims with the same subject and predicate and another object', async () => {
  const store = createMemoryStore()
  const claim = async (subject: string, predicate: string, object: string) =>
    (await store.write({ topics: ['t'], text: 'deploy', claim: { subject, predicate, object } })).entry.id
  const rivalsOf = async (id: string) =>
    (await store.get({ id })).entry.rivals?.map((rival) => rival.id).sort()
  const [safe, same, unsafe] = [
    await claim('foo', 'is', 'safe'),
    await claim('foo', 'is', 'safe'),
    await claim('foo', 'is', 'unsafe'),
  ]
  await claim('Foo', 'is', 'slow')
  const past = await claim('foo', 'was', 'slow')
  expect(await rivalsOf(safe)).toEqual([unsafe])
  expect(await rivalsOf(unsafe)).toEqual([safe, same].sort())
  const { hits } = await store.search({ query: 'deploy', claim: { subject: 'foo', object: 'slow' } })
  expect(hits.map(({ entry }) => entry.id)).toEqual([past])
  await store.resolve({ id: unsafe, verdict: 'retract' })
  expect([await rivalsOf(safe), await rivalsOf(unsafe)]).toEqual([undefined, undefined])
})

test('a supersede that counts as a contest retires nothing and answers nothing', () => {
  const events = [
    write,
    event('contest', 'c', ['w'], { reason: 'no' }),
    event('supersede', 's', ['c'], { answers: ['c'] }),
    event('support', 'u', ['s'], { entry: 's' }),
  ]
  const rule: CountingRule = () => ({ counts: true, asContest: true })
  const entries = fold(events, { rule })
  expect(entries).toMatchObject([
    { key: 's', status: 'supported', supersedes: null, related: ['w'], contests: [] },
    {
      key: 'w',
      status: 'contested',
      supersededBy: null,
      contests: [
        { id: 'c', open: true },
        { id: 's', open: true, reason: 'text of s', replacement: 's' },
      ],
    },
  ])
  expect(fold(events.toReversed(), { rule })).toEqual(entries)
  expect(fold(events)[1]?.status).toBe('superseded')
})

test("the permit hook gates the ledger's changes, and not its reads", async () => {
  const inner = {
    verify: vi.fn(),
    identity: vi.fn(),
    policy: vi.fn(),
    sync: vi.fn(),
    amend: vi.fn(),
    pin: vi.fn(),
  }
  let allowed = false
  const permit = (method: string) => {
    if (!allowed) throw new Error(method)
  }
  const store = defineStore({ ...createMemoryDriver(), ledger: inner })
  const ledger = withHooks(store, [{ permit }]).ledger as Ledger
  const changes = {
    sync: () => ledger.sync({ remote: 'origin' }),
    amend: () => ledger.amend({ action: 'found' }),
    pin: () => ledger.pin({ event: null }),
  }
  const calls = () => Object.values(inner).map(({ mock }) => mock.calls.length)
  await Promise.all([ledger.verify(), ledger.identity(), ledger.policy()])
  for (const [method, change] of Object.entries(changes)) await expect(change()).rejects.toThrow(method)
  expect(calls()).toEqual([1, 1, 1, 0, 0, 0])
  allowed = true
  for (const change of Object.values(changes)) await change()
  expect(calls()).toEqual([1, 1, 1, 1, 1, 1])
})

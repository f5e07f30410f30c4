import { expect, test } from 'vitest'
import { createFrozenStore } from '../src/driver.js'
import { createMemoryStore } from '../src/index.js'

test('a frozen copy answers every read as the store that it was listed from, and refuses changes', async () => {
  const store = createMemoryStore({ author: 'ann' })
  const write = async (text, fields = {}) => (await store.write({ topics: ['db'], text, ...fields })).entry
  const old = await write('We chose SQLite.', { kind: 'decision' })
  await store.contest({ id: old.id, reason: 'It locks up on NFS.', author: 'bob' })
  const { entry: next } = await store.supersede({ id: old.id, text: 'We moved to Postgres.' })
  await write('Pools hold ten.', {
    related: [next.id],
    claim: { subject: 'pool', predicate: 'holds', object: '10' },
  })
  await write('Pools hold five.', {
    author: 'bob',
    claim: { subject: 'pool', predicate: 'holds', object: '5' },
  })
  await store.resolve({ id: (await write('Postgres is slow.')).id, verdict: 'retract' })
  const frozen = createFrozenStore((await store.list({ all: true })).entries)

  const { cursor } = await store.list({ limit: 1 })
  for (const [method, request] of [
    ['search', { query: 'why sqlite?' }],
    ['search', { query: 'postgres', all: true }],
    ['search', { query: 'pools AND absent' }],
    ['list', { limit: 1, cursor }],
    ['list', { relatedTo: next.id }],
    ['list', { author: 'bob', topic: 'DB' }],
    ['list', { text: 'Pools hold ten.' }],
    ['get', { id: old.id }],
    ['topics'],
    ['facets'],
  ])
    expect(await frozen[method](request), method).toEqual(await store[method](request))
  expect((await frozen.search({ query: 'sqlite' })).hits).toMatchObject([
    { entry: { id: next.id }, via: old.id },
  ])
  await expect(frozen.get({ id: 'absent' })).rejects.toMatchObject({ code: 'NOT_FOUND' })
  await expect(frozen.support({ id: next.id })).rejects.toMatchObject({ code: 'UNSUPPORTED' })
})

import { expect, test } from 'vitest'
import { createMemory, createMemoryStore, findSecret, type Stored } from '../src/index.js'

const SECRET = `ghp_${'a1B2c3D4e5F6'.repeat(3)}`
const at = '2024-01-01T00:00:00.000Z'
const written = (id: string, text: string) =>
  ({ v: 1, type: 'write', id, at, author: 'ada', seen: [], topics: ['a'], text }) as const satisfies object
const batch = (id: string, text: string): Stored => ({ events: [{ ...written(id, text), seen: [] }] })
const open = (writes: 'allow' | 'ask' | 'deny', options = {}) =>
  createMemory({
    kbs: [{ name: 'kb', store: 'memory', writes, open: () => createMemoryStore() }],
    ...options,
  })

test('one approval covers a whole load, and the question shows none of it', async () => {
  const asked: string[] = []
  const memory = await open('ask', { approve: ({ summary }: { summary: string }) => asked.push(summary) > 0 })
  const result = await memory.load({ batches: [batch('one', 'First.'), batch('two', 'Second.')] })
  expect(result).toEqual({ added: 2, known: 0 })
  expect(asked).toEqual(['load history made elsewhere, with its own authors and dates'])
})

test('a KB that denies writes takes no history, and still gives its own', async () => {
  const memory = await open('deny')
  await expect(memory.load({ batches: [batch('one', 'First.')] })).rejects.toMatchObject({ code: 'DENIED' })
  expect(await memory.dump()[Symbol.asyncIterator]().next()).toMatchObject({ done: true })
})

test('a secret stops a load at its batch, unless the user allows it', async () => {
  const batches = [batch('one', 'First.'), batch('two', `The token is ${SECRET}`)]
  const memory = await open('allow')
  const error = await memory.load({ batches }).catch((thrown) => thrown)
  expect(error.code).toBe('SECRET')
  expect(error.message).toContain('"two"')
  expect(error.message).not.toContain(SECRET)
  expect((await memory.list()).entries.map(({ id }) => id)).toEqual(['one'])

  const allowing = await open('allow', { allowSecrets: true })
  await expect(allowing.load({ batches, agent: 'pi' })).rejects.toMatchObject({ code: 'SECRET' })
  expect(await allowing.load({ batches })).toEqual({ added: 1, known: 1 })
})

test('findSecret says where, and quotes nothing', () => {
  expect(findSecret('Nothing here.')).toBeUndefined()
  expect(findSecret(`a\n${SECRET}`)).toMatch(/^text holds what looks like .*, at line 2$/)
})

test('a foreign record is an entry in a store that holds none, and follows the lifecycle', async () => {
  const store = createMemoryStore({ author: 'bo' })
  const record = {
    key: 'abcdef',
    topics: ['a'],
    text: 'One.',
    related: [],
    author: 'ada',
    createdAt: at,
    updatedAt: at,
  }
  const load = (more = {}) => store.load({ batches: [{ events: [], records: [{ ...record, ...more }] }] })
  const entry = async () => (await store.get({ id: 'abcdef' })).entry
  await load()
  expect(await entry()).toMatchObject({
    id: 'abcdef',
    text: 'One.',
    author: 'ada',
    createdAt: at,
    uncounted: [],
  })
  await load({ text: 'Two.', updatedAt: '2024-02-01T00:00:00.000Z' })
  await store.support({ id: 'abcdef' })
  expect(await entry()).toMatchObject({ text: 'Two.', status: 'supported' })
  await store.edit({ id: 'abcdef', text: 'Three.' })
  expect(await load()).toEqual({ added: 0, known: 1 })
  await store.resolve({ id: 'abcdef', verdict: 'accept' })
  expect(await entry()).toMatchObject({ text: 'Three.', status: 'accepted', author: 'ada' })
})

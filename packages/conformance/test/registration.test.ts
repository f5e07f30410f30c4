import { createMemoryDriver, createMemoryStore } from '@mootbook/core'
import { expect, test } from 'vitest'
import { testStore } from '../src/index.js'
import { bodyOf, collect } from './collect.js'
import { storesOn } from './stores.js'

const failing = (message) => () => Promise.reject(new Error(message))

test('without reopen, its tests go to test.skip with the reason, or are left out', () => {
  const all = [...collect(storesOn(createMemoryDriver)).keys()]
  const [run, skipped] = [[], []]
  const runner = Object.assign((title) => run.push(title), { skip: (title) => skipped.push(title) })
  testStore({ name: 'store', create: createMemoryStore, test: runner })

  const registered = [...collect({ create: createMemoryStore }).keys()]
  const missing = all.filter((title) => !registered.includes(title))
  expect(missing).toContain('handles: everything is there after closing and reopening')
  expect(run).toEqual(registered.map((title) => `store: ${title}`))
  expect(skipped).toEqual(missing.map((title) => `store: ${title} (skipped: needs the reopen option)`))
})

test('every handle is closed when a test fails, and that failure is the one reported', async () => {
  const open = new Set()
  const stores = storesOn(createMemoryDriver, (store) => {
    open.add(store)
    const close = () => open.delete(store) && failing('close failed')()
    return { ...store, write: failing('write failed'), close }
  })
  await expect(bodyOf(stores, 'concurrency: on several handles, parallel writes')()).rejects.toThrow(
    'write failed',
  )
  expect(open.size).toBe(0)
})

test('a failure to close fails a test that had passed', async () => {
  const create = () => ({ ...createMemoryStore(), close: failing('close failed') })
  await expect(bodyOf({ create }, 'fields: a new store')()).rejects.toThrow('close failed')
})

test('a random failure gives its seed and steps, and the seed repeats them', async () => {
  const create = () => ({ ...createMemoryStore(), topics: async () => ({ topics: [] }) })
  const stepsWith = async (seed) => {
    const { message } = await bodyOf({ create, seed }, 'random: sequence 1')().catch((error) => error)
    expect(message).toContain(`seed ${seed},`)
    return message.match(/\{"verb".*/g)
  }
  const steps = await stepsWith(41)
  expect(steps).toHaveLength(20)
  expect(await stepsWith(41)).toEqual(steps)
  expect(await stepsWith(42)).not.toEqual(steps)
})

test('a seed that is no whole number is refused', () => {
  expect(() => collect({ create: createMemoryStore, seed: Number.NaN })).toThrow(
    'seed must be a whole number',
  )
})

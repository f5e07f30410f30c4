import { setImmediate as nextTurn } from 'node:timers/promises'
import { expect } from 'vitest'
import { openNotebook } from './notebook.js'
import { forEachKernel } from './support/kernels.js'

forEachKernel(({ start, test }) => {
  test('F5: all of 200 memories are listed and found, the newest at once, in as many requests as one', async () => {
    const { store, open: another, write, proxy } = await openNotebook(await start())
    const requestsFor = async (reader, query, hits) => {
      await nextTurn()
      proxy.reset()
      expect((await reader.search({ query, limit: 500 })).hits).toHaveLength(hits)
      return proxy.count()
    }
    for (let n = 1; n < 200; n++)
      await write(`Walrus ${n}`, { claim: { subject: `walrus ${n % 50}`, predicate: 'is', object: `${n}` } })
    const newest = await write('Walrus with tusks')
    expect(await requestsFor(another(), 'tusks', 1)).toBe(await requestsFor(another(), 'walrus', 200))
    expect([await requestsFor(store, 'tusks', 1), await requestsFor(store, 'walrus', 200)]).toEqual([2, 2])
    const { entries } = await another().list({ limit: 500 })
    expect([entries.length, entries[0].id]).toEqual([200, newest.id])
  }, 600_000)
})

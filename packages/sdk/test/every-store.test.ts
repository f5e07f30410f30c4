import { describe, expect, test } from 'vitest'
import { seedsFor } from '../../../test/support/fuzz.js'
import { forEachKernel } from '../../store-siyuan/test/support/kernels.js'
import { exportMemory } from '../src/index.js'
import { readExport } from '../src/transfer/import/lossless.js'
import { dumpOf } from './histories.js'
import { expectUnchangedThrough, HISTORIES, LOCAL_STORES, opened, siyuanOn } from './round-trips.js'

const SEEDS = seedsFor(1, 12)
const STEPS = 40

describe.each(Object.entries(HISTORIES))('a random %s history', (_, make) => {
  const all = Object.entries(LOCAL_STORES)
  const andBack = (stores) => [...stores, ...all.slice(0, 3).reverse()]

  test('follows from its seed alone', async () => {
    const history = async (seed) => dumpOf(await opened(() => make(seed, STEPS)))
    const first = await history(1)
    expect(await history(1)).toEqual(first)
    expect(await history(2)).not.toEqual(first)
  })

  test.each(SEEDS)('goes through the stores of files and back, unchanged (seed %i)', async (seed) => {
    await expectUnchangedThrough(await opened(() => make(seed, STEPS)), andBack(all.slice(1, 4)))
  })

  test.each(seedsFor(2, 12))('can be loaded backwards, an event at a time (seed %i)', async (seed) => {
    const first = await opened(() => make(seed + 100, STEPS))
    await expectUnchangedThrough(first, Object.entries(LOCAL_STORES).slice(0, 3), async (store) => {
      const { events, records } = await dumpOf(store)
      const batches = [{ events: [], records }, ...events.map((event) => ({ events: [event] }))]
      return seed % 2 === 0 ? batches : batches.reverse()
    })
  })

  test.each(SEEDS)('survives the lossless export (seed %i)', async (seed) => {
    await expectUnchangedThrough(
      await opened(() => make(seed + 200, STEPS)),
      [['memory', LOCAL_STORES.memory]],
      async (store) => {
        let text = ''
        await exportMemory(store, { write: (piece) => (text += piece) })
        const lines = text
          .trimEnd()
          .split('\n')
          .map((json, index) => ({ line: index + 1, value: JSON.parse(json) }))
        return readExport(lines, (line, why) => expect.fail(`line ${line}: ${why}`))
      },
    )
  })
})

forEachKernel(({ start, test }) => {
  test('a short history goes into SiYuan and out again', async () => {
    const kernel = await start()
    for (const make of Object.values(HISTORIES))
      await expectUnchangedThrough(await opened(() => make(7, 16)), [['siyuan', () => siyuanOn(kernel)]])
  }, 600_000)
})

import { createMemoryStore } from '@mootbook/core'
import { createClaimsStore } from '@mootbook/store-claims'
import { createJsonlStore } from '@mootbook/store-jsonl'
import { createSiyuanStore } from '@mootbook/store-siyuan'
import { describe, expect, onTestFinished, test } from 'vitest'
import { seedsFor } from '../../../test/support/fuzz.js'
import { pgliteStore } from '../../store-postgres/test/support/servers.js'
import { forEachKernel, startFake } from '../../store-siyuan/test/support/kernels.js'
import { exportMemory } from '../src/index.js'
import { readExport } from '../src/transfer/export/lossless.js'
import { folder } from './folders.js'
import { branchedHistory, dumpOf, entriesOf, gnosisHistory } from './histories.js'

const SEEDS = seedsFor(2, 12)
const STEPS = 40
const HISTORIES = { branched: branchedHistory, gnosis: gnosisHistory }

async function siyuanOn(kernel) {
  return createSiyuanStore({ url: kernel.url, token: kernel.token, notebook: await kernel.newNotebook() })
}

const STORES = {
  memory: () => createMemoryStore(),
  'own layout': () => createJsonlStore({ root: folder() }),
  'Gnosis layout': () => createJsonlStore({ root: folder(), layout: 'gnosis' }),
  claims: () => createClaimsStore({ root: folder(), author: 'ann' }),
  postgres: () => pgliteStore(),
  siyuan: async () => siyuanOn(await startFake()),
}

async function opened(create) {
  const store = await create()
  onTestFinished(() => store.close())
  return store
}

/** Each store takes the history from the one before, and must give it back, and read, as the first did. */
async function expectUnchangedThrough(first, stores, batchesOf = (store) => store.dump()) {
  const history = await dumpOf(first)
  expect(history.events.length).toBeGreaterThan(5)
  let last = first
  for (const [name, create] of stores) {
    const store = await opened(create)
    await store.load({ batches: await batchesOf(last) })
    expect(await dumpOf(store), `the history in ${name}`).toEqual(history)
    // A store that signs marks each voice as imported.
    const shown = (from) => entriesOf(from, store.ledger ? ['author', 'agent'] : [])
    expect(await shown(store), `the entries in ${name}`).toEqual(await shown(first))
    expect(await store.load({ batches: first.dump() }), `loading again into ${name}`).toMatchObject({
      added: 0,
    })
    last = store
  }
}

describe.each(Object.entries(HISTORIES))('a random %s history', (_, make) => {
  const all = Object.entries(STORES)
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

  // The servers are slow, so they get a quarter of the seeds.
  test.each(SEEDS.filter((_, at) => at % 4 === 0))(
    'goes through every store and back, unchanged (seed %i)',
    async (seed) => expectUnchangedThrough(await opened(() => make(seed + 300, 30)), andBack(all)),
    600_000,
  )

  test.each(SEEDS)('can be loaded backwards, an event at a time (seed %i)', async (seed) => {
    const first = await opened(() => make(seed + 100, STEPS))
    await expectUnchangedThrough(first, Object.entries(STORES).slice(0, 3), async (store) => {
      const { events, records } = await dumpOf(store)
      const batches = [{ events: [], records }, ...events.map((event) => ({ events: [event] }))]
      return seed % 2 === 0 ? batches : batches.reverse()
    })
  })

  test.each(SEEDS)('survives the lossless export (seed %i)', async (seed) => {
    await expectUnchangedThrough(
      await opened(() => make(seed + 200, STEPS)),
      [['memory', STORES.memory]],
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

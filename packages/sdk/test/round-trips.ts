import { createMemoryStore } from '@mootbook/core'
import { createClaimsStore } from '@mootbook/store-claims'
import { createJsonlStore } from '@mootbook/store-jsonl'
import { createSiyuanStore } from '@mootbook/store-siyuan'
import { expect, onTestFinished } from 'vitest'
import { folder } from './folders.js'
import { branchedHistory, dumpOf, entriesOf, gnosisHistory } from './histories.js'

export const HISTORIES = { branched: branchedHistory, gnosis: gnosisHistory }

export async function siyuanOn(kernel) {
  return createSiyuanStore({ url: kernel.url, token: kernel.token, notebook: await kernel.newNotebook() })
}

export const LOCAL_STORES = {
  memory: () => createMemoryStore(),
  'own layout': () => createJsonlStore({ root: folder() }),
  'Gnosis layout': () => createJsonlStore({ root: folder(), layout: 'gnosis' }),
  claims: () => createClaimsStore({ root: folder(), author: 'ann' }),
}

export async function opened(create) {
  const store = await create()
  onTestFinished(() => store.close())
  return store
}

/** Each store takes the history from the one before, and must give it back, and read, as the first did. */
export async function expectUnchangedThrough(first, stores, batchesOf = (store) => store.dump()) {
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

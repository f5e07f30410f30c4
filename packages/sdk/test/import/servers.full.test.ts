import { createSiyuanStore } from '@mootbook/store-siyuan'
import { expect, onTestFinished, test } from 'vitest'
import { pgliteStore } from '../../../store-postgres/test/support/servers.js'
import { startFake } from '../../../store-siyuan/test/support/kernels.js'
import { importMemory } from '../../src/index.js'
import { adr, counts, entity, gnosis, importing, jsonl } from './support.js'

async function siyuanStore() {
  const { url, token, newNotebook } = await startFake()
  return createSiyuanStore({ url, token, notebook: await newNotebook() })
}

test.each([
  ['PostgreSQL (PGlite)', pgliteStore],
  ['SiYuan (fake kernel)', siyuanStore],
])(
  '%s takes every source once, and follows its changes',
  async (_, create) => {
    const store = await create()
    onTestFinished(() => store.close())
    const { memory, root, save } = await importing({
      'adr/1-a.md': adr('A', 'Superseded by 2'),
      'adr/2-b.md': adr('B', 'Accepted'),
      'g.jsonl': jsonl(gnosis('zokhga')),
      'm.jsonl': jsonl(entity('Api', 'Up')),
      'n.md': 'Old.',
    })
    const run = async () =>
      counts(await importMemory({ ...memory, store: async () => store }, { path: root }))
    expect([await run(), await run()]).toEqual([{ taken: 5 }, { unchanged: 5 }])
    save({ 'n.md': 'New.', 'g.jsonl': jsonl(gnosis('zokhga', { text: 'Changed.' })) })
    expect([await run(), await run()]).toEqual([{ updated: 2, unchanged: 3 }, { unchanged: 5 }])
    const { entries } = await store.list({ all: true })
    expect(entries.map(({ text, status }) => `${text.split('\n')[0]} ${status}`).sort()).toEqual([
      'A superseded',
      'Api: Up proposed',
      'B accepted',
      'Changed. proposed',
      'New. proposed',
    ])
    expect((await store.get({ id: 'zokhga' })).entry.text).toBe('Changed.')
  },
  300_000,
)

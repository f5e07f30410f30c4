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
  '%s takes every source once, follows its changes, and takes it back',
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
    const run = async (undo = false) =>
      counts(await importMemory({ ...memory, store: async () => store }, { path: root, undo }))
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

    const { id } = entries.find(({ status }) => status === 'accepted')
    save({ 'adr/2-b.md': adr('B', 'Accepted', { body: 'We wlil do it.' }) })
    expect(await run()).toEqual({ updated: 1, unchanged: 4 })
    expect((await store.get({ id })).entry).toMatchObject({
      status: 'accepted',
      text: expect.stringContaining('wlil'),
    })
    expect([await run(true), (await store.list({ all: true })).entries]).toEqual([{ removed: 5 }, []])
    expect(await run()).toEqual({ taken: 5 })
  },
  300_000,
)

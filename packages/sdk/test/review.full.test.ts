import { createMemory } from '@mootbook/core'
import { createSiyuanStore } from '@mootbook/store-siyuan'
import { describe, expect, onTestFinished, test } from 'vitest'
import { pgliteStore } from '../../store-postgres/test/support/servers.js'
import { startFake } from '../../store-siyuan/test/support/kernels.js'
import { logEntry } from '../src/index.js'
import { failure } from './folders.js'
import { testLayout } from './review-layouts.js'

describe('in the gnosis layout', () => testLayout('gnosis'))

const ELSEWHERE = {
  postgres: () => pgliteStore(),
  async siyuan() {
    const kernel = await startFake()
    return createSiyuanStore({ url: kernel.url, token: kernel.token, notebook: await kernel.newNotebook() })
  },
}

test.each(Object.keys(ELSEWHERE))('log works in %s, and for a removed entry', async (store) => {
  const memory = await createMemory({ kbs: [{ name: 'm', store, writes: 'allow', open: ELSEWHERE[store] }] })
  onTestFinished(() => memory.close())
  const { id } = (await memory.write({ topics: ['db'], text: 'One' })).entry
  await memory.edit({ id, text: '* Two\n* and __three__' })
  const written = [
    { change: 'added', new: { text: 'One' } },
    { change: 'edited', old: { text: 'One' } },
  ]
  expect((await logEntry(memory, { id })).changes).toMatchObject(written)
  await memory.remove({ ids: [id] })
  expect((await logEntry(memory, { id })).changes).toMatchObject([
    ...written,
    { change: 'removed', entry: { id, status: 'removed' } },
  ])
  expect((await failure(logEntry(memory, { id: 'zzzzzz' }))).code).toBe('NOT_FOUND')
})

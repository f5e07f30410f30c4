import { inspect } from 'node:util'
import { describe, expect, test } from 'vitest'
import { BIN, onOwnServer } from './support/own-server.js'
import { proxyTo } from './support/proxy.js'
import { eventsIn, newKb, open, pgliteUrl } from './support/servers.js'

const NOTE = { topics: ['notes'], text: 'Once.' }

function register(serverUrl) {
  async function setUp(options = {}) {
    const kb = newKb(await serverUrl())
    const [direct, proxy] = [open(kb), await proxyTo(kb.url)]
    const { entry } = await direct.write({ topics: ['notes'], text: 'There before.' })
    const types = async () => (await eventsIn(direct)).slice(1).map(({ type }) => type)
    return { direct, proxy, types, id: entry.id, store: open({ ...kb, url: proxy.url, ...options }) }
  }

  test.each(['before commit', 'at commit', 'after commit'])(
    'a connection lost %s stores each change once',
    async (fault) => {
      const { direct, proxy, store, types, id } = await setUp()
      for (const change of [
        () => store.write(NOTE),
        () => store.contest({ id, reason: 'No.' }),
        () => store.supersede({ id, text: 'Instead.' }),
      ]) {
        proxy.fault = fault
        await change()
      }
      expect(proxy.faults).toBe(3)
      expect(await types()).toEqual(['write', 'contest', 'supersede'])
      expect((await direct.topics()).topics).toEqual([{ topic: 'notes', count: 2 }])
    },
  )

  test('a load whose answer is lost counts its events as added, once', async () => {
    const { direct, proxy, store } = await setUp()
    const events = (await eventsIn(direct)).map((event) => ({ ...event, id: 'copy' }))
    proxy.fault = 'at commit'
    expect(await store.load({ batches: [{ events }] })).toEqual({ added: 1, known: 0 })
    expect(proxy.faults).toBe(1)
  })

  test.each([
    ['before commit', []],
    ['at commit', ['write']],
  ])(
    'a server that goes for good %s gives UNVERIFIED, and the change is whole or absent',
    async (fault, stored) => {
      const { direct, proxy, store, types } = await setUp({ timeoutSeconds: 3 })
      Object.assign(proxy, { fault, staysDown: true })
      await expect(store.write(NOTE)).rejects.toMatchObject({ code: 'UNVERIFIED' })
      expect(await types()).toEqual(stored)
      expect((await direct.search({ query: 'once' })).hits).toHaveLength(stored.length)
    },
  )

  test('a change that was committed is reported as made, though the server goes right after', async () => {
    const { direct, proxy, store } = await setUp({ timeoutSeconds: 3 })
    Object.assign(proxy, { fault: 'after commit', staysDown: true })
    const { entry } = await store.write(NOTE)
    expect(proxy.faults).toBe(1)
    expect((await direct.get({ id: entry.id })).entry.text).toBe(NOTE.text)
  })

  test('a read outlives a cut connection', async () => {
    const { proxy, store } = await setUp()
    await store.list()
    proxy.cut()
    expect((await store.list()).entries).toHaveLength(1)
  })

  test('a server that falls silent times out, on an open connection and on a new one', async () => {
    const { proxy, store } = await setUp({ timeoutSeconds: 2 })
    await expect.poll(() => store.probe(), { timeout: 60_000 }).toMatchObject({ state: 'ready' })
    proxy.isSilent = true
    for (const call of [() => store.list(), () => store.write(NOTE)]) {
      const error = await call().catch((each) => each)
      expect(error).toMatchObject({
        code: 'UNREACHABLE',
        message: expect.stringContaining('no answer in 2 s'),
      })
      expect(inspect(error)).not.toContain('127.0.0.1')
    }
  })
}

if (BIN) onOwnServer((server) => register(() => server.url))
else describe('PGlite', () => register(pgliteUrl))

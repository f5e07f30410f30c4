import { setImmediate as nextTurn } from 'node:timers/promises'
import { inspect } from 'node:util'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { createSiyuanStore, listNotebooks, TESTED_KERNELS } from '../src/index.js'
import { failure, openNotebook } from './notebook.js'
import { forEachKernel, startFake } from './support/kernels.js'
import { answer, faults, reportEncrypted, startProxy, tooManyRequests } from './support/proxy.js'

const needsLogin = ({ endpoint }) => endpoint !== 'system/version'
const search = (store) => store.search({ query: 'walrus' })

forEachKernel(({ start, startOwn, test }) => {
  const open = async (options) => openNotebook(await start(), { overHttp: true, ...options })

  test('no request is made before first use, and a probe names the version and the notebook', async () => {
    const { kernel, store, proxy, notebook } = await open()
    expect(proxy.count()).toBe(0)
    const version = await kernel.data('system/version')
    expect(TESTED_KERNELS).toContain(version)
    const health = await store.probe()
    expect(health).toEqual({ state: 'ready', message: expect.stringMatching(`${version}.*${notebook}`) })
  })

  test('notebooks are listed, and one is found by a name that no other has', async () => {
    const { kernel, open: another } = await open()
    const id = await kernel.newNotebook('Team memory')
    expect(await listNotebooks(kernel)).toContainEqual({
      id,
      name: 'Team memory',
      closed: false,
      encrypted: false,
    })
    expect((await another({ notebook: 'Team memory' }).probe()).message).toContain(id)
    await kernel.newNotebook('Team memory')
    expect(await failure(another({ notebook: 'Team memory' }).list())).toMatchObject({
      code: 'BAD_CONFIG',
      message: expect.stringMatching(`Several.*${id}`),
    })
  })

  test('a closed, a missing and an encrypted notebook each have their message, also in mid-use', async () => {
    const { kernel, store, open: another, write, proxy, notebook } = await open()
    const refused = async (subject, message) => {
      await nextTurn()
      for (const call of [() => search(subject), () => subject.write({ topics: ['a'], text: 'b' })])
        expect(await failure(call())).toMatchObject({
          code: 'BAD_CONFIG',
          message: expect.stringMatching(message),
        })
      expect((await subject.probe()).state).toBe('problem')
    }
    await write('Walrus')
    await refused(another({ notebook: 'Nowhere' }), 'no notebook "Nowhere"')
    proxy.on('notebook/lsNotebooks', reportEncrypted(notebook))
    await refused(store, 'is encrypted')
    proxy.reset()
    await kernel.data('notebook/closeNotebook', { notebook })
    await refused(store, 'is closed')
  })

  test('three refused logins stop every store that has that token, until a probe gets in', async () => {
    const { store, open: another, proxy } = await open()
    const burst = Array.from({ length: 8 }, () => failure(search(another({ token: 'wrong' }))))
    for (const { code } of await Promise.all(burst)) expect(code).toBe('UNAUTHORIZED')
    expect(proxy.count(needsLogin)).toBe(3)
    expect((await another({ token: 'wrong' }).probe()).state).toBe('problem')
    expect((await failure(search(another({ token: 'wrong' })))).message).toMatch('3 times')
    expect(proxy.count(needsLogin)).toBe(4)
    expect((await search(store)).hits).toEqual([])

    await nextTurn()
    proxy.on(needsLogin, faults.unauthorized, { times: 3 })
    for (const _ of [1, 2, 3]) await failure(search(store))
    expect((await failure(search(store))).message).toMatch('3 times')
    expect((await store.probe()).state).toBe('ready')
    expect((await search(store)).hits).toEqual([])
  })

  test('a probe says that a read-only kernel cannot be used', async () => {
    const { url, token } = await startOwn({ readOnly: true })
    const proxy = await startProxy({ url, token })
    const notebooks = [{ id: '20240101120000-abcdefg', name: 'Notes', closed: false }]
    proxy.on('notebook/lsNotebooks', answer(200, JSON.stringify({ code: 0, data: { notebooks } })))
    const store = createSiyuanStore({ url: proxy.url, token, notebook: 'Notes' })
    onTestFinished(() => store.close())
    expect(await store.probe()).toEqual({ state: 'problem', message: expect.stringContaining('read-only') })
  })

  test('a kernel that hangs is UNREACHABLE after the time-out, and is used again when it wakes', async () => {
    const { store, proxy } = await open({ timeoutSeconds: 1 })
    proxy.on('*', faults.hang)
    expect(await failure(search(store))).toMatchObject({
      code: 'UNREACHABLE',
      message: expect.stringMatching('within 1 s'),
    })
    expect((await store.probe()).state).toBe('unreachable')
    proxy.reset()
    expect((await search(store)).hits).toEqual([])
  })
})

describe('a server that misbehaves', () => {
  const open = async (options) => openNotebook(await startFake(), { overHttp: true, ...options })

  test.each([
    ['a page', faults.notJson],
    ['nothing', answer(200, '')],
    ['cut-off JSON', answer(200, '{"code":0,"da')],
    ['other JSON', answer(200, '[1]')],
    ['success without data', faults.swallow],
    ['a gateway error', answer(502, 'Bad gateway')],
  ])('a reply of %s is UNREACHABLE, and never an empty notebook', async (_, fault) => {
    const { open: another, write, proxy } = await open()
    await write('Walrus\n\nGecko')
    proxy.reset()
    await search(another())
    for (let skip = proxy.count() - 1; skip >= 0; skip--) {
      const store = another()
      proxy.reset()
      proxy.on('*', fault, { skip, times: 1 })
      expect((await failure(search(store))).code, `request ${skip}`).toBe('UNREACHABLE')
      expect((await search(store)).hits).toHaveLength(1)
    }
  })

  test('a redirect is not followed', async () => {
    const { kernel, store, proxy } = await open()
    const elsewhere = await startProxy(kernel)
    proxy.on('*', answer(307, '', { location: `${elsewhere.url}/api/system/version` }))
    expect((await failure(search(store))).message).toMatch('redirects')
    expect(elsewhere.count()).toBe(0)
  })

  test('an endless reply is cut off', async () => {
    const { store, proxy } = await open()
    proxy.once('*', answer(200, ' '.repeat(129 * 2 ** 20)))
    expect((await failure(search(store))).message).toMatch('over 128 MB')
  })

  test.each([
    ['seconds', () => 300, 300],
    ['a date', () => new Date(Date.now() + 200_000).toUTCString(), 200],
    ['less than a minute', () => 1, 60],
    ['missing', () => undefined, 60],
  ])(
    '429 pauses every store on the address, probes too: Retry-After is %s',
    async (_, retryAfter, seconds) => {
      const { store, open: another, proxy } = await open()
      // In the past, so that the pause cannot reach a later test that draws the same port.
      vi.useFakeTimers({ toFake: ['Date'], now: Date.UTC(2020, 0) })
      onTestFinished(() => vi.useRealTimers())
      proxy.once(needsLogin, tooManyRequests(retryAfter()))
      expect(await failure(search(store))).toMatchObject({
        code: 'UNAUTHORIZED',
        message: expect.stringMatching(`${seconds} s`),
      })
      proxy.reset()
      vi.advanceTimersByTime((seconds - 1) * 1000)
      expect((await failure(search(another()))).code).toBe('UNAUTHORIZED')
      expect([(await store.probe()).state, proxy.count()]).toEqual(['problem', 0])
      vi.advanceTimersByTime(1000)
      expect((await search(store)).hits).toEqual([])
    },
  )

  test('the token and the password in an address are never shown', async () => {
    const { kernel, open: another, proxy } = await open()
    const url = proxy.url.replace('//', '//me:p4ssw0rd@')
    const store = another({ url, timeoutSeconds: 0.5 })
    const echo = async (_, { headers }) => ({
      status: 200,
      text: JSON.stringify({ code: -1, msg: `Bad ${headers.authorization}` }),
    })
    const seen = [store, await store.probe()]
    for (const fault of [
      echo,
      faults.unauthorized,
      faults.hang,
      faults.dropBefore,
      answer(500, kernel.token),
    ]) {
      proxy.reset()
      proxy.on('*', fault)
      seen.push(await failure(store.list()), await store.probe().finally(proxy.reset), await store.probe())
    }
    await proxy.stop()
    seen.push(await failure(listNotebooks({ url, token: kernel.token })))
    for (const bad of [
      { url: 'ftp://me:p4ssw0rd@host' },
      { url: '//me:p4ssw0rd@' },
      { url, token: `${kernel.token}\nx` },
    ])
      seen.push(await failure(listNotebooks(bad)))
    const text = inspect(seen, { depth: null, showHidden: true })
    expect(text).toMatch('Bad Token [hidden]')
    expect(text).not.toMatch(new RegExp(`p4ssw0rd|${kernel.token}`))
  })
})

test.each([{ notebook: ' ' }, { timeoutSeconds: 0 }, { timeoutSeconds: '5' }, { url: 'localhost:6806' }])(
  'the option %j is BAD_CONFIG',
  (options) => {
    expect(() => createSiyuanStore({ notebook: 'a', ...options })).toThrow(
      expect.objectContaining({ code: 'BAD_CONFIG' }),
    )
  },
)

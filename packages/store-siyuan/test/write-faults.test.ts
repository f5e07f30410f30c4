import { expect } from 'vitest'
import { failure, openNotebook } from './notebook.js'
import { forEachKernel } from './support/kernels.js'
import { after, before, faults } from './support/proxy.js'

/** The request that makes an entry's document, and not its parent. */
const CREATE = ({ endpoint, body }) => endpoint === 'filetree/createDoc' && body.md !== ''

forEachKernel(({ start, startOwn, test }) => {
  const open = async (options) => openNotebook(await start(), { overHttp: true, ...options })

  for (const fault of ['dropAfter', 'hangAfter']) {
    test(`a write whose answer is lost (${fault}) is looked up, and not sent again`, async () => {
      const { write, found, proxy } = await open({ timeoutSeconds: 3 })
      proxy.once(CREATE, faults[fault])
      const entry = await write('Walrus')
      expect([await found('walrus'), proxy.count(CREATE)]).toEqual([[entry.key], 1])
    })
  }

  for (const fault of ['dropBefore', 'swallow', 'notJson']) {
    test(`a write that never lands (${fault}) is UNVERIFIED, and not sent again`, async () => {
      const { write, found, proxy } = await open()
      proxy.once(CREATE, faults[fault])
      expect((await failure(write('Walrus'))).code).toBe('UNVERIFIED')
      expect([await found('walrus'), proxy.count(CREATE)]).toEqual([[], 1])
    })
  }

  test('a write that the kernel refuses keeps its own error, and is not read back', async () => {
    const { write, proxy } = await open()
    proxy.once(CREATE, faults.unauthorized)
    expect((await failure(write('Walrus'))).code).toBe('UNAUTHORIZED')
    expect(CREATE(proxy.requests.at(-1))).toBe(true)
  })

  test('a contest whose answer is lost is stored once', async () => {
    const { store, write, proxy } = await open()
    const { id } = await write('Walrus')
    await store.support({ id, author: 'carol' })
    proxy.once('block/appendBlock', faults.dropAfter)
    const { entry } = await store.contest({ id, reason: 'No', author: 'bob' })
    expect([entry.contests.length, proxy.count('block/appendBlock')]).toEqual([1, 1])
  })

  for (const [verb, endpoint] of [
    ['edit', 'block/updateBlock'],
    ['remove', 'filetree/removeDocByID'],
  ]) {
    test(`${verb}: success that did nothing is UNVERIFIED, and the change can be repeated`, async () => {
      const { store, write, get, found, proxy } = await open()
      const { id } = await write('Wait 30 s')
      const change = () =>
        verb === 'edit' ? store.edit({ id, text: 'Wait 60 s' }) : store.remove({ ids: [id] })
      proxy.once(endpoint, faults.swallow)
      expect((await failure(change())).code).toBe('UNVERIFIED')
      expect((await get(id)).text).toBe('Wait 30 s')
      await change()
      expect(await found('30')).toEqual([])
    })
  }

  test('a change that meets a removal half done is refused, and not deleted along with the entry', async () => {
    const { store, open: another, write, proxy } = await open()
    const { id } = await write('Walrus')
    let accepting: Promise<{ code?: string }>
    async function accept() {
      const asked = proxy.count('system/version')
      accepting = another()
        .resolve({ id, verdict: 'accept' })
        .catch((error) => error)
      // It asks for the version once it has decided on the change.
      await expect.poll(() => proxy.count('system/version'), { timeout: 60_000 }).toBeGreaterThan(asked)
    }
    proxy.once('filetree/removeDocByID', before(accept))
    await store.remove({ ids: [id] })
    expect((await accepting).code).toMatch(/^(NOT_FOUND|REFUSED)$/)
  })

  test('an edit deletes no old block when the new ones did not land', async () => {
    const { store, write, get, proxy } = await open()
    const { id } = await write('Old words')
    proxy.on('block/insertBlock', faults.swallow)
    expect((await failure(store.edit({ id, text: '- new words' }))).code).toBe('UNVERIFIED')
    expect((await get(id)).text).toBe('Old words')
  })

  test('an entry is whole after its first request, whatever becomes of the rest', async () => {
    const { open: another, write, proxy, warnings } = await open()
    proxy.on('attr/setBlockAttrs', faults.dropBefore)
    const entry = await write('  Odd *text*\r\n', { kind: 'finding', topics: ['a&b'], evidence: ['a.ts'] })
    expect((await another().get({ id: entry.id })).entry).toEqual(entry)
    expect(warnings.map(({ code }) => code)).toEqual(['SIYUAN_BEHIND'])
  })

  test('a kernel that dies in mid-write: UNVERIFIED names the document, then writes are UNREACHABLE', async () => {
    const kernel = await startOwn()
    const { write, proxy } = await openNotebook(kernel, { overHttp: true })
    proxy.once(CREATE, after(kernel.stop))
    const error = await failure(write('Walrus'))
    const [id] = proxy.requests.find(CREATE).body.path.match(/[^/]+(?=\.sy$)/)
    expect(error).toMatchObject({ code: 'UNVERIFIED', message: expect.stringContaining(id) })
    expect(proxy.count(CREATE)).toBe(1)
    expect((await failure(write('Gecko'))).code).toBe('UNREACHABLE')
  })

  test('a change that is cut off after its event is UNVERIFIED, not UNREACHABLE', async () => {
    const { store, write, proxy } = await open()
    const { id } = await write('Walrus')
    proxy.once('history/createDocHistory', before(proxy.stop))
    expect((await failure(store.edit({ id, text: 'Gecko' }))).code).toBe('UNVERIFIED')
  })
})

import { expect } from 'vitest'
import { connect } from '../support/kernel.js'
import type { KernelSuite } from '../support/kernels.js'
import {
  after,
  before,
  faults,
  reportEncrypted,
  reportVersion,
  startProxy,
  tooManyRequests,
} from '../support/proxy.js'
import { eventually, md, notebookIn } from './notebook.js'

/** Other tests rely on what each fault lets through to the kernel. */
export function proxyFaults({ test, start, startOwn }: KernelSuite) {
  async function proxied() {
    const book = await notebookIn(start())
    const proxy = await startProxy(book)
    const [doc] = await book.write('start')
    const append = (text: string) =>
      fetch(`${proxy.url}/api/block/appendBlock`, {
        method: 'POST',
        headers: { authorization: `Token ${proxy.token}` },
        body: JSON.stringify({ parentID: doc, ...md(text) }),
      })
    return { ...book, proxy, append, written: () => book.texts(doc) }
  }

  test('proxy: a write lands only when the fault comes after forwarding', async () => {
    const { proxy, append, written } = await proxied()
    for (const fault of Object.values(faults)) proxy.once('block/appendBlock', fault)
    proxy.once('*', tooManyRequests(7))
    const hung = [append('hang').catch(() => 'cut')]
    await eventually(async () => proxy.count()).toBe(1)
    hung.push(append('hangAfter').catch(() => 'cut'))
    await eventually(written).toContain('hangAfter')
    await expect(append('dropBefore')).rejects.toThrow()
    await expect(append('dropAfter')).rejects.toThrow()
    await expect((await append('notJson')).json()).rejects.toThrow(SyntaxError)
    expect((await append('unauthorized')).status).toBe(401)
    expect((await (await append('swallow')).json()).code).toBe(0)
    expect((await append('locked')).headers.get('retry-after')).toBe('7')
    await append('plain')
    expect(await written()).toEqual(['start', 'hangAfter', 'dropAfter', 'plain'])
    expect([proxy.count('block/appendBlock'), proxy.count(/^query/)]).toEqual([9, 0])
    await proxy.stop()
    expect(await Promise.all(hung)).toEqual(['cut', 'cut'])
  })

  test('proxy: replies are rewritten, and callbacks run between requests', async () => {
    const { proxy, append, written, notebook } = await proxied()
    const seen: string[][] = []
    const look = async () => seen.push(await written())
    proxy.on(/append/, before(look), { skip: 1, times: 1 })
    proxy.on(/append/, after(look), { skip: 1 })
    for (const text of ['a', 'b', 'c']) await append(text)
    expect(seen.map((texts) => texts.join())).toEqual(['start,a', 'start,a,b,c'])
    proxy.on('system/version', reportVersion('9.0.0'))
    proxy.on('notebook/lsNotebooks', reportEncrypted(notebook))
    const { data } = connect(proxy)
    expect(await data('system/version')).toBe('9.0.0')
    expect((await data('notebook/lsNotebooks')).notebooks.filter((each) => each.encrypted)).toMatchObject([
      { id: notebook },
    ])
  })

  test('a stopped kernel refuses connections', async () => {
    const kernel = await startOwn()
    await kernel.stop()
    await expect(kernel.call('system/version')).rejects.toThrow()
  })
}

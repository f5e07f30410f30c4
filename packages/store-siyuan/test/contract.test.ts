import { expect } from 'vitest'
import { forEachKernel } from './support/kernels.js'
import { faults, startProxy } from './support/proxy.js'

forEachKernel(({ test, start }) => {
  test('notebook/createNotebook makes a notebook that lsNotebooks lists', async () => {
    const kernel = await start()
    const id = await kernel.newNotebook('Team')
    const proxy = await startProxy(kernel)
    proxy.once('*', faults.dropAfter)
    await expect(fetch(`${proxy.url}/api/system/version`)).rejects.toThrow()
    expect((await (await fetch(`${proxy.url}/api/system/version`)).json()).data).toBe('3.7.3')
    const { notebooks } = await kernel.data('notebook/lsNotebooks')
    expect(notebooks).toContainEqual(expect.objectContaining({ id, name: 'Team', closed: false }))
  })
})

import { testStore } from '@mootbook/conformance'
import { createSiyuanStore } from '../src/index.js'
import { forEachKernel, skipSnapshotWaits } from './support/kernels.js'

forEachKernel(({ start, test }) => {
  const opened = new WeakMap()
  testStore({
    name: 'siyuan',
    // The real kernel sleeps through most of each write.
    test: (title, body) => test(title, body, 300_000),
    async create() {
      const kernel = await start()
      skipSnapshotWaits(kernel)
      const options = { url: kernel.url, token: kernel.token, notebook: await kernel.newNotebook() }
      const store = createSiyuanStore(options)
      opened.set(store, options)
      return store
    },
    reopen: (store) => createSiyuanStore(opened.get(store)),
  })
})

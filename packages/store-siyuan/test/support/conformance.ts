import { homedir } from 'node:os'
import { join } from 'node:path'
import { testStore } from '@mootbook/conformance'
import { createSiyuanStore } from '../../src/index.js'
import { forEachVersion } from './kernels.js'
import { skipHttp, skipSnapshotWaits } from './shortcuts.js'

const LONG = /^siyuan: (random:|races:|lifecycle: every verb|concurrency: on several|list: pages of any size)/

/** Registers either the conformance suite's cases that take thousands of requests, or all the rest. */
export function testConformance(part: 'long' | 'rest'): void {
  forEachVersion(({ name, start, startOwn, test }) => {
    const opened = new WeakMap()
    testStore({
      name: 'siyuan',
      extensions: ['documents', 'sql'],
      test(title, body) {
        // The real kernel sleeps through most of each write.
        if (LONG.test(title) === (part === 'long')) test(title, body, 300_000)
      },
      async create() {
        // Each read lists all notebooks, so a new fake is quicker than one that has hundreds.
        const kernel = await (name === 'real kernel' ? start() : startOwn())
        skipHttp(kernel)
        skipSnapshotWaits(kernel)
        const notebook = await kernel.newNotebook()
        const options = { url: kernel.url, token: kernel.token, notebook, copyDir: join(homedir(), 'copies') }
        const store = createSiyuanStore(options)
        opened.set(store, options)
        return store
      },
      reopen: (store) => createSiyuanStore(opened.get(store)),
    })
  })
}

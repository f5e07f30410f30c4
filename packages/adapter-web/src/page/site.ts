// The page of a static site. It answers its own reads, by the same rules as the server.
import { createMemory, MootError } from '@mootbook/core'
import { createFrozenStore, Inbox } from '@mootbook/core/driver'
import type { SiteData, Views } from '../views/api.js'
import { createViews } from '../views/views.js'
import { start } from './app.js'

/** Set by data.js. */
declare const mootbook: SiteData | undefined

async function open(): Promise<Views> {
  if (typeof mootbook === 'undefined')
    throw new MootError('STORAGE', 'data.js did not load. It must lie beside index.html.')
  const { kbs, ...about } = mootbook
  const memory = await createMemory({
    kbs: kbs.map(({ name, store, entries }) => ({
      name,
      store,
      writes: 'deny',
      // Nothing here ever changes, which spares the inbox from reading every entry to find out.
      open: () => ({
        ...createFrozenStore(entries),
        revisions: async () => ({ cursor: '', entries: [], isWhole: false }),
      }),
    })),
    scope: ['all'],
  })
  return createViews(memory, new Inbox(memory), about)
}

const views: Promise<Views> = open()
start({
  async read(name, request, signal) {
    // Yielding lets key presses through between reads, and lets a read that is no longer wanted be dropped.
    await new Promise((resume) => setTimeout(resume))
    signal?.throwIfAborted()
    return (await views)[name](request as never) as never
  },
})

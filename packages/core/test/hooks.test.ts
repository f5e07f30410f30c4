import { expect, test, vi } from 'vitest'
import { createMemory, createMemoryStore, type KbHooks } from '../src/index.js'

const NOTE = { topics: ['storage'], text: 'We chose SQLite.' }

const open = (hooks: KbHooks[], options = {}, writes = 'allow') =>
  createMemory({
    kbs: [{ name: 'home', store: 'memory', writes, open: () => createMemoryStore(), hooks: () => hooks }],
    ...options,
  })

/** Hooks that log their calls and change nothing. */
function logging(log: string[]): KbHooks {
  const note = (name, value) => {
    log.push(name)
    return value
  }
  return {
    prepare: (method, request) => note(`prepare ${method}`, request),
    purge: async (_, erase) => note('purged', await note('purge', erase)()),
    afterChange: ({ method }) => note(`after ${method}`, undefined),
    prepareRead: (method, request) => note(`prepare ${method}`, request),
    present: (entries) => note('present', entries),
    afterReindex: () => note('after reindex', undefined),
  }
}

test('hooks run in one order', async () => {
  const log: string[] = []
  const memory = await open([logging(log)])
  const { entry } = await memory.write(NOTE)
  expect(log.splice(0)).toEqual(['prepare write', 'after write', 'present'])
  await memory.search({ query: 'sqlite' })
  await memory.reindex()
  expect(log.splice(0)).toEqual(['prepare search', 'present', 'after reindex'])
  await memory.remove({ ids: [entry.id], purge: true })
  expect(log).toEqual(['prepare remove', 'purge', 'purged', 'after remove', 'present'])
})

test('a repeat is prepared and presented but changes nothing, and a denied change reaches no hook', async () => {
  const log: string[] = []
  const memory = await open([logging(log)])
  await memory.write(NOTE)
  log.length = 0
  expect(await memory.write(NOTE)).toMatchObject({ event: null, entry: { kb: 'home' } })
  const denied = await open([logging(log)], {}, 'deny')
  await expect(denied.write(NOTE)).rejects.toMatchObject({ code: 'DENIED' })
  expect(log).toEqual(['prepare write', 'present'])
})

test('closing waits for a hook that still uses the store', async () => {
  const store = createMemoryStore()
  let closing: Promise<void> | undefined
  async function afterChange() {
    closing = memory.close()
    await new Promise(setImmediate)
    expect((await store.list()).entries).toHaveLength(1)
  }
  const memory = await createMemory({
    kbs: [
      { name: 'home', store: 'memory', writes: 'allow', open: () => store, hooks: () => [{ afterChange }] },
    ],
  })
  await memory.write(NOTE)
  await closing
  await expect(store.list()).rejects.toMatchObject({ code: 'CLOSED' })
})

test('a change that races with closing asks nobody', async () => {
  const approve = vi.fn(() => new Promise(() => {}))
  const memory = await open([], { approve }, 'ask')
  const writing = memory.write(NOTE).catch(({ code }) => code)
  await memory.close()
  expect(['DENIED', 'CLOSED']).toContain(await writing)
  expect(approve).not.toHaveBeenCalled()
})

test('a store whose hooks cannot be made is closed', async () => {
  const store = createMemoryStore()
  const hooks = () => Promise.reject(new Error('no cache'))
  const kbs = [{ name: 'home', store: 'memory', writes: 'allow', open: () => store, hooks }]
  await expect(createMemory({ kbs })).rejects.toMatchObject({ code: 'STORAGE' })
  await expect(store.list()).rejects.toMatchObject({ code: 'CLOSED' })
})

import { createMemory, createMemoryStore, createTools, MootError } from '@mootbook/core'

export const NOTE = { topics: ['storage'], text: 'We chose SQLite.' }

/** A Memory over in-memory KBs, given as `{ name: writes }`, all of them on. */
export async function memoryOf(writes = { project: 'allow' }, { stores: given = {}, ...options } = {}) {
  const stores = Object.fromEntries(
    Object.keys(writes).map((name) => [
      name,
      given[name] ??
        createMemoryStore({ author: 'ann', agent: options.agent, trustedAgents: options.trustedAgents }),
    ]),
  )
  const kbs = Object.entries(writes).map(([name, mode]) => ({
    name,
    store: 'memory',
    writes: mode,
    open: () => stores[name],
  }))
  const memory = await createMemory({ kbs, scope: ['all'], ...options })
  const tools = await createTools(memory)
  const call = (name, args?) => tools.find((tool) => tool.name === `memory_${name}`).execute(args)
  return { memory, stores, tools, call }
}

/** A store whose every read fails while `state.down` is set. */
export function flaky(code = 'UNREACHABLE') {
  const store = createMemoryStore({ author: 'ann' })
  const state = { down: true }
  const failing = (method) => (request) =>
    state.down ? Promise.reject(new MootError(code, 'The server is down.')) : store[method](request)
  const reads = Object.fromEntries(
    ['search', 'list', 'topics', 'get', 'probe'].map((method) => [method, failing(method)]),
  )
  return { store: { ...store, ...reads }, inner: store, state }
}

export const codeOf = (pending) =>
  pending.then(
    () => 'ok',
    (error) => error.code,
  )

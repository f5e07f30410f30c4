import { createMemoryDriver, defineStore, fold, keysOf, searchTextOf, wordsOf } from '@mootbook/core'

/** `create` and `reopen` for stores whose handles share one driver. `wrap` may alter each handle. */
export function storesOn(makeDriver, wrap = (store, _driver) => store) {
  const drivers = new WeakMap()
  const open = (driver) => {
    const store = wrap(defineStore(driver), driver)
    drivers.set(store, driver)
    return store
  }
  return { create: () => open(makeDriver()), reopen: (store) => open(drivers.get(store)) }
}

/** The reference driver, with the methods that `change` returns in place of its own. */
export function driverWith(change, makeDriver = createMemoryDriver) {
  return () => {
    const driver = makeDriver()
    return { ...driver, ...change(driver) }
  }
}

/** Holds each entry in a foreign record under a key from `newKey`, and lets racing changes both land. */
export function recordDriver(newKey) {
  const inner = createMemoryDriver()
  const records = new Map()
  const read = (keys) => ({ ...inner.read(keys), records: keys.flatMap((key) => records.get(key) ?? []) })
  return {
    ...unconditional({ ...inner, read }, (change) => {
      for (const { key, record } of change.records) records.set(key, record)
    }),
    async *dump() {
      for await (const { events } of inner.dump())
        yield { events, records: [...records.values()].filter(Boolean) }
    },
    seal: (event) => (['write', 'supersede'].includes(event.type) ? { ...event, key: newKey() } : event),
  }
}

/** Without the check, the entries that come with a change may miss a racing one, so they are folded anew. */
export function unconditional(driver, beforeAppend = (_change) => {}) {
  return {
    ...driver,
    capabilities: { ...driver.capabilities, conditionalAppend: false },
    append(change) {
      beforeAppend(change)
      driver.append({ ...change, expected: [] })
      const keys = new Set(change.entries.map(({ key }) => key))
      for (const key of keys) for (const linked of driver.read([key]).events.flatMap(keysOf)) keys.add(linked)
      const { events, records } = driver.read([...keys])
      driver.append({ events: [], entries: fold(events, { records }), expected: [], records: [], erase: [] })
    },
  }
}

function holds(node, words) {
  if (node.type === 'phrase') return words.includes(` ${node.words.join(' ')}${node.prefix ? '' : ' '}`)
  if (node.type === 'not') return holds(node.include, words) && !holds(node.exclude, words)
  return node.of[node.type === 'and' ? 'every' : 'some']((child) => holds(child, words))
}

/** An engine with no stems and no relevance: whole words, newest first. */
export function literalSearch(driver) {
  const entries = new Map()
  return {
    append(change) {
      driver.append(change)
      for (const entry of change.entries) entries.set(entry.key, entry)
    },
    search: ({ query, limit, statuses, labels }) =>
      driver
        .list({ statuses, labels, limit: Number.MAX_SAFE_INTEGER })
        .filter((key) => {
          const entry = entries.get(key)
          return holds(query, ` ${wordsOf(`${entry.topics.join(' ')} ${searchTextOf(entry)}`).join(' ')} `)
        })
        .slice(0, limit)
        .map((key) => ({ key, score: 1 })),
  }
}

export function driverWithoutCapabilities() {
  const capabilities = { edit: false, remove: false, erase: false, conditionalAppend: false, ranking: 'own' }
  return { ...unconditional(driverWith(literalSearch)()), capabilities }
}

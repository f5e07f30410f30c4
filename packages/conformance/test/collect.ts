import { testStore } from '../src/index.js'

/** The bodies that `testStore` registers, by title, without the store's name. */
export function collect(options) {
  const bodies = new Map()
  testStore({
    name: 'store',
    test: (title, body) => bodies.set(title.replace('store: ', ''), body),
    ...options,
  })
  return bodies
}

/** The body of the one test whose title begins with `start`. */
export function bodyOf(options, start) {
  const matching = [...collect(options)].filter(([title]) => title.startsWith(start))
  if (matching.length !== 1) throw new Error(`${matching.length} titles begin with "${start}"`)
  return matching[0][1]
}

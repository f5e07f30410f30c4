import type { MemoryStore } from '@mootbook/core'
import { DEFAULT_SEED, runCase } from './run-case.js'
import { ALL_CASES } from './subjects.js'

/** The `test` of vitest, of node:test or of any runner. The body rejects when the store breaks a promise. */
export interface TestFunction {
  (title: string, body: () => Promise<void>): unknown
  skip?: (title: string, body: () => Promise<void>) => unknown
}

export interface TestStoreOptions<Store extends MemoryStore = MemoryStore> {
  /** Prefixes test titles. Never decides which tests run. */
  name: string
  /** Returns a new, empty store for each test. The suite closes it, even on failure. */
  create: () => Store | Promise<Store>
  test: TestFunction
  /**
   * Opens another handle on the data of `store`, which came from `create` and may be closed. Without it,
   * the tests that need it go to `test.skip`, or are left out if there is none.
   */
  reopen?: (store: Store) => MemoryStore | Promise<MemoryStore>
  /** A whole number that picks the random operation sequences. 1 by default. */
  seed?: number
}

/** Registers the tests that every store must pass. */
export function testStore<Store extends MemoryStore>(options: TestStoreOptions<Store>): void {
  const { name, test, reopen, seed = DEFAULT_SEED } = options
  if (!Number.isSafeInteger(seed)) throw new TypeError(`seed must be a whole number, not ${seed}.`)
  for (const each of ALL_CASES) {
    const title = `${name}: ${each.title}`
    const body = (): Promise<void> => runCase(each.case, options)
    if (reopen || !each.case.reopens) test(title, body)
    else test.skip?.(`${title} (skipped: needs the reopen option)`, body)
  }
}

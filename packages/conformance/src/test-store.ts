import type { MemoryStore } from '@mootbook/core'
import type { Case } from './case.js'
import { SUBJECTS } from './subjects.js'

const DEFAULT_SEED: number = 1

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

async function runCase<Store extends MemoryStore>(
  { run }: Case,
  { create, reopen, seed = DEFAULT_SEED }: TestStoreOptions<Store>,
): Promise<void> {
  const store = await create()
  const handles: MemoryStore[] = [store]
  async function another(): Promise<MemoryStore> {
    if (!reopen) throw new Error('This test needs the reopen option of testStore.')
    const handle = await reopen(store)
    handles.push(handle)
    return handle
  }

  const outcomes = await Promise.allSettled([run({ store, reopen: another, seed })])
  outcomes.push(...(await Promise.allSettled(handles.map(async (handle) => handle.close()))))
  // The case comes first, so that a failure to close does not hide what went wrong before it.
  for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason
}

/** Registers the tests that every store must pass. */
export function testStore<Store extends MemoryStore>(options: TestStoreOptions<Store>): void {
  const { name, test, reopen, seed = DEFAULT_SEED } = options
  if (!Number.isSafeInteger(seed)) throw new TypeError(`seed must be a whole number, not ${seed}.`)
  for (const [subject, cases] of Object.entries(SUBJECTS)) {
    for (const each of cases) {
      const title = `${name}: ${subject}: ${each.title}`
      const body = (): Promise<void> => runCase(each, options)
      if (reopen || !each.reopens) test(title, body)
      else test.skip?.(`${title} (skipped: needs the reopen option)`, body)
    }
  }
}

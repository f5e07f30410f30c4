import type { Awaitable, MemoryStore } from '@mootbook/core'
import type { Case } from './case.js'

export const DEFAULT_SEED: number = 1

interface Stores<Store extends MemoryStore> {
  create(): Awaitable<Store>
  reopen?(store: Store): Awaitable<MemoryStore>
  seed?: number
}

/** Runs one case on a new store, and closes every handle. */
export async function runCase<Store extends MemoryStore>(
  { run }: Case,
  { create, reopen, seed = DEFAULT_SEED }: Stores<Store>,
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

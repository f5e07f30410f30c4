import type { Capabilities, MemoryStore } from '@mootbook/core'

export interface Context {
  /** New and empty. */
  store: MemoryStore
  /** Opens another handle on the same data. Only for a case with `reopens`. */
  reopen(): Promise<MemoryStore>
  seed: number
}

/**
 * One test. Capabilities are known only once a store is open, so a case that depends on one
 * checks the promise for its presence or the promise for its absence, and never just returns.
 */
export interface Case {
  title: string
  reopens?: true
  /** The one that it is reported under, where its subject does not tell. */
  capability?: keyof Capabilities
  run(context: Context): Promise<void>
}

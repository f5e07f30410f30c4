import type { Warning } from '../errors.js'
import type { Progress } from '../progress.js'
import type { StoreOptions } from './define-store.js'
import type { Awaitable } from './driver.js'
import type { MemoryStore } from './memory-store.js'

/** What a store's `openStore` is given. Pass it on to `defineStore` as the options. */
export interface StoreContext extends StoreOptions {
  /** The project's folder. What is in it came with the clone, and is not trusted. */
  root: string
  /** The KB's name: letters, digits, `-` and `_`. Every project has one named `project`. */
  kb: string
  /** The KB's further fields in the user's config. Nothing has checked them. */
  settings: Record<string, unknown>
  /** For what the user should know. A store never prints: standard output may be carrying JSON or MCP. */
  onWarning(warning: Warning): void
  /** For long work, such as building an index. */
  onProgress?(progress: Progress): void
}

/** What a store's module exports. */
export interface StoreModule {
  /** Opens the KB that the context names, or a new and empty one. The same context gives the same data. */
  openStore(context: StoreContext): Awaitable<MemoryStore>
  /** Deletes a KB from a server. Only `moot conformance` calls it, on the KBs that it made. */
  dropStore?(context: StoreContext): Awaitable<void>
}

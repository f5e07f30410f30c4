import { defineStore, type MemoryStore, type StoreOptions } from '@mootbook/core'
import type { JsonlOptions } from '@mootbook/log'
import { createJsonlDriver } from '@mootbook/log'

export { type JsonlOptions, LAYOUTS, type LayoutName } from '@mootbook/log'

/** Opens the memory under `root`. Nothing is created there until the first write. */
export function createJsonlStore(options: JsonlOptions & StoreOptions): MemoryStore {
  return defineStore(createJsonlDriver(options), options)
}
export * from './module.js'

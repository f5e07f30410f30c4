import { defineStore, type MemoryStore, type StoreOptions } from '@mootbook/core'
import { createJsonlDriver } from './driver.js'
import type { JsonlOptions } from './options.js'

export { type JsonlOptions, LAYOUTS, type LayoutName } from './options.js'

/** Opens the memory under `root`. Nothing is created there until the first write. */
export function createJsonlStore(options: JsonlOptions & StoreOptions): MemoryStore {
  return defineStore(createJsonlDriver(options), options)
}

import { defineStore, type MemoryStore, type StoreOptions } from '@mootbook/core'
import { createDriver } from './driver.js'
import { Kernel, type KernelOptions } from './kernel/kernel.js'
import { Mirror } from './mirror/mirror.js'

export interface SiyuanOptions extends KernelOptions, StoreOptions {}

/** Memory in one SiYuan notebook. No request is made until the store is used. */
export function createSiyuanStore(options: SiyuanOptions): MemoryStore {
  const kernel = new Kernel(options)
  const mirror = new Mirror(kernel)
  const driver = createDriver(kernel, mirror)
  const store = defineStore(driver, options)
  // A flush takes longer than a search. Our own writes end with one, so search misses only what
  // was typed in SiYuan a moment ago, as SiYuan's own search does.
  const searcher = defineStore({
    ...driver,
    refresh: mirror.catchUp,
    async read(keys) {
      await mirror.order.settle(keys)
      return mirror.catalog.read(keys)
    },
  })
  let closing: Promise<void> | undefined
  return {
    ...store,
    search: searcher.search,
    close() {
      closing ??= Promise.all([store.close(), searcher.close()]).then(() => kernel.close())
      return closing
    },
  }
}

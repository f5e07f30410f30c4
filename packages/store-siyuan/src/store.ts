import { defineStore, type MemoryStore, MootError, type StoreOptions } from '@mootbook/core'
import { documentsOf } from './documents/index.js'
import { Kernel, type KernelOptions } from './kernel/kernel.js'
import { probe } from './probe.js'
import { sqlOf } from './sql/index.js'

export interface SiyuanOptions extends KernelOptions, StoreOptions {}

/** Memory in one SiYuan notebook. No request is made until the store is used. */
export function createSiyuanStore(options: SiyuanOptions): MemoryStore {
  const kernel = new Kernel(options)
  const unbuilt = (): never => {
    throw new MootError('UNSUPPORTED', 'The SiYuan store cannot keep entries yet.')
  }
  return defineStore(
    {
      capabilities: { edit: true, remove: true, erase: true, conditionalAppend: false, ranking: 'bm25' },
      append: unbuilt,
      read: unbuilt,
      search: unbuilt,
      list: unbuilt,
      documents: documentsOf(kernel),
      sql: sqlOf(kernel),
      probe: () => probe(kernel),
      close: () => kernel.close(),
    },
    { author: options.author, agent: options.agent },
  )
}

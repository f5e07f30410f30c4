export type { ConnectionOptions } from './kernel/client.js'
export { listNotebooks, type NotebookInfo, TESTED_KERNELS } from './kernel/kernel.js'
export * from './module.js'
export { createSiyuanStore, type SiyuanOptions } from './store.js'

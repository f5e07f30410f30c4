export type { ConnectionOptions } from './kernel/client.js'
export { TESTED_KERNELS } from './kernel/kernel.js'
export { listNotebooks, type NotebookInfo } from './kernel/notebooks.js'
export { createSiyuanStore, type SiyuanOptions } from './store.js'

// SHIM
export { kbFolder as folderOf } from './config/kbs.js'
export * from './config/stores.js'

export {
  type Adapter,
  type AdapterCall,
  type AdapterReply,
  toolCallOf,
  toolReplyOf,
} from './adapter/adapter.js'
export { type Connect, type TestAdapterOptions, testAdapter } from './adapter/test-adapter.js'
export type { CapabilityResult, StoreReport, TestResult } from './check/check-store.js'
export { type CheckStoreOptions, checkStore } from './check/check-store.js'
export { type Extension, type TestFunction, type TestStoreOptions, testStore } from './suite/test-store.js'

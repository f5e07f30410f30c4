export {
  type Adapter,
  type AdapterCall,
  type AdapterReply,
  toolCallOf,
  toolReplyOf,
} from './adapter/adapter.js'
export { type CheckStoreOptions, checkStore } from './check/check-store.js'
export type { CapabilityResult, StoreReport, TestResult } from './check/report.js'
export { type Connect, type TestAdapterOptions, testAdapter } from './test-adapter.js'
export { type TestFunction, type TestStoreOptions, testStore } from './test-store.js'

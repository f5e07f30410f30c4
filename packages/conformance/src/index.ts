export {
  type Adapter,
  type AdapterCall,
  type AdapterReply,
  toolCallOf,
  toolReplyOf,
} from './adapter/adapter.js'
export { type Connect, type TestAdapterOptions, testAdapter } from './test-adapter.js'
export { type TestFunction, type TestStoreOptions, testStore } from './test-store.js'

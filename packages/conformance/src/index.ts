export { type TestFunction, type TestStoreOptions, testStore } from './test-store.js'

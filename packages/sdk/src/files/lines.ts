// SHIM
export * from './drafts.js'

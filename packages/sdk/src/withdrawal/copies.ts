// SHIM
export * from '../promoted/purge.js'

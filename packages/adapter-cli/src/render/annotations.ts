// SHIM
export * from './check.js'

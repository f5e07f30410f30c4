// SHIM
export * from './kbs.js'

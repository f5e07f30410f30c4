// SHIM
export * from '../secrets/patterns.js'

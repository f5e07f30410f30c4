// SHIM
export * from './transfer.js'

// SHIM
export * from './edit.js'

// SHIM
export * from './kernel.js'

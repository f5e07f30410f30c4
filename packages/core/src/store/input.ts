// SHIM
export * from '../input.js'

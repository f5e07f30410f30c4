// SHIM
export * from './errors.js'

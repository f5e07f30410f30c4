// SHIM
export * from './source.js'

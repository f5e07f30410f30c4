// SHIM
export * from './words.js'

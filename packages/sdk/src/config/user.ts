// SHIM
export * from './read.js'

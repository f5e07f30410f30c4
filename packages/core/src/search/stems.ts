// SHIM
export * from './rank.js'

// SHIM
export * from './listing.js'

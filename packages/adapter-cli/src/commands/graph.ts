// SHIM
export * from './show.js'

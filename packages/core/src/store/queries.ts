// SHIM
export * from './reads.js'

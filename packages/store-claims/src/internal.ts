// SHIM
export * from './signing.js'

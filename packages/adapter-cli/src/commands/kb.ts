// SHIM
export * from './init.js'

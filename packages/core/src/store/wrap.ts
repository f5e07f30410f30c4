// SHIM
export * from './hooks.js'

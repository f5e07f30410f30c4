// SHIM
export * from './api.js'

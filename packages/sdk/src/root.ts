// SHIM
export * from './config/root.js'

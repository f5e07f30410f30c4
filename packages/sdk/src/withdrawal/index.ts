// SHIM
export * from '../promoted/hooks.js'

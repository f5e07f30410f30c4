// SHIM
export * from './built-in.js'
export * from './kbs.js'

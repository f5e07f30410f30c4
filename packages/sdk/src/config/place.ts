// SHIM
export * from './built-in.js'

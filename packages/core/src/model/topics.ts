// SHIM
export * from './content.js'

// SHIM
export * from './terminal.js'

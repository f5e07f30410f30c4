// SHIM
export * from './statement.js'

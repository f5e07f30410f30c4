// SHIM
export * from './cli.js'

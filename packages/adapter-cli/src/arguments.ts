// SHIM
export * from './options.js'

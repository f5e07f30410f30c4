// SHIM
export * from './project/open.js'

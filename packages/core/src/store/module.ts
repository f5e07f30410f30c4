// SHIM
export * from '../module.js'

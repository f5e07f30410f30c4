// SHIM
export * from './session.js'

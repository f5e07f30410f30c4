// SHIM
export * from '../text.js'

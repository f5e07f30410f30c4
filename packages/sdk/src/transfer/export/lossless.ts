// SHIM
export * from '../import/lossless.js'

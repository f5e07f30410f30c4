// SHIM
export * from './git.js'

// SHIM
export * from '../../promoted/left-behind.js'

// SHIM
export * from '../../promoted/follow.js'

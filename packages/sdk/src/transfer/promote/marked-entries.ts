// SHIM
export * from '../../promoted/markers.js'

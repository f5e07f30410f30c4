// SHIM
export * from '../extensions/sql.js'

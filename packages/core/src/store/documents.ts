// SHIM
export * from '../extensions/documents.js'

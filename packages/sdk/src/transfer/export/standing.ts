// SHIM
export * from './markdown.js'

// SHIM

export { settingsIn } from './kbs.js'
export * from './read.js'

// SQLite is an entry of its own, `@mootbook/node/sqlite`, so that only the stores load it.
export * from './copies.js'
export * from './crypto.js'
export { sha256 as sha256Of } from './crypto.js' // SHIM
export * from './files.js'
export * from './git.js'
export * from './lock.js'
export * from './paths.js'
export * from './repository.js'
export * from './text.js'

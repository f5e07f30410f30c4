// This entry loads SQLite. Code that must start quickly imports single files, such as `@mootbook/log/cache`.

export type { LogItem } from '@mootbook/core/driver' // SHIM
export type { Database as Tables } from '@mootbook/node/sqlite'
export { type LogExtension, NO_ENTRY } from './db/entries.js'
export { findItems } from './db/lookups.js' // SHIM
export { type LogOptions, realRoot } from './layout.js'
export { asLines, type LogLine, linesIn } from './lines.js'
export type { Log } from './log.js'
export * from './shim.js' // SHIM

// This entry loads SQLite. Code that must start quickly imports single files, such as `@mootbook/log/cache`.
export type { Database as Tables } from '@mootbook/node/sqlite'
export { type LogExtension, NO_ENTRY } from './db/entries.js'
export { type LogOptions, realRoot } from './layout.js'
export { asLines, type LogLine, linesIn } from './lines.js'
export { type Erasure, type Log, openLog } from './log.js'

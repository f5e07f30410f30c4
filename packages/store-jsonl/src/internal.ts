// For the claims store, which builds on this log and is released with it. These are not public API.
export { findItems, type LogItem } from './cache/items.js'
export type { Tables } from './cache/tables.js'
export { crypto, sha256Of } from './crypto.js'
export { type Log, openLog } from './driver.js'
export type { LogExtension } from './extension.js'
export { realRoot } from './layout.js'
export { asLines } from './log/line.js'
export { type LogLine, linesIn } from './log/scan.js'

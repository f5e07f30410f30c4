// SHIM: goes once the sdk no longer opens a log itself.
import type { Driver } from '@mootbook/core'
import { type JsonlOptions, openJsonlLog } from '../../store-jsonl/src/store.js'
import type { LogExtension } from './db/entries.js'
import { type Log, openLog as open } from './log.js'

export { LAYOUTS, type LayoutName } from '../../store-jsonl/src/format.js'

export function openLog(options: JsonlOptions & { logDir: string }, extension?: LogExtension): Log {
  return extension ? open(options, extension) : (openJsonlLog(options) as Log)
}

export function createJsonlDriver(options: JsonlOptions): Driver {
  return openJsonlLog(options).driver
}

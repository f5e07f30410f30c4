import type { LogFile } from '../layout.js'
import type { Tables } from './tables.js'

/** How the files on disk differ from those that the index has read. */
export interface Drift {
  changed: LogFile[]
  gone: string[]
}

export function driftOf(tables: Tables, files: readonly LogFile[]): Drift | undefined {
  const rows = tables.all<{ name: string; stamp: string }>('SELECT name, stamp FROM files')
  const read = new Map(rows.map(({ name, stamp }) => [name, stamp]))
  const changed = files.filter(({ name, stamp }) => read.get(name) !== stamp)
  for (const { name } of files) read.delete(name)
  return changed.length > 0 || read.size > 0 ? { changed, gone: [...read.keys()] } : undefined
}

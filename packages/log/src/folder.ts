// Lists a folder of segments. Only a look at every file shows that none was edited in place, which is slow for
// thousands. So a process does that once, and from then on has the system tell it which files change.
import { type FSWatcher, readdirSync, type Stats, watch } from 'node:fs'
import { sep } from 'node:path'
import { statIfExists, tryFiles } from '@mootbook/node'

/** A folder with fewer files than this is looked through on every call. */
const WATCHED_FROM = 256
/** How many of the last files to change are looked at on every call. Writers append only to those. */
const RECENT = 32
/** The system drops reports when there are thousands, so after this many the whole folder is looked through. */
const MAX_REPORTS = 500
/** Network file systems may report nothing, so a listing is not kept for longer than this. */
const MAX_AGE_MS = 30_000

export interface FileName {
  /** Relative to the root, with forward slashes. */
  name: string
  /** Absolute, with links followed. */
  path: string
}

export interface LogFile extends FileName {
  size: number
  stamp: number
  /** These two are missing for a file that has `content`. */
  inode?: number
  changedAt?: number
  /** Returns what to read in place of the file's bytes. */
  content?(): Buffer
}

function mix(hash: number, value: number): number {
  const product = Math.imul(hash ^ value, 0x85ebca6b)
  return product ^ (product >>> 15)
}

/**
 * A hash that differs after any change to a file, so that one sum tells whether a whole log has changed. A checkout
 * can keep size and mtime, but not ctime. The name counts because moving a folder changes nothing about its files.
 */
export function stampFile(name: string, { ino, size, mtimeMs, ctimeMs }: Stats): number {
  return mix(mix(mix(mix(mix(1, name.length), ino), size), mtimeMs * 1024), ctimeMs * 1024) >>> 0
}

export function sumStamps(files: readonly LogFile[]): number {
  return files.reduce((sum, { stamp }) => sum + stamp, 0)
}

/** False for a file that changed so recently that another change could get the same timestamps. */
export function hasReliableStamp({ ctimeMs }: Stats): boolean {
  const tickMs = ctimeMs % 1000 === 0 ? 2000 : 20
  return Math.abs(Date.now() - ctimeMs) > tickMs
}

/** Returns undefined unless there is a plain file at `path`. `onOther` is called if something else is there. */
export function statLogFile(
  name: string,
  path: string,
  onOther?: (name: string) => void,
): LogFile | undefined {
  const stats = statIfExists(path)
  if (stats?.isFile()) {
    const { size, ino: inode, ctimeMs: changedAt } = stats
    return { name, path, size, stamp: stampFile(name, stats), inode, changedAt }
  }
  if (stats) onOther?.(name)
  return undefined
}

/** The files as they were last seen. It holds while the folder's own stamp is the same: git never writes in place. */
interface Listing {
  stamp: number
  expiresAt: number
  watcher: FSWatcher
  files: LogFile[]
  /** The names of the files that the system has reported since. */
  reported: Set<string>
  /** The places in `files` of those that are looked at on every call. */
  recent?: Set<number>
}

function findRecent(files: readonly LogFile[]): Set<number> {
  const times = Float64Array.from(files, ({ changedAt = 0 }) => changedAt)
  const since = times.toSorted().at(-RECENT) ?? 0
  const places = new Set<number>()
  for (let at = 0; at < times.length; at++) if ((times[at] ?? 0) >= since) places.add(at)
  return places
}

export class SegmentFolder {
  private readonly dir: string
  private readonly onOther: (name: string) => void
  private listing: Listing | undefined

  /** `dir` is relative to the root. */
  constructor(dir: string, onOther: (name: string) => void) {
    this.dir = dir
    this.onOther = onOther
  }

  /** `path` is where the folder now is. Segments that git or a writer has changed are always as they are now. */
  list(path: string): LogFile[] {
    const stats = statIfExists(path)
    const { listing } = this
    const holds = stats && listing?.stamp === stampFile(path, stats) && performance.now() < listing.expiresAt
    if (holds && this.update(listing)) return listing.files.slice()
    this.close()
    return stats ? this.lookThrough(path, stats) : []
  }

  /** Lets the reports of all earlier changes arrive. The second turn of the event loop is sure to poll for them. */
  async hearReports(): Promise<void> {
    for (let turn = 0; turn < 2 && this.listing; turn++) await new Promise(setImmediate)
  }

  close(): void {
    this.listing?.watcher.close()
    this.listing = undefined
  }

  private lookThrough(path: string, stats: Stats): LogFile[] {
    const isReliable = hasReliableStamp(stats)
    const names = readdirSync(path)
    const reported = new Set<string>()
    // The watch starts first, so that it hears of a change to a file that has just been looked at.
    const watcher = isReliable && names.length >= WATCHED_FROM ? this.watch(path, reported) : undefined
    const files: LogFile[] = []
    const [namePrefix, pathPrefix] = [`${this.dir}/`, path + sep]
    try {
      for (const name of names) {
        const isSegment = name.endsWith('.jsonl') && !name.startsWith('.')
        const file = isSegment && statLogFile(namePrefix + name, pathPrefix + name, this.onOther)
        if (file) files.push(file)
      }
    } catch (error) {
      watcher?.close()
      throw error
    }
    const expiresAt = performance.now() + MAX_AGE_MS
    this.listing = watcher && { stamp: stampFile(path, stats), expiresAt, watcher, files, reported }
    return files.slice()
  }

  /** Returns undefined if the system refuses, as when it has no watches left. */
  private watch(path: string, reported: Set<string>): FSWatcher | undefined {
    let count = 0
    const onChange = (_: string, name: string | null): void => {
      if (name === null || ++count > MAX_REPORTS) this.close()
      else reported.add(`${this.dir}/${name}`)
    }
    return tryFiles(() => watch(path, { persistent: false }, onChange).on('error', () => this.close()))
  }

  /** Looks again at the recent and the reported files. Returns false if one of them has gone. */
  private update(listing: Listing): boolean {
    const { files, reported } = listing
    listing.recent ??= findRecent(files)
    for (const each of reported) {
      const at = files.findIndex(({ name }) => name === each)
      if (at >= 0) listing.recent.add(at)
    }
    reported.clear()
    for (const at of listing.recent) {
      const { name, path } = files[at] as LogFile
      const file = statLogFile(name, path)
      if (!file) return false
      files[at] = file
    }
    return true
  }
}

import type { Progress, Warning } from '@mootbook/core'

/** `own` is segments alone. `gnosis` uses `.gnosis/entries.jsonl` in place, with segments beside it. */
export const LAYOUTS = ['own', 'gnosis'] as const
export type LayoutName = (typeof LAYOUTS)[number]

export const LOCK_TIMEOUT_MS = 10_000

export interface JsonlOptions {
  /** The repository or folder that holds the memory. No memory outside it is read or written. */
  root: string
  /** Where the segments of the own layout go, relative to `root`. `.moot/log` by default. */
  logDir?: string
  /** By default `gnosis` whenever `root` has Gnosis entries, and `own` otherwise. */
  layout?: LayoutName
  /** Holds the index. `mootbook` in the user's cache folder by default. */
  cacheDir?: string
  /**
   * How long to wait for another process's lock before failing with `BUSY`: 10 seconds by default,
   * and up to 30 times that while the holder is seen to be indexing.
   */
  lockTimeoutMs?: number
  /** Hears of bad lines and the like, once each. */
  onWarning?: (warning: Warning) => void
  onProgress?: (progress: Progress) => void
}

export type Warn = (warning: Warning) => void

import { randomId } from '@mootbook/core/internal'
import type { LogFile } from '../layout.js'

/** Keeps a segment small enough to review, and cheap to check after a checkout touches it. */
export const FULL_BYTES: number = 4 * 1024 * 1024
/** A smaller segment is worth joining with others. */
export const SMALL_BYTES: number = FULL_BYTES / 16

export function newSegmentName(): string {
  return `${new Date().toISOString().slice(0, 10)}-${randomId().slice(0, 14)}.jsonl`
}

/** The segment that this worktree last wrote to, as it and git were then. */
export interface OpenSegment {
  name: string
  stamp: string
  git: string | null
}

/**
 * Two branches must never change the same file. So a segment takes more lines only while nothing
 * else has touched it and git cannot have seen it; in any doubt, a new one is opened.
 */
export function nextSegment(
  dir: string,
  last: OpenSegment | undefined,
  git: string | null,
  files: readonly LogFile[],
): string {
  const file =
    last && git !== null && last.git === git ? files.find(({ name }) => name === last.name) : undefined
  if (file && file.stamp === last?.stamp && file.size < FULL_BYTES && file.name.startsWith(`${dir}/`))
    return file.name
  return `${dir}/${newSegmentName()}`
}

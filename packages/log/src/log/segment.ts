import { randomId } from '@mootbook/core/driver'
import type { LogFile } from '../layout.js'

/** Keeps a segment small enough to review, and cheap to check after a checkout touches it. */
export const FULL_BYTES: number = 4 * 1024 * 1024
/** A smaller segment is worth joining with others. */
export const SMALL_BYTES: number = FULL_BYTES / 16

const WRITTEN: RegExp = /(^|\/)\d{4}-\d\d-\d\d-[a-z]{14}(\.restored-[a-z]+)?\.jsonl$/

/** `pack` is for a segment that only joins others. */
export function newSegmentName(kind?: 'pack'): string {
  return `${new Date().toISOString().slice(0, 10)}-${randomId().slice(0, 14)}${kind ? `.${kind}` : ''}.jsonl`
}

/** Whether a write or a load made this segment, so that its events may be nowhere else. */
export function isWritten(name: string): boolean {
  return WRITTEN.test(name)
}

/** A new name for a segment that is put back. It is never appended to, so it always equals the original. */
export function restoredName(name: string): string {
  return name.replace(/\.jsonl$/, `.restored-${randomId().slice(0, 8)}.jsonl`)
}

export function originalName(name: string): string {
  return name.replace(/\.restored-[a-z]+\.jsonl$/, '.jsonl')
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

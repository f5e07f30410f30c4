import { closeSync, fsyncSync, mkdirSync, openSync } from 'node:fs'
import { dirname } from 'node:path'
import { codeOf } from '../fs-errors.js'
import { statIfThere } from '../layout.js'

/** Returns once what `work` wrote is on the disk. */
export function withSynced<Result>(
  path: string,
  flags: string,
  work: (descriptor: number) => Result,
): Result {
  const descriptor = openSync(path, flags)
  try {
    const result = work(descriptor)
    fsyncSync(descriptor)
    return result
  } finally {
    closeSync(descriptor)
  }
}

/** A new name is durable only once its folder is. */
export function syncFolder(path: string): void {
  try {
    withSynced(path, 'r', () => {})
  } catch (error) {
    // Windows and some network file systems cannot sync a folder.
    if (!['EPERM', 'EACCES', 'EBADF', 'EISDIR', 'EINVAL', 'ENOTSUP'].includes(codeOf(error))) throw error
  }
}

export function makeFolder(path: string): void {
  if (statIfThere(path)?.isDirectory()) return
  makeFolder(dirname(path))
  mkdirSync(path, { recursive: true })
  syncFolder(dirname(path))
}

import { existsSync, readdirSync } from 'node:fs'
import { MootError, messageOf } from '@mootbook/core'

const CAUSES: Record<string, string> = {
  ENOSPC: 'the disk is full. Free some space and try again',
  EDQUOT: 'the disk quota is used up. Free some space and try again',
  EFBIG: 'the file size limit was reached. Raise it and try again',
  EROFS: 'the file system is read-only',
  EACCES: 'permission was denied. Check that the folder is yours and not read-only',
  EPERM: 'permission was denied. Check that the folder is yours and not read-only',
  ENOTDIR: 'a file stands where a folder should be',
  EEXIST: 'a file stands where a folder should be',
  EISDIR: 'a folder stands where a file should be',
}

export function codeOf(error: unknown): string {
  return error instanceof Error && 'code' in error ? String(error.code) : ''
}

/** Runs file work, and words its failure for the user. */
export function withFile<Result>(action: 'read' | 'write', path: string, work: () => Result): Result {
  try {
    return work()
  } catch (error) {
    // Only the system's errors: one from SQLite belongs to the index, which can mend itself.
    if (!(error instanceof Error && 'syscall' in error)) throw error
    const code = codeOf(error)
    const cause = CAUSES[code] ? `${CAUSES[code]} (${code})` : messageOf(error)
    throw new MootError('STORAGE', `Could not ${action} ${path}: ${cause}.`, { cause: error })
  }
}

/** Runs file work that the call can do without. Returns nothing if the system refuses it. */
export function tryFiles<Result>(work: () => Result): Result | undefined {
  try {
    return work()
  } catch (error) {
    if (error instanceof Error && 'syscall' in error) return undefined
    throw error
  }
}

/** The names in a folder, or none if it cannot be read. */
export function listNames(dir: string, recursive: boolean = false): string[] {
  return (existsSync(dir) && tryFiles(() => readdirSync(dir, { recursive, encoding: 'utf8' }))) || []
}

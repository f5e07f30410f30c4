import { chmodSync, lstatSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'

/** How Windows refuses while another program, such as a virus scanner or an editor, has either file open. */
const IN_USE: readonly string[] = ['EPERM', 'EACCES', 'EBUSY']
const PAUSES_MS: readonly number[] = [5, 10, 25, 50, 100, 200, 400, 400, 800]

/** Puts a file in another's place. On Windows it waits up to two seconds for others to let go. */
export function renameFile(from: string, to: string): void {
  for (const pause of process.platform === 'win32' ? PAUSES_MS : []) {
    try {
      renameSync(from, to)
      return
    } catch (error) {
      if (!IN_USE.includes((error as NodeJS.ErrnoException).code ?? '')) throw error
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause)
    }
  }
  renameSync(from, to)
}

/**
 * Writes a file whole or not at all, keeping its permissions. `newMode` is for a new one.
 * A link is replaced, and never written through.
 */
export function replaceFile(path: string, content: string | Buffer, newMode?: number): void {
  mkdirSync(dirname(path), { recursive: true })
  const before = lstatSync(path, { throwIfNoEntry: false })
  const kept = before?.isFile() ? before.mode : undefined
  const temporary = join(dirname(path), `.${basename(path)}.${Math.random().toString(36).slice(2)}.tmp`)
  try {
    writeFileSync(temporary, content, { flag: 'wx', mode: kept ?? newMode })
    // The umask has narrowed the mode above.
    if (kept !== undefined) chmodSync(temporary, kept)
    renameFile(temporary, path)
  } finally {
    rmSync(temporary, { force: true })
  }
}

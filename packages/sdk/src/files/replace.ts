import { chmodSync, lstatSync, mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { randomId } from '@mootbook/core/internal'
import { renameFile } from '@mootbook/store-jsonl/internal/system'

/**
 * Writes a file whole or not at all, keeping its permissions. `newMode` is for a new one.
 * A link is replaced, and never written through.
 */
export function replaceFile(path: string, content: string | Buffer, newMode?: number): void {
  mkdirSync(dirname(path), { recursive: true })
  const before = lstatSync(path, { throwIfNoEntry: false })
  const kept = before?.isFile() ? before.mode : undefined
  const temporary = join(dirname(path), `.${basename(path)}.${randomId()}.tmp`)
  try {
    writeFileSync(temporary, content, { flag: 'wx', mode: kept ?? newMode })
    // The umask has narrowed the mode above.
    if (kept !== undefined) chmodSync(temporary, kept)
    renameFile(temporary, path)
  } finally {
    rmSync(temporary, { force: true })
  }
}

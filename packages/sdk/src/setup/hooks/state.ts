import { lstatSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { digest } from '@mootbook/core'
import { userDir } from '@mootbook/node'

const DAY_MS: number = 24 * 3600 * 1000
const KEPT_DAYS = 14

function stateFolder(): string {
  return join(userDir('XDG_CACHE_HOME'), 'mootbook', 'hooks')
}

/** A file in the user's cache folder. `subject` may be any text. */
export function stateFile(kind: 'session' | 'indexing', subject: string): string {
  return join(stateFolder(), `${kind}-${digest(subject)}`)
}

function ageOf(file: string): number {
  return Date.now() - (lstatSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0)
}

/** Makes the folder for a new file. Once a day, it also deletes the files that have long been left alone. */
export function makeRoom(): void {
  const folder = stateFolder()
  const stamp = join(folder, 'pruned')
  if (ageOf(stamp) < DAY_MS) return
  mkdirSync(folder, { recursive: true, mode: 0o700 })
  for (const file of readdirSync(folder).map((name) => join(folder, name)))
    if (ageOf(file) > KEPT_DAYS * DAY_MS) rmSync(file, { force: true, recursive: true })
  writeFileSync(stamp, '\n')
}

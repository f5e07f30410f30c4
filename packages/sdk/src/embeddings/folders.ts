import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { digest, type MemoryStore } from '@mootbook/core'
import { wholeList } from '@mootbook/core/driver'
import { isPurged } from '../transfer/promote/marked-entries.js'

// Beside each folder of vectors, one file names its project, and another the purges that it has been cleared for.
const OWNER = '.owner'
const PURGES = '.purges'

function readIfThere(file: string): string | undefined {
  return existsSync(file) ? readFileSync(file, 'utf8') : undefined
}

/** `owner` is the project's folder, or empty for a KB of the user's. */
export function recordOwner(folder: string, owner: string): void {
  if (existsSync(folder + OWNER)) return
  mkdirSync(dirname(folder), { recursive: true, mode: 0o700 })
  writeFileSync(folder + OWNER, owner, { mode: 0o600 })
}

/** Deletes the vectors of projects that were renamed or deleted, which no later purge could find. */
export function deleteOrphans(parent: string): void {
  for (const item of existsSync(parent) ? readdirSync(parent, { withFileTypes: true }) : []) {
    const folder = join(parent, item.name)
    const owner = item.isDirectory() ? readIfThere(folder + OWNER) : ''
    if (owner === '' || (owner !== undefined && existsSync(owner))) continue
    for (const suffix of ['', OWNER, PURGES]) rmSync(folder + suffix, { recursive: true, force: true })
  }
}

/** With embeddings off, nothing compares vectors with entries, so all of them go after each new purge. */
export async function deleteAfterPurge(store: MemoryStore, folder: string): Promise<void> {
  const purged = (await wholeList(store, { status: ['removed'] })).filter(isPurged).map(({ key }) => key)
  const stamp = digest(purged.sort().join())
  if (purged.length === 0 || readIfThere(folder + PURGES) === stamp) return
  rmSync(folder, { recursive: true, force: true })
  writeFileSync(folder + PURGES, stamp)
}

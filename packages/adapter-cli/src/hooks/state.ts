import { lstatSync, mkdirSync, readdirSync, rmSync } from 'node:fs'
import { homedir, userInfo } from 'node:os'
import { isAbsolute, join } from 'node:path'
import { digest } from '@mootbook/core'

const KEPT_MS: number = 14 * 24 * 3600 * 1000

/** Never a relative path, as an empty HOME gives: that would lie in the repository. */
function stateFolder(): string {
  const given = process.env.XDG_CACHE_HOME
  if (given && isAbsolute(given)) return join(given, 'mootbook', 'hooks')
  return join(isAbsolute(homedir()) ? homedir() : userInfo().homedir, '.cache', 'mootbook', 'hooks')
}

/** A file in the user's cache folder. `subject` may be any text. */
export function stateFile(kind: 'session' | 'indexing', subject: string): string {
  return join(stateFolder(), `${kind}-${digest(subject)}`)
}

/** Makes the folder for a new file, and deletes the files that have long been left alone. */
export function makeRoom(): void {
  const folder = stateFolder()
  mkdirSync(folder, { recursive: true, mode: 0o700 })
  for (const name of readdirSync(folder)) {
    const stats = lstatSync(join(folder, name), { throwIfNoEntry: false })
    if (stats?.isFile() && Date.now() - stats.mtimeMs > KEPT_MS) rmSync(join(folder, name), { force: true })
  }
}

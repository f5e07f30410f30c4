// The folders in which stores keep copies of KBs that live on a server. Each is named after the settings that grant
// its KB, so that a copy can be erased once the user's config no longer has them, however they were taken out.
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { digest, MootError } from '@mootbook/core'
import { sortedJson } from '@mootbook/core/driver'
import { defaultCacheDir, listNames, tryFiles } from '@mootbook/node'
import type { Settings } from './json-file.js'
import { type Kb, resolveKbs, settingsIn } from './kbs.js'
import { readProjectConfig, type UserConfig } from './read.js'
import { realFolder } from './root.js'

/** Several configs can share one cache folder. */
function copiesDir({ file }: UserConfig): string {
  return join(defaultCacheDir(), 'copies', digest(file))
}

export function copyDirFor(user: UserConfig, { settings }: { settings: Settings }): string {
  return join(copiesDir(user), digest(sortedJson(settings)))
}

/** The KBs of a project that has a section in the user's config. A project whose folder is gone has none. */
function listGranted(user: UserConfig, folder: string): Pick<Kb, 'settings'>[] {
  const root = realFolder(folder)
  if (root === undefined) return []
  try {
    return resolveKbs(root, readProjectConfig(root), user).filter(({ isInRepository }) => !isInRepository)
  } catch (error) {
    if (!(error instanceof MootError)) throw error
    // A config that is broken for now, as in a merge, withdraws nothing.
    return [...settingsIn(root, user).values()]
  }
}

/** Erases the copies of KBs that the configs no longer grant. */
export function eraseWithdrawnCopies(user: UserConfig): void {
  const dirs = listNames(copiesDir(user)).map((name) => join(copiesDir(user), name))
  if (dirs.length === 0) return
  const granted = [
    ...user.kbs.values(),
    ...[...user.projects.keys()].flatMap((folder) => listGranted(user, folder)),
  ].map((kb) => copyDirFor(user, kb))
  for (const dir of dirs)
    if (!granted.includes(dir)) tryFiles(() => rmSync(dir, { recursive: true, force: true }))
}

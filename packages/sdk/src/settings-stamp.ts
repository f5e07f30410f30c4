import { readProjectConfig } from './config/project.js'
import { readUserConfig } from './config/user.js'
import { doubtAbout, findRoot } from './root.js'

/**
 * A value that changes with the project that holds `dir`, its config or the user's, so that a program that
 * runs for long knows when to open the project again. It throws for a config that cannot be read.
 */
export function settingsStamp(dir: string): string {
  const root = findRoot(dir)
  // Opening the project gives the warnings.
  const ignore = (): void => {}
  return JSON.stringify([
    root,
    doubtAbout(root),
    readUserConfig(ignore).raw,
    readProjectConfig(root, ignore).raw,
  ])
}

import { homedir } from 'node:os'
import { dirname, isAbsolute, join, resolve } from 'node:path'
import { WRITE_MODES, type WriteMode } from '@mootbook/core'
import { choiceOf, type KbConfig, kbsOf, OWN_KB, sectionOf, textOf } from './fields.js'
import { badConfig, readConfigFile } from './json-file.js'

/** The user's own settings: the only file that can grant anything. */
export interface UserConfig {
  file: string
  /** The most that a KB inside a repository may allow. */
  writes?: WriteMode
  kbs: Map<string, KbConfig>
  /** Third-party stores that may be loaded: the path of each one's module, by its name. */
  stores: Map<string, string>
}

/** A path in the user's config is relative to that file, and never to the repository. */
export function userPath(file: string, path: string): string {
  return resolve(
    dirname(file),
    path.replace(/^~(?=$|[/\\])/, () => homedir()),
  )
}

export function readUserConfig(): UserConfig {
  const base = process.env.XDG_CONFIG_HOME
  // A relative setting would be found in whichever repository is the working directory.
  const file = join(base && isAbsolute(base) ? base : join(homedir(), '.config'), 'mootbook', 'config.json')
  const settings = readConfigFile(file)
  const kbs = kbsOf(file, settings.kbs)
  if (kbs.get(OWN_KB)?.store !== undefined) {
    throw badConfig(
      file,
      `"${OWN_KB}" is each repository's own KB, so it can have no "store" here. Choose another name.`,
    )
  }
  const stores = new Map<string, string>()
  for (const [name, value] of Object.entries(sectionOf(file, 'stores', settings.stores))) {
    const path = textOf(file, `stores.${name}`, value)
    if (path !== undefined) stores.set(name, userPath(file, path))
  }
  return { file, writes: choiceOf(file, 'writes', settings.writes, WRITE_MODES), kbs, stores }
}

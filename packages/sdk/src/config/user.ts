import { homedir } from 'node:os'
import { dirname, isAbsolute, join, resolve } from 'node:path'
import { type Warning, WRITE_MODES, type WriteMode } from '@mootbook/core'
import {
  choiceOf,
  type KbConfig,
  kbsOf,
  OWN_KB,
  sectionOf,
  TOP_FIELDS,
  textOf,
  warnOfIgnored,
} from './fields.js'
import { badConfig, readConfigFile } from './json-file.js'

/** The user's own settings: the only file that can grant anything. */
export interface UserConfig {
  file: string
  /** The most that a KB may allow, unless it has `writes` of its own here. */
  writes?: WriteMode
  kbs: Map<string, KbConfig>
  /** Third-party stores that may be loaded: the path of each one's module, by its name. */
  stores: Map<string, string>
}

/** A path in the user's config is relative to that file, and never to the repository. */
export function pathOf(file: string, field: string, value: unknown): string | undefined {
  const path = textOf(file, field, value)
  if (path === undefined) return undefined
  // Messages quote paths, and a URL may hold a password.
  if (/^[a-z][a-z0-9+.-]+:\/\//i.test(path))
    throw badConfig(file, `"${field}" must be a path on this machine, not a URL.`)
  return resolve(
    dirname(file),
    path.replace(/^~(?=$|[/\\])/, () => homedir()),
  )
}

export function readUserConfig(warn: (warning: Warning) => void): UserConfig {
  const base = process.env.XDG_CONFIG_HOME
  const file = join(
    base && isAbsolute(base) ? base : join(homedir() || '~', '.config'),
    'mootbook',
    'config.json',
  )
  // A relative path, as from an empty HOME, would be found in whichever repository is the working directory.
  const settings = isAbsolute(file) ? readConfigFile(file) : {}
  const ignored = Object.keys(settings).filter((field) => field !== 'stores' && !TOP_FIELDS.includes(field))
  warnOfIgnored(file, ignored, 'The settings here are "writes", "kbs" and "stores".', warn)
  const kbs = kbsOf(file, settings.kbs)
  if (kbs.get(OWN_KB)?.store !== undefined) {
    throw badConfig(
      file,
      `"${OWN_KB}" is each repository's own KB, so it can have no "store" here. Choose another name.`,
    )
  }
  const stores = new Map<string, string>()
  for (const [name, value] of Object.entries(sectionOf(file, 'stores', settings.stores))) {
    const path = pathOf(file, `stores.${name}`, value)
    if (path !== undefined) stores.set(name, path)
  }
  return { file, writes: choiceOf(file, 'writes', settings.writes, WRITE_MODES), kbs, stores }
}

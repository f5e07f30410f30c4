// Rewrites a config. The callers have read it, so its sections are known to be objects or null.
import { existsSync, realpathSync } from 'node:fs'
import { MootError, messageOf } from '@mootbook/core'
import { replaceFile } from '@mootbook/node'
import { stripComments } from 'jsonc-parser'
import { eraseWithdrawnCopies } from './copies.js'
import { CONFIG_VERSION, readConfigText, type Settings } from './json-file.js'
import { type Config, checkKbs, readUserConfig, resolvePath, type UserConfig } from './read.js'
import { realFolder } from './root.js'

export function checkRewritable(file: string): void {
  const text = readConfigText(file)
  if (stripComments(text) === text) return
  const advice = 'Make the change in that file yourself, or take the comments out and try again.'
  throw new MootError('REFUSED', `${file} has comments, which rewriting it would lose. ${advice}`)
}

/** Replaces a config whole or not at all, keeping its permissions. */
export function saveConfig(config: Config, changes: Settings): void {
  const { file } = config
  const settings = { ...config.raw, ...changes }
  // A new user's config is private, since it may come to hold a token.
  const mode = 'projects' in config ? 0o600 : undefined
  // A config that could not be read back is never saved.
  checkKbs(file, settings.kbs)
  checkRewritable(file)
  const text = `${JSON.stringify({ version: CONFIG_VERSION, ...settings }, null, 2)}\n`
  try {
    // The user's config is often a link into a dotfiles repository, and must stay one.
    replaceFile(existsSync(file) ? realpathSync(file) : file, text, mode)
  } catch (cause) {
    throw new MootError('STORAGE', `Could not write ${file}: ${messageOf(cause)}`, { cause })
  }
  eraseWithdrawnCopies(readUserConfig())
}

export function getSection(settings: Settings, name: string): Settings {
  return ((Object.hasOwn(settings, name) && settings[name]) || {}) as Settings
}

/** Changes one KB's section of either config, and keeps the rest. */
export function saveKb(config: Config, name: string, change: (section: Settings) => Settings): void {
  const kbs = getSection(config.raw, 'kbs')
  saveConfig(config, { kbs: { ...kbs, [name]: change(getSection(kbs, name)) } })
}

/** Saves a setting of one project's KB in the user's config, or without a value deletes it. */
export function saveProjectSetting(
  root: string,
  kb: string,
  user: UserConfig,
  field: string,
  value?: string,
): void {
  // The project may have a section already, under `~` or through a link.
  const section = Object.keys(getSection(user.raw, 'projects')).findLast(
    (path) => realFolder(resolvePath(user.file, 'projects', path)) === root,
  )
  if (value === undefined && section === undefined) return
  const { projects } = withField(user.raw, ['projects', section ?? root, 'kbs', kb, field], value)
  saveConfig(user, { projects })
}

/** Sets a nested field. Without a value it deletes the field, and any sections that are left empty. */
function withField(settings: Settings, [name = '', ...rest]: readonly string[], value?: string): Settings {
  const inner = rest.length > 0 ? withField(getSection(settings, name), rest, value) : value
  if (inner !== undefined && Object.keys(inner).length > 0) return { ...settings, [name]: inner }
  const { [name]: _, ...others } = settings
  return others
}

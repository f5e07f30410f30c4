import { existsSync, realpathSync } from 'node:fs'
import { MootError, messageOf } from '@mootbook/core'
import { replaceFile } from '@mootbook/node'
import { kbsOf } from './fields.js'
import { CONFIG_VERSION, hasComments, type Settings } from './json-file.js'

/** For the user's config, which may come to hold a token. */
export const PRIVATE_FILE = 0o600

export function checkRewritable(file: string): void {
  if (!hasComments(file)) return
  const advice = 'Make the change in that file yourself, or take the comments out and try again.'
  throw new MootError('REFUSED', `${file} has comments, which rewriting it would lose. ${advice}`)
}

/** Replaces a config whole or not at all, keeping its permissions. `mode` is for a new file. */
export function saveConfig(file: string, settings: Settings, mode?: number): void {
  // A config that could not be read back is never saved.
  kbsOf(file, settings.kbs)
  checkRewritable(file)
  const text = `${JSON.stringify({ version: CONFIG_VERSION, ...settings }, null, 2)}\n`
  try {
    // The user's config is often a link into a dotfiles repository, and must stay one.
    replaceFile(existsSync(file) ? realpathSync(file) : file, text, mode)
  } catch (cause) {
    throw new MootError('STORAGE', `Could not write ${file}: ${messageOf(cause)}`, { cause })
  }
}

import { join, resolve } from 'node:path'
import type { Warning } from '@mootbook/core'
import { type Log, openLog, realRoot } from '@mootbook/log'
import { userDir } from '@mootbook/node'
import type { JsonlOptions } from '@mootbook/store-jsonl'
import { SignedLog } from './extension.js'
import { Keyring } from './keyring.js'

export interface ClaimsOptions extends Omit<JsonlOptions, 'layout' | 'logDir'> {
  /** Where the segments go, relative to `root`. `.moot/claims` by default. */
  logDir?: string
  /** Holds private keys and pinned policies; keep it outside the repository. `mootbook` in the user's config folder by default. */
  trustDir?: string
}

/** The log of a signed KB, whose index admits only genuine events. */
export function openSignedLog(options: ClaimsOptions): { log: Log; extension: SignedLog; keyring: Keyring } {
  const { logDir = '.moot/claims', trustDir = join(userDir('XDG_CONFIG_HOME'), 'mootbook') } = options
  const root = realRoot(options.root)
  const warn = (warning: Warning): void => options.onWarning?.(warning)
  const keyring = new Keyring(resolve(trustDir), `${root}\n${logDir}`, warn)
  const extension = new SignedLog(keyring, warn)
  return { log: openLog({ ...options, root, logDir, layout: 'own' }, extension), extension, keyring }
}

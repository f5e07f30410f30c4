import type { ConnectionOptions } from '@mootbook/store-siyuan'
import { flagOf, secondsOf, textOf } from './fields.js'
import type { Settings } from './json-file.js'
import type { UserConfig } from './user.js'

export const SIYUAN_FIELDS: readonly string[] = ['url', 'token', 'timeoutSeconds', 'allowUntestedKernel']

export type SiyuanConnection = ConnectionOptions & { allowUntestedKernel?: boolean }

function read(file: string, section: string, settings: Settings): SiyuanConnection {
  return {
    url: textOf(file, `${section}.url`, settings.url),
    token: textOf(file, `${section}.token`, settings.token),
    timeoutSeconds: secondsOf(file, `${section}.timeoutSeconds`, settings.timeoutSeconds),
    allowUntestedKernel: flagOf(file, `${section}.allowUntestedKernel`, settings.allowUntestedKernel),
  }
}

/** A KB's own settings come first, then the environment, then the user's `siyuan` section. */
export function siyuanConnection(
  user: UserConfig,
  kb?: { name: string; settings: Settings },
): SiyuanConnection {
  const shared = read(user.file, 'siyuan', user.siyuan)
  const own = kb ? read(user.file, `kbs.${kb.name}`, kb.settings) : {}
  const url = process.env.MOOT_SIYUAN_URL?.trim() || shared.url
  const token = process.env.MOOT_SIYUAN_TOKEN?.trim() || shared.token
  return {
    url: own.url ?? url,
    // One server's token is never sent to another.
    token: own.token ?? (own.url === undefined || own.url === url ? token : undefined),
    timeoutSeconds: own.timeoutSeconds ?? shared.timeoutSeconds,
    allowUntestedKernel: own.allowUntestedKernel ?? shared.allowUntestedKernel,
  }
}

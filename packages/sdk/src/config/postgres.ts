import type { ConnectionOptions } from '@mootbook/store-postgres'
import { secondsOf, textOf } from './fields.js'
import { badConfig, type Settings } from './json-file.js'
import type { UserConfig } from './user.js'

export const POSTGRES_FIELDS: readonly string[] = ['url', 'timeoutSeconds', 'poolSize']

function read(file: string, section: string, settings: Settings): Partial<ConnectionOptions> {
  const poolSize = settings.poolSize ?? undefined
  if (poolSize !== undefined && !(typeof poolSize === 'number' && Number.isInteger(poolSize)))
    throw badConfig(file, `"${section}.poolSize" must be a whole number, without quotes.`)
  return {
    url: textOf(file, `${section}.url`, settings.url),
    timeoutSeconds: secondsOf(file, `${section}.timeoutSeconds`, settings.timeoutSeconds),
    poolSize,
  }
}

/** A KB's own settings come first, then the environment, then the user's `postgres` section. */
export function postgresConnection(
  user: UserConfig,
  kb: { name: string; settings: Settings },
): ConnectionOptions {
  const shared = read(user.file, 'postgres', user.postgres)
  const own = read(user.file, `kbs.${kb.name}`, kb.settings)
  const url = own.url ?? (process.env.MOOT_POSTGRES_URL?.trim() || shared.url)
  if (url === undefined)
    throw badConfig(
      user.file,
      `the KB "${kb.name}" is kept in PostgreSQL, and no server is named. Put "postgres": { "url": "postgres://…" } here, or set MOOT_POSTGRES_URL.`,
    )
  return {
    url,
    timeoutSeconds: own.timeoutSeconds ?? shared.timeoutSeconds,
    poolSize: own.poolSize ?? shared.poolSize,
  }
}

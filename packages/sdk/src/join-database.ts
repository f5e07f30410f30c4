import { MootError } from '@mootbook/core'
import { postgresConnection } from './config/postgres.js'
import { projectSetting } from './config/project-setting.js'
import { settingsIn, type UserConfig } from './config/user.js'

/**
 * Settles which KB of the user's database a project is to use, and checks that it can be reached. It creates
 * the tables unless it is a dry run, and changes no config.
 */
export async function joinDatabase(
  { root, kb }: { root: string; kb: string },
  user: UserConfig,
  { sharedName, dryRun }: { sharedName?: string; dryRun?: boolean },
): Promise<{ name: string; reached: string }> {
  const connection = postgresConnection(user, {
    name: kb,
    settings: settingsIn(root, user).get(kb)?.settings ?? {},
  })
  const name =
    sharedName?.trim() ??
    projectSetting(root, kb, user, 'sharedName') ??
    (await (await import('./config/shared-name.js')).defaultSharedName(root, kb))
  const { createPostgresStore, createTables } = await import('@mootbook/store-postgres')
  const store = createPostgresStore({ ...connection, name })
  try {
    if (!dryRun) await createTables(connection)
    const { state, message = '' } = await store.probe()
    if (state !== 'ready') throw new MootError(state === 'problem' ? 'BAD_CONFIG' : 'UNREACHABLE', message)
    return { name, reached: message }
  } finally {
    await store.close()
  }
}

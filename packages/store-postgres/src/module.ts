// How the sdk opens this store from a config, and how `moot init` joins a database.
// A repository can choose this store. The user's config says which server that means.
import {
  type MemoryStore,
  MootError,
  type StoreContext,
  type StoreModule,
  type StoreSetupContext,
  type StoreSetupResult,
} from '@mootbook/core'
import * as v from 'valibot'
import type { ConnectionOptions } from './database/address.js'
import { isSharedName } from './kb.js'
import { defaultSharedName, nameByOrigin } from './setup-name.js'
import { createPostgresStore, createTables } from './store.js'

type Settings = { sharedName?: string; url?: string; timeoutSeconds?: number; poolSize?: number }

export const settingsSchema: StoreModule['settingsSchema'] = {
  sharedName: {
    schema: v.pipe(
      v.string(),
      v.trim(),
      v.check((name) => isSharedName(name)),
    ),
    expected: '1 to 100 characters: a lowercase letter or digit, and then those or any of "._/:+~-"',
  },
  url: { schema: v.pipe(v.string(), v.trim(), v.nonEmpty()), expected: 'a string that is not blank' },
  timeoutSeconds: {
    schema: v.pipe(v.number(), v.minValue(0)),
    expected: 'a number of seconds, without quotes',
  },
  poolSize: { schema: v.pipe(v.number(), v.integer()), expected: 'a whole number, without quotes' },
}

/** A KB's own settings come first, then the environment, then the user's `postgres` section. */
function connectionFor(context: StoreContext<Settings>): ConnectionOptions {
  const { kb, settings: own, sharedSettings: shared = {}, configFile } = context
  const url = own.url ?? (process.env.MOOT_POSTGRES_URL?.trim() || shared.url)
  if (url === undefined)
    throw new MootError(
      'BAD_CONFIG',
      `${configFile}: the KB "${kb}" is kept in PostgreSQL, and no server is named. Put "postgres": { "url": "postgres://…" } here, or set MOOT_POSTGRES_URL.`,
    )
  return {
    url,
    timeoutSeconds: own.timeoutSeconds ?? shared.timeoutSeconds,
    poolSize: own.poolSize ?? shared.poolSize,
  }
}

export async function openStore(context: StoreContext<Settings>): Promise<MemoryStore> {
  const { root, kb, owner, settings, configFile, author, agent, trustedAgents, onWarning } = context
  const connection = connectionFor(context)
  const name = settings.sharedName ?? (owner === 'user' ? kb.toLowerCase() : await nameByOrigin(root, kb))
  if (name !== undefined)
    return createPostgresStore({ ...connection, name, author, agent, trustedAgents, onWarning })
  const command = `moot init --store postgres${kb === 'project' ? '' : ` --kb ${kb}`}`
  throw new MootError(
    'BAD_CONFIG',
    `${configFile}: the KB "${kb}" is kept in PostgreSQL, and has no name there, since this project has no git remote "origin". Run "${command}", with --shared-name to join one that exists.`,
  )
}

export function checkScratch({ url, sharedName }: Settings): void {
  if (url !== undefined && sharedName === undefined) return
  throw new MootError(
    'INVALID_INPUT',
    'Name a scratch database with --set url=postgres://…, and no sharedName. Each test leaves a KB of its own there, so your configured server is never used.',
  )
}

/** Creates the tables, and settles the KB's name. Once saved, that name outlasts a change of the git remote. */
export async function setUp(context: StoreSetupContext<Settings>): Promise<StoreSetupResult> {
  const { root, kb, given, settings, sharedSettings, configFile, dryRun } = context
  const connection = connectionFor(context)
  const earlier = settings.sharedName
  const name = given.sharedName?.trim() ?? earlier ?? (await defaultSharedName(root, kb))
  const notes = [`Reached ${await joinDatabase(connection, name, dryRun)}.`]
  if (name === earlier) return { settings: { sharedName: name }, notes }

  if (earlier) notes.push(`What was written under the name "${earlier}" stays there.`)
  if (settings.url === undefined && sharedSettings?.url === undefined)
    notes.push(
      `Some hosts do not pass MOOT_POSTGRES_URL on to moot. For those, put "postgres": { "url": … } in ${configFile}.`,
    )
  if (!earlier)
    notes.push(
      `Writes to PostgreSQL ask first. To allow them, put "writes": "allow" beside "sharedName" in ${configFile}.`,
    )
  return { settings: { sharedName: name }, notes }
}

/** Resolves to a description of the server, and throws if the KB cannot be used there. */
async function joinDatabase(connection: ConnectionOptions, name: string, dryRun: boolean): Promise<string> {
  const store = createPostgresStore({ ...connection, name })
  try {
    if (!dryRun) await createTables(connection)
    const { state, message = '' } = await store.probe()
    if (state !== 'ready') throw new MootError(state === 'problem' ? 'BAD_CONFIG' : 'UNREACHABLE', message)
    return message
  } finally {
    await store.close()
  }
}

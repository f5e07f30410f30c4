import type { MemoryStore, StoreContext } from '@mootbook/core'
import { choiceOf, OWN_KB, textOf, warnOfIgnored } from './config/fields.js'
import { badConfig } from './config/json-file.js'
import { FILE_STORES, type Kb } from './config/kb.js'
import { pathOf } from './config/paths.js'
import { POSTGRES_FIELDS, postgresConnection } from './config/postgres.js'
import { SIYUAN_FIELDS, siyuanConnection } from './config/siyuan.js'
import { settingsIn, type UserConfig } from './config/user.js'
import { realFolder } from './root.js'
import { moduleFor } from './third-party/allowed.js'
import { openThirdParty } from './third-party/open.js'

export function folderOf({ name, file, settings }: Kb): string {
  const path = pathOf(file, `kbs.${name}.path`, settings.path)
  if (path === undefined)
    throw badConfig(file, `"kbs.${name}" needs a "path": the folder that holds this KB.`)
  const folder = realFolder(path)
  if (!folder) throw badConfig(file, `"kbs.${name}.path" names no folder. Create ${path} first.`)
  return folder
}

/** The project's settings are filtered already, so a stray one is the user's. */
function warnOfStrays(
  kb: Kb,
  user: UserConfig,
  own: readonly string[],
  { root, onWarning }: StoreContext,
): void {
  const known = kb.owner === 'user' && FILE_STORES.includes(kb.store) ? [...own, 'path'] : own
  const stray = Object.keys(settingsIn(root, user).get(kb.name)?.settings ?? {}).filter(
    (field) => !known.includes(field),
  )
  const advice = `This ${kb.store} KB takes: ${['writes', ...known].join(', ')}.`
  warnOfIgnored(
    user.file,
    stray.map((field) => `kbs.${kb.name}.${field}`),
    advice,
    onWarning,
  )
}

async function openClaims(kb: Kb, user: UserConfig, context: StoreContext): Promise<MemoryStore> {
  const { createClaimsStore } = await import('@mootbook/store-claims')
  warnOfStrays(kb, user, [], context)
  if (kb.owner === 'user') return createClaimsStore({ ...context, root: folderOf(kb) })
  return createClaimsStore(
    kb.name === OWN_KB ? context : { ...context, logDir: `.moot/kbs/${kb.name}/claims` },
  )
}

async function openJsonl(kb: Kb, user: UserConfig, context: StoreContext): Promise<MemoryStore> {
  const { createJsonlStore, LAYOUTS } = await import('@mootbook/store-jsonl')
  warnOfStrays(kb, user, ['layout'], context)
  const file = user.kbs.get(kb.name)?.settings.layout === undefined ? kb.file : user.file
  const layout = choiceOf(file, `kbs.${kb.name}.layout`, kb.settings.layout, LAYOUTS)
  if (kb.owner === 'user') return createJsonlStore({ ...context, layout, root: folderOf(kb) })
  if (kb.name === OWN_KB) return createJsonlStore({ ...context, layout })
  if (layout === 'gnosis') throw badConfig(file, `only the KB "${OWN_KB}" can use the Gnosis layout.`)
  return createJsonlStore({ ...context, logDir: `.moot/kbs/${kb.name}` })
}

/** A repository can pick this store, but only the user's config says which notebook that means. */
async function openSiyuan(kb: Kb, user: UserConfig, context: StoreContext): Promise<MemoryStore> {
  warnOfStrays(kb, user, ['notebook', ...SIYUAN_FIELDS], context)
  const notebook = textOf(user.file, `kbs.${kb.name}.notebook`, kb.settings.notebook)
  if (notebook === undefined) {
    const command = `moot init --store siyuan${kb.name === OWN_KB ? '' : ` --kb ${kb.name}`}`
    const advice = kb.owner === 'user' ? 'Give its "notebook".' : `Run "${command}" to pick one of yours.`
    throw badConfig(user.file, `the KB "${kb.name}" is kept in SiYuan, and has no notebook here. ${advice}`)
  }
  const { author, agent, trustedAgents, onWarning } = context
  const options = { ...siyuanConnection(user, kb), notebook, author, agent, trustedAgents, onWarning }
  return (await import('@mootbook/store-siyuan')).createSiyuanStore(options)
}

/** A repository can pick this store. The user's config says which server that means, and it or the clone's origin which KB. */
async function openPostgres(kb: Kb, user: UserConfig, context: StoreContext): Promise<MemoryStore> {
  warnOfStrays(kb, user, ['sharedName', ...POSTGRES_FIELDS], context)
  const { root, author, agent, trustedAgents, onWarning } = context
  const connection = postgresConnection(user, kb)
  const byDefault = async (): Promise<string | undefined> =>
    kb.owner === 'user'
      ? kb.name.toLowerCase()
      : (await import('./config/shared-name.js')).nameByOrigin(root, kb.name)
  const [name, { createPostgresStore }] = await Promise.all([
    textOf(user.file, `kbs.${kb.name}.sharedName`, kb.settings.sharedName) ?? byDefault(),
    import('@mootbook/store-postgres'),
  ])
  if (name === undefined) {
    const command = `moot init --store postgres${kb.name === OWN_KB ? '' : ` --kb ${kb.name}`}`
    throw badConfig(
      user.file,
      `the KB "${kb.name}" is kept in PostgreSQL, and has no name there, since this project has no git remote "origin". Run "${command}", with --shared-name to join one that exists.`,
    )
  }
  return createPostgresStore({ ...connection, name, author, agent, trustedAgents, onWarning })
}

const OPENERS: Readonly<Record<string, typeof openJsonl>> = {
  claims: openClaims,
  siyuan: openSiyuan,
  postgres: openPostgres,
}

/** Loads only the store that the KB uses. */
export async function openStore(kb: Kb, user: UserConfig, given: StoreContext): Promise<MemoryStore> {
  const context = { ...given, trustedAgents: user.trustedAgents }
  const file = moduleFor(kb.store, user, context.root)
  if (file !== undefined) return openThirdParty(file, kb, user, context)
  return (OPENERS[kb.store] ?? openJsonl)(kb, user, context)
}

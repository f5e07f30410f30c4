import { pathToFileURL } from 'node:url'
import { type MemoryStore, MootError, messageOf, type StoreContext, type StoreModule } from '@mootbook/core'
import { choiceOf, OWN_KB, textOf, warnOfIgnored } from './config/fields.js'
import { badConfig } from './config/json-file.js'
import { BUILT_IN_STORES, FILE_STORES, type Kb } from './config/kb.js'
import { SIYUAN_FIELDS, siyuanConnection } from './config/siyuan.js'
import { pathOf, settingsIn, type UserConfig } from './config/user.js'
import { realFolder } from './root.js'

function folderOf({ name, file, settings }: Kb): string {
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
  const { author, agent, onWarning } = context
  const options = { ...siyuanConnection(user, kb), notebook, author, agent, onWarning }
  return (await import('@mootbook/store-siyuan')).createSiyuanStore(options)
}

const OPENERS: Readonly<Record<string, typeof openJsonl>> = { claims: openClaims, siyuan: openSiyuan }

/** The module that the user has allowed for a store, or nothing for one that is built in. */
export function moduleFor(store: string, user: UserConfig): string | undefined {
  const path = user.stores.get(store.toLowerCase())
  if (BUILT_IN_STORES.includes(store)) return undefined
  if (path !== undefined) return path
  const known = [...BUILT_IN_STORES, ...user.stores.keys()].join(', ')
  const advice = `The stores here are: ${known}. To allow another, give its module under "stores" in ${user.file}.`
  throw new MootError(
    'UNSUPPORTED',
    `The store ${JSON.stringify(store.slice(0, 80))} is neither built in nor allowed. ${advice}`,
  )
}

/** Loads only the store that the KB uses. */
export async function openStore(kb: Kb, user: UserConfig, context: StoreContext): Promise<MemoryStore> {
  const path = moduleFor(kb.store, user)
  if (path === undefined) return (OPENERS[kb.store] ?? openJsonl)(kb, user, context)
  let loaded: Partial<StoreModule>
  try {
    loaded = await import(pathToFileURL(path).href)
  } catch (error) {
    throw badConfig(user.file, `the store "${kb.store}" could not be loaded: ${messageOf(error)}`)
  }
  if (typeof loaded.openStore !== 'function')
    throw badConfig(user.file, `${path} does not export an openStore function.`)
  const store = await loaded.openStore(context)
  if (typeof store?.search !== 'function')
    throw badConfig(user.file, `the openStore of ${path} did not return a store. Build one with defineStore.`)
  return store
}

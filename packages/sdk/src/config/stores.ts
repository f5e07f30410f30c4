// The one opener for built-in and third-party stores: it loads the module, checks the settings against
// the module's schema, and calls it. Only the store that a KB uses is loaded.
import type {
  MemoryStore,
  StoreContext,
  StoreModule,
  StoreSetupContext,
  StoreSetupResult,
} from '@mootbook/core'
import { invalid, isObject } from '@mootbook/core/driver'
import { BUILT_IN, FILE_STORES, HISTORY_KB, isReadOnly, type KbPlace, type StorePlace } from './built-in.js'
import { copyDirFor } from './copies.js'
import { badConfig, type Settings } from './json-file.js'
import { type Kb, kbFolder, settingsIn } from './kbs.js'
import { isUrl, readUserConfig, resolvePath, type UserConfig, unknownFields, warnOfIgnored } from './read.js'

/** The part of a store's context that is the same for all of a project's KBs. */
export type ProjectContext = Omit<StoreContext, 'kb' | 'settings'>

/** For the stores that `FILE_STORES` and `DEFAULT_STORE` name, which need no config to be found. */
export async function loadBuiltIn(store: string): Promise<StoreModule> {
  const builtIn = BUILT_IN.get(store)
  if (!builtIn) throw new Error(`No built-in store is named "${store}".`)
  return builtIn.load()
}

/** What the sdk needs from a store in the repository. Resolves to undefined, and loads nothing, for any other store. */
export async function loadFiles(store: string): Promise<StoreModule['files']> {
  return (await BUILT_IN.get(store)?.loadFiles?.())?.files
}

export async function loadStore(store: string, user: UserConfig, root: string): Promise<StoreModule> {
  if (BUILT_IN.has(store)) return loadBuiltIn(store)
  return (await import('./third-party.js')).loadThirdParty(store, user, root)
}

export async function openStore(kb: Kb, user: UserConfig, context: ProjectContext): Promise<MemoryStore> {
  const module = await loadStore(kb.store, user, context.root)
  const store = await module.openStore(await contextFor(module, kb, user, context))
  if (typeof store?.search === 'function') return store
  throw badConfig(
    user.file,
    `the openStore of "${kb.store}" did not return a store. Build one with defineStore.`,
  )
}

/** What a module is given for one KB. */
export async function contextFor(
  module: StoreModule,
  kb: Kb,
  user: UserConfig,
  context: ProjectContext,
): Promise<StoreContext> {
  const { name, store, owner } = kb
  const isUsersFolder = owner === 'user' && FILE_STORES.includes(store)
  const fromUser = settingsIn(context.root, user).get(name)?.settings ?? {}
  const isFromProject =
    kb.isInRepository && !Object.keys(module.settingsSchema ?? {}).some((key) => key in fromUser)
  const configFile = isFromProject ? kb.file : user.file

  // The project's settings were filtered when its config was read, so an unknown one is the user's.
  if (module.settingsSchema) {
    const known = [...Object.keys(module.settingsSchema), ...(isUsersFolder ? ['path'] : [])]
    const ignored = unknownFields(fromUser, known).map((field) => `kbs.${name}.${field}`)
    const advice = `This ${store} KB takes: ${['writes', ...known].join(', ')}.`
    warnOfIgnored(user.file, ignored, advice, context.onWarning)
  }
  const settings = await checkSettings(module, configFile, `kbs.${name}`, kb.settings)
  // Left as it is, a relative path would be taken from the working directory, which is the repository.
  if (typeof settings.path === 'string' && !isUrl(settings.path))
    settings.path = resolvePath(user.file, `kbs.${name}.path`, settings.path)

  const sharedFields = BUILT_IN.get(store)?.sharedFields
  const section = sharedFields && isObject(user.raw[store]) ? user.raw[store] : {}
  const shared = Object.fromEntries(sharedFields?.map((field) => [field, section[field]]) ?? [])
  return {
    ...context,
    root: isUsersFolder ? kbFolder(kb) : context.root,
    kb: name,
    owner,
    configFile,
    copyDir: copyDirFor(user, kb),
    settings,
    sharedSettings: await checkSettings(module, user.file, store, shared),
    trustedAgents: user.trustedAgents,
  }
}

/** Returns the settings that the module's schema knows, as it parses them. A module with no schema gets them all. */
export async function checkSettings(
  { settingsSchema }: StoreModule,
  file: string,
  section: string,
  settings: Settings,
): Promise<Settings> {
  if (!settingsSchema) return { ...settings }
  const checked: Settings = {}
  for (const [field, { schema, expected }] of Object.entries(settingsSchema)) {
    if (settings[field] === undefined || settings[field] === null) continue
    const { value, issues } = await schema['~standard'].validate(settings[field])
    if (issues) throw badConfig(file, `"${section}.${field}" must be ${expected}.`)
    checked[field] = value
  }
  return checked
}

/** Runs a store's set-up for one of a project's KBs. It changes no config. */
export async function setUpStore(
  { name, store }: Pick<Kb, 'name' | 'store'>,
  user: UserConfig,
  request: { root: string; given: StorePlace; dryRun?: boolean } & Pick<StoreSetupContext, 'choose'>,
): Promise<StoreSetupResult> {
  const { root, given, dryRun = false, choose } = request
  const module = FILE_STORES.includes(store) ? undefined : await loadStore(store, user, root)
  if (!module?.setUp) return { settings: {} }
  const settings = settingsIn(root, user).get(name)?.settings ?? {}
  const kb = standaloneKb(name, store, settings, 'project', user)
  const context = await contextFor(module, kb, user, { root, onWarning() {} })
  // A module in plain JavaScript that only creates its tables may return nothing.
  return {
    settings: {},
    ...((await module.setUp({ ...context, given: { ...given }, dryRun, choose })) as object),
  }
}

/** Refuses a place that lacks a setting for which its store has no default. */
export function checkRequired(place: KbPlace): void {
  const option = BUILT_IN.get(place.store)?.option
  if (option?.required && !place[option.field]?.trim()) throw invalid(option.required)
}

export function checkWritableStore(store: string): void {
  if (isReadOnly(store))
    throw invalid(
      `The store "${store}" is read-only, and cannot hold entries. Add it beside the others: moot kb add ${HISTORY_KB} --store ${store}`,
    )
}

/** Completes the place that a KB is to move to. A project's KB gets the defaults that `moot init` would give it. */
export async function settlePlace(
  kb: Kb,
  user: UserConfig,
  place: KbPlace,
  { root, dryRun }: { root: string; dryRun?: boolean },
): Promise<KbPlace> {
  for (const { store } of [kb, place]) checkWritableStore(store)
  checkRequired(place)
  const { store, path: _, ...given } = place
  if (kb.owner === 'user' || BUILT_IN.get(store)?.option?.required) return place
  const { settings } = await setUpStore({ name: kb.name, store }, user, { root, given, dryRun })
  return { ...place, ...settings }
}

/** A KB that no config defines yet. It is opened directly, so its write mode is never consulted. */
function standaloneKb(
  name: string,
  store: string,
  settings: Settings,
  owner: Kb['owner'],
  { file }: UserConfig,
): Kb {
  return { name, store, settings, owner, isInRepository: false, file, writes: 'deny', writesFile: file }
}

/**
 * For `moot conformance`: the file of the module that `given` names, which may be a path or a package in `dir`.
 * Resolves to undefined for a built-in store that can make throwaway KBs with these settings.
 */
export async function findStoreToTest(
  given: string,
  dir: string,
  settings: Settings,
): Promise<string | undefined> {
  if (!BUILT_IN.has(given))
    return (await import('./third-party.js')).findNamedModule(given, dir, readUserConfig())
  checkWritableStore(given)
  const { checkScratch } = await loadBuiltIn(given)
  checkScratch?.(settings)
  return undefined
}

/** For `moot conformance`: opens a built-in store as if `moot kb add` had made the context's KB with its settings. */
export function openBuiltIn(store: string, context: StoreContext): Promise<MemoryStore> {
  const { kb: name, settings, onWarning } = context
  const user = { ...readUserConfig(onWarning), kbs: new Map([[name, { settings }]]) }
  const owner = FILE_STORES.includes(store) ? 'project' : 'user'
  return openStore(standaloneKb(name, store, settings, owner, user), user, context)
}

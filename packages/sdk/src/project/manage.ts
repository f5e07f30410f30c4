// Lists, adds and removes KBs, and picks a KB's store. These change the configs, and never an entry.
import { mkdirSync } from 'node:fs'
import { resolve } from 'node:path'
import { MootError, messageOf, WRITE_MODES, type WriteMode } from '@mootbook/core'
import { invalid } from '@mootbook/core/driver'
import { CONFIG_FILE, expandHome } from '@mootbook/node'
import {
  BUILT_IN,
  DEFAULT_STORE,
  FILE_STORES,
  isReadOnly,
  type ServerPlace,
  STORE_OPTIONS,
  type StorePlace,
  takesSetting,
} from '../config/built-in.js'
import { checkRewritable, getSection, saveConfig, saveKb } from '../config/edit.js'
import { type Configs, findKb, type Kb, readConfigs, startingScope } from '../config/kbs.js'
import { isKbName, KB_NAME_RULE, OWN_KB, readProjectConfig, readUserConfig } from '../config/read.js'
import { requireCheckedOut } from '../config/root.js'
import { checkRequired, checkSettings, checkWritableStore, loadStore } from '../config/stores.js'
import { findStoreModule } from '../config/third-party.js'
import { emitWarning, openProject, type ProjectOptions } from './open.js'

export type KbOptions = Pick<ProjectOptions, 'onWarning'>

export interface KbInfo extends Pick<Kb, 'name' | 'store' | 'writes' | 'owner' | 'file'> {
  /** Whether it starts on. */
  default: boolean
  /** Set if its store takes no entries. `writes` then governs contests and the like, which the project's KB keeps. */
  readOnly?: true
}

export interface AddKbOptions extends KbOptions, ServerPlace {
  name: string
  /** By default, the store whose setting is given (such as `notebook`), or else `jsonl`. */
  store?: string
  /** A folder of the user's own that is to hold it. It is made if need be. */
  path?: string
  writes?: WriteMode
  /** Adds it to the user's `defaultKBs`. */
  default?: boolean
}

export interface InitOptions extends Pick<ProjectOptions, 'kb' | 'onWarning'> {
  /** The KB's present store by default, else `jsonl`. */
  store?: string
}

export interface InitResult {
  /** The path of the config. */
  file: string
  kb: string
  store: string
  /** False when the config already said so. */
  changed: boolean
}

/** Every KB that the project can use. It reads the configs and opens no store. */
export async function listKbs(dir: string = process.cwd(), options: KbOptions = {}): Promise<KbInfo[]> {
  const { onWarning = emitWarning } = options
  const configs = readConfigs(dir, onWarning)
  const { scope } = startingScope(configs, undefined, onWarning)
  return configs.kbs.map((kb) => toInfo(kb, scope))
}

function toInfo({ name, store, writes, owner, file }: Kb, scope: readonly string[]): KbInfo {
  return {
    name,
    store,
    writes,
    default: scope.includes(name),
    owner,
    file,
    ...(isReadOnly(store) && { readOnly: true }),
  }
}

function describeKb(configs: Configs, name: string): KbInfo {
  return toInfo(findKb(configs.kbs, name), startingScope(configs, undefined, () => {}).scope)
}

function checkNewName(name: string): void {
  // Git on Windows refuses to check out a folder of such a name, and with it the whole repository.
  if (/^(con|prn|aux|nul|com\d|lpt\d)$/i.test(name))
    throw invalid(`"${name}" cannot name a KB, since Windows allows no folder of that name.`)
  if (!isKbName(name)) throw invalid(`${JSON.stringify(name)} cannot name a KB. ${KB_NAME_RULE}`)
}

/** A KB that lies in the repository goes in the project's config, and any other in the user's. */
export async function addKb(dir: string, options: AddKbOptions): Promise<KbInfo> {
  const { name, path, writes, onWarning = emitWarning } = options
  const { root, user, project, kbs } = readConfigs(dir, onWarning)
  checkNewName(name)
  const taken = kbs.find((kb) => kb.name.toLowerCase() === name.toLowerCase())
  if (taken)
    throw new MootError('REFUSED', `There is a KB named "${taken.name}" already. Choose another name.`)
  if (writes !== undefined && !WRITE_MODES.includes(writes))
    throw invalid(`writes must be one of: ${WRITE_MODES.join(', ')}.`)
  const { place: onServer, store = DEFAULT_STORE } = pickServerPlace(options)
  findStoreModule(store, user, root)
  // Checked before the project's config is saved, so that a refusal changes nothing.
  if (options.default) checkRewritable(user.file)

  checkRequired({ ...onServer, store })
  if (Object.keys(onServer).length > 0)
    await checkSettings(await loadStore(store, user, root), user.file, `kbs.${name}`, { ...onServer })
  const place = path === undefined ? onServer : { path: makeKbFolder(dir, store, path) }

  const isUsers = path !== undefined || !(FILE_STORES.includes(store) || isReadOnly(store))
  if (!isUsers) requireCheckedOut(root, [CONFIG_FILE])
  saveKb(isUsers ? user : project, name, (section) => ({
    ...section,
    store,
    ...place,
    ...(writes && { writes }),
  }))
  if (options.default) {
    // The KB also gets a section, which tells a KB that other projects lack from a misspelt name.
    const latest = readUserConfig()
    const withSection = { [name]: {}, ...getSection(latest.raw, 'kbs') }
    saveConfig(latest, { kbs: withSection, defaultKBs: [...new Set([...latest.defaultKBs, name])] })
  }
  return describeKb(readConfigs(dir), name)
}

/** Picks the options that name a place on a server, and the store that is named or that they imply. */
export function pickServerPlace(options: ServerPlace & { store?: string }): {
  place: ServerPlace
  store?: string
} {
  const given = STORE_OPTIONS.filter(
    ({ field, isOnServer }) => isOnServer && (options as StorePlace)[field] !== undefined,
  )
  const store = options.store ?? given[0]?.store
  const stray = given.find((option) => option.store !== store)
  if (stray)
    throw invalid(`Only a ${stray.store} KB has a ${stray.field.replace(/[A-Z]/g, ' $&').toLowerCase()}.`)
  return {
    place: Object.fromEntries(given.map(({ field }) => [field, (options as StorePlace)[field]])),
    store,
  }
}

function makeKbFolder(dir: string, store: string, path: string): string {
  if (!takesSetting(store, 'path') || path.trim() === '')
    throw invalid('path is the folder of a KB that is kept in files.')
  const folder = resolve(dir, expandHome(path))
  try {
    mkdirSync(folder, { recursive: true })
  } catch (cause) {
    throw new MootError('STORAGE', `Could not make the folder ${folder}: ${messageOf(cause)}`, { cause })
  }
  return folder
}

/** Takes a KB out of the config that defines it. Its entries stay where they are, so adding it again brings them back. */
export async function removeKb(dir: string, options: KbOptions & { name: string }): Promise<KbInfo> {
  const { name, onWarning = emitWarning } = options
  const configs = readConfigs(dir, onWarning)
  const kb = describeKb(configs, name)
  if (name === OWN_KB)
    throw new MootError('REFUSED', `"${OWN_KB}" is the repository's own KB, and cannot be removed.`)
  const config = configs[kb.owner]
  const { raw, defaultKBs } = config
  const { [name]: _, ...kbs } = getSection(raw, 'kbs')
  const defaults = defaultKBs?.includes(name) && { defaultKBs: defaultKBs.filter((each) => each !== name) }
  saveConfig(config, { kbs, ...defaults })
  return kb
}

/** Records a KB's store in `.moot/config.json`. It keeps all other settings, and never hides existing entries. */
export async function initProject(
  dir: string = process.cwd(),
  options: InitOptions = {},
): Promise<InitResult> {
  const { root, ...result } = await planStore(dir, options)
  if (result.changed) {
    requireCheckedOut(root, [CONFIG_FILE])
    saveKb(readProjectConfig(root), result.kb, (section) => ({ ...section, store: result.store }))
  }
  return result
}

/** What `initProject` would do. It throws if that must not be done. */
export async function planStore(dir: string, options: InitOptions): Promise<InitResult & { root: string }> {
  const { kb = OWN_KB, onWarning = emitWarning } = options
  checkNewName(kb)
  const { root, user, project } = readConfigs(dir, onWarning)
  const { file } = project
  const written = project.kbs.get(kb)?.store
  const store = options.store ?? written ?? DEFAULT_STORE
  findStoreModule(store, user, root)
  checkWritableStore(store)
  if (user.kbs.get(kb)?.store !== undefined)
    throw invalid(`The KB "${kb}" is defined in ${user.file}. Choose another name.`)

  const present = written ?? (kb === OWN_KB ? DEFAULT_STORE : store)
  const canOpen = BUILT_IN.has(present) || user.stores.has(present)
  const contents = store !== present && (canOpen ? await describeContents(root, kb, onWarning) : 'entries')
  if (contents)
    throw new MootError(
      'REFUSED',
      `The KB "${kb}" ${canOpen ? 'has' : 'may have'} ${contents} in the store "${present}", which a switch would hide. Move it with "moot migrate --to ${store}", give the new store a KB of its own, or edit ${file}.`,
    )
  return { root, file, kb, store, changed: store !== written }
}

/** Says what a change of store would hide: "entries" or "a policy". Resolves to undefined for an empty KB. */
export async function describeContents(
  root: string,
  kb: string,
  onWarning: KbOptions['onWarning'],
): Promise<string | undefined> {
  const memory = await openProject(root, { kb, onWarning })
  try {
    if ((await memory.list({ all: true, limit: 1 })).entries.length > 0) return 'entries'
    return (await memory.ledger?.policy())?.policy ? 'a policy' : undefined
  } finally {
    await memory.close()
  }
}

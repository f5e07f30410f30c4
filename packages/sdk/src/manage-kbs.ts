import { mkdirSync } from 'node:fs'
import { resolve } from 'node:path'
import { MootError, messageOf, WRITE_MODES, type WriteMode } from '@mootbook/core'
import { invalid } from '@mootbook/core/driver'
import { CONFIG_FILE } from '@mootbook/log/files'
import { expandHome } from '@mootbook/node'
import { checkRewritable, PRIVATE_FILE, saveConfig } from './config/edit.js'
import { checkKbName, OWN_KB, sectionOf } from './config/fields.js'
import type { Settings } from './config/json-file.js'
import { DEFAULT_STORE, FILE_STORES, resolveKbs, startingScope } from './config/kb.js'
import { storeImpliedBy, takes } from './config/place.js'
import { type ProjectConfig, readProjectConfig } from './config/project.js'
import { readUserConfig, type UserConfig } from './config/user.js'
import { requireCheckedOut } from './not-checked-out.js'
import { emitWarning, type ProjectOptions } from './open-project.js'
import { findRoot } from './root.js'
import { moduleFor } from './third-party/allowed.js'

export type KbOptions = Pick<ProjectOptions, 'onWarning'>

export interface KbInfo {
  name: string
  store: string
  writes: WriteMode
  /** Whether it starts on. */
  default: boolean
  /** Whose config defines it. */
  owner: 'project' | 'user'
  /** That config's path. */
  file: string
}

export interface AddKbOptions extends KbOptions {
  name: string
  /** `siyuan` beside `notebook`, `postgres` beside `sharedName`, and otherwise `jsonl`. */
  store?: string
  /** A folder of the user's own that is to hold it. It is made if need be. */
  path?: string
  /** A SiYuan notebook's id or name. */
  notebook?: string
  /** Its name in the PostgreSQL database, which is `name` by default. */
  sharedName?: string
  writes?: WriteMode
  /** Adds it to the user's `defaultKBs`. */
  default?: boolean
}

interface Configs {
  root: string
  user: UserConfig
  project: ProjectConfig
}

function configsOf(dir: string, { onWarning = emitWarning }: KbOptions): Configs {
  const root = findRoot(dir)
  return { root, user: readUserConfig(onWarning), project: readProjectConfig(root, onWarning) }
}

function infoOf({ root, project, user }: Configs, { onWarning = emitWarning }: KbOptions): KbInfo[] {
  const kbs = resolveKbs(root, project, user)
  const { scope } = startingScope(undefined, kbs, project, user, onWarning)
  return kbs.map(({ name, store, writes, owner, file }) => ({
    name,
    store,
    writes,
    default: scope.includes(name),
    owner,
    file,
  }))
}

const QUIETLY: KbOptions = { onWarning: () => {} }

/** Every KB that the project can use. It reads the configs and opens no store. */
export async function listKbs(dir: string = process.cwd(), options: KbOptions = {}): Promise<KbInfo[]> {
  return infoOf(configsOf(dir, options), options)
}

function placeOf(dir: string, store: string, { path, notebook, sharedName }: AddKbOptions): Settings {
  if (sharedName !== undefined && !takes(store, 'sharedName'))
    throw invalid('Only a postgres KB has a shared name.')
  if (takes(store, 'notebook') !== Boolean(notebook?.trim()))
    throw invalid(
      takes(store, 'notebook')
        ? 'A siyuan KB needs a notebook, by its id or name.'
        : 'Only a siyuan KB has a notebook.',
    )
  if (path === undefined) return { notebook, sharedName }
  if (!takes(store, 'path') || path.trim() === '')
    throw invalid('path is the folder of a KB that is kept in files.')
  const folder = resolve(dir, expandHome(path))
  try {
    mkdirSync(folder, { recursive: true })
  } catch (cause) {
    throw new MootError('STORAGE', `Could not make the folder ${folder}: ${messageOf(cause)}`, { cause })
  }
  return { path: folder }
}

/** The section tells a KB that other projects lack from a misspelt name. */
function turnOnByDefault(name: string): void {
  const { file, raw, defaultKBs } = readUserConfig(() => {})
  const kbs = { [name]: {}, ...sectionOf(file, 'kbs', raw.kbs) }
  saveConfig(file, { ...raw, kbs, defaultKBs: [...new Set([...defaultKBs, name])] }, PRIVATE_FILE)
}

/** A KB that is files in the repository goes in the project's config, and any other in the user's. */
export async function addKb(dir: string, options: AddKbOptions): Promise<KbInfo> {
  const {
    name,
    writes,
    notebook,
    sharedName,
    store = storeImpliedBy({ notebook, sharedName }) ?? DEFAULT_STORE,
  } = options
  const configs = configsOf(dir, options)
  const { user, project } = configs
  const taken = infoOf(configs, QUIETLY).find(
    (kb) => kb.name.toLowerCase() === checkKbName(name).toLowerCase(),
  )
  if (taken)
    throw new MootError('REFUSED', `There is a KB named "${taken.name}" already. Choose another name.`)
  if (writes !== undefined && !WRITE_MODES.includes(writes))
    throw invalid(`writes must be one of: ${WRITE_MODES.join(', ')}.`)
  moduleFor(store, user, configs.root)
  // Before the project's config is saved, so that a refusal changes nothing.
  if (options.default) checkRewritable(user.file)

  const place = placeOf(dir, store, options)
  if (place.sharedName !== undefined)
    (await import('@mootbook/store-postgres')).checkSharedName(place.sharedName)
  const isUsers = options.path !== undefined || !FILE_STORES.includes(store)
  if (!isUsers) await requireCheckedOut(configs.root, [CONFIG_FILE])
  const { file, raw } = isUsers ? user : project
  const kbs = sectionOf(file, 'kbs', raw.kbs)
  const kb = {
    ...(Object.hasOwn(kbs, name) && sectionOf(file, name, kbs[name])),
    store,
    ...place,
    ...(writes && { writes }),
  }
  saveConfig(file, { ...raw, kbs: { ...kbs, [name]: kb } }, isUsers ? PRIVATE_FILE : undefined)
  if (options.default) turnOnByDefault(name)
  return named(name, infoOf(configsOf(dir, QUIETLY), QUIETLY))
}

function named(name: string, kbs: readonly KbInfo[]): KbInfo {
  const kb = kbs.find((each) => each.name === name)
  if (kb) return kb
  const known = kbs.map((each) => each.name).join(', ')
  throw new MootError(
    'NOT_FOUND',
    `There is no KB named ${JSON.stringify(name)}. The KBs here are: ${known}.`,
  )
}

/** Takes a KB out of the config that defines it. Its entries stay where they are, so adding it again brings them back. */
export async function removeKb(dir: string, options: KbOptions & { name: string }): Promise<KbInfo> {
  const { name } = options
  const configs = configsOf(dir, options)
  const kb = named(name, infoOf(configs, QUIETLY))
  if (name === OWN_KB)
    throw new MootError('REFUSED', `"${OWN_KB}" is the repository's own KB, and cannot be removed.`)
  const { file, raw, defaultKBs } = configs[kb.owner]
  const { [name]: _, ...kbs } = sectionOf(file, 'kbs', raw.kbs)
  const defaults = defaultKBs?.includes(name) && { defaultKBs: defaultKBs.filter((each) => each !== name) }
  saveConfig(file, { ...raw, kbs, ...defaults })
  return kb
}

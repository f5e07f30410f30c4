// Where a migration takes a KB from and to, and how the configs are switched.
import { resolve } from 'node:path'
import { MootError } from '@mootbook/core'
import { invalid, type Migrations, type Placement } from '@mootbook/core/driver'
import { expandHome } from '@mootbook/node'
import {
  DEFAULT_STORE,
  FILE_STORES,
  impliedStore,
  type KbPlace,
  PLACE_FIELDS,
  SERVER_FIELDS,
  takesSetting,
} from '../../config/built-in.js'
import { checkRewritable, saveKb, saveProjectSetting } from '../../config/edit.js'
import type { Settings } from '../../config/json-file.js'
import {
  type Configs,
  findKb,
  type Kb,
  kbFolder,
  locateKb,
  resolveKbs,
  settingsIn,
} from '../../config/kbs.js'
import { type KbConfig, OWN_KB, readProjectConfig, readUserConfig } from '../../config/read.js'
import { realFolder } from '../../config/root.js'
import { loadFiles, settlePlace } from '../../config/stores.js'
import { findStoreModule } from '../../config/third-party.js'

/** The fields of a place that a project's config holds. */
const PROJECT_FIELDS = PLACE_FIELDS.filter((field) => field !== 'path' && !SERVER_FIELDS.includes(field))

export interface Route extends Configs {
  /** The KB as the configs have it, and as they will. */
  source: Kb
  target: Kb
  from: KbPlace
  to: KbPlace
  /** Set if the KB is at `to` already, and the place that it left earlier has been written to since. */
  unread?: KbPlace
}

export async function loadMigrations(store: string): Promise<Migrations | undefined> {
  return (await loadFiles(store))?.migrations?.()
}

export function toPlacement({ store: _, path: __, ...placement }: Partial<KbPlace>): Placement {
  return placement as Placement
}

export function isSamePlace(a: KbPlace, b: KbPlace): boolean {
  return a.store === b.store && PLACE_FIELDS.every((field) => a[field] === b[field])
}

export async function planRoute(
  dir: string,
  configs: Configs,
  { kb: name = OWN_KB, to: asked = {}, dryRun }: { kb?: string; to?: Partial<KbPlace>; dryRun?: boolean },
): Promise<Route> {
  const { root, user, kbs } = configs
  const kb = findKb(kbs, name)
  const location = locateKb(kb, root, kb.store)
  const from: KbPlace = {
    ...pickPlace(kb, kb.store, kb.settings),
    ...(location && (await loadMigrations(kb.store))?.locate(location)),
  }
  if (from.path && location) from.path = location.root
  // The source's defaults are spelt out, since the files that the copy creates could change them.
  const source = { ...kb, settings: { ...kb.settings, ...toPlacement(from) } }

  const former = locateKb(source, root, DEFAULT_STORE)
  const left = former && (await loadMigrations(DEFAULT_STORE))?.findUnread(former)
  const isUnnamed = Object.values(asked).every((value) => value === undefined)
  if (isUnnamed && !left && kb.store !== DEFAULT_STORE)
    throw invalid(`The KB "${name}" is kept in the store "${kb.store}". Name the store to move it to.`)
  let to = isUnnamed && left ? from : await checkDestination(dir, kb, asked)
  // Throws for a store that the user has not allowed.
  findStoreModule(to.store, user, root)
  if (to !== from) to = await settlePlace(source, user, to, { root, dryRun })
  const unread =
    left && isSamePlace(from, to)
      ? { store: DEFAULT_STORE, ...left, ...(from.path && { path: from.path }) }
      : undefined
  return { ...configs, source, target: resolveTarget(configs, source, to), from, to, unread }
}

/** Picks the settings that say where a store keeps the KB. A project's files are always in its own folder. */
function pickPlace({ owner }: Kb, store: string, settings: Settings): KbPlace {
  const hasPath = owner === 'user' || !FILE_STORES.includes(store)
  const fields = PLACE_FIELDS.filter(
    (field) =>
      takesSetting(store, field) && typeof settings[field] === 'string' && (field !== 'path' || hasPath),
  )
  return { store, ...Object.fromEntries(fields.map((field) => [field, settings[field]])) }
}

/** Checks the place that was asked for, and fills in what the KB's settings and the store's defaults say. */
async function checkDestination(dir: string, kb: Kb, asked: Partial<KbPlace>): Promise<KbPlace> {
  const { name, owner } = kb
  const store = asked.store?.trim().toLowerCase() ?? impliedStore(asked) ?? kb.store
  const given = PLACE_FIELDS.filter((field) => asked[field] !== undefined)
  const stray = given.find((field) => !takesSetting(store, field))
  if (stray) throw invalid(`A ${store} KB has no ${stray}.`)
  if (asked.path !== undefined && owner !== 'user')
    throw invalid('Only a KB of your own has a path. Those of a project are kept in its .moot folder.')
  const to: KbPlace = {
    ...pickPlace(kb, store, {
      ...kb.settings,
      ...Object.fromEntries(given.map((field) => [field, asked[field]])),
    }),
    ...(await loadMigrations(store))?.chooseTarget({ kb: name, owner }, toPlacement(asked)),
  }
  if (asked.path !== undefined) {
    to.path = realFolder(resolve(dir, expandHome(asked.path)))
    if (!to.path) throw invalid(`There is no folder ${asked.path}. Create it first.`)
  } else if (owner === 'user' && FILE_STORES.includes(store)) {
    if (!to.path) throw invalid(`The KB "${name}" needs a path: the folder that is to hold it.`)
    to.path = kbFolder(kb)
  }
  return to
}

function withPlace(settings: Settings, { store: _, ...place }: KbPlace): Settings {
  const others = Object.entries(settings).filter(([field]) => !PLACE_FIELDS.some((each) => each === field))
  return { ...Object.fromEntries(others), ...place }
}

/** Applies the trust rules to the KB as if the configs named its new store already. */
function resolveTarget({ root, user, project }: Configs, { name, owner }: Kb, to: KbPlace): Kb {
  const switched = (kbs: Map<string, KbConfig>): Map<string, KbConfig> =>
    new Map(kbs).set(name, { settings: {}, ...kbs.get(name), store: to.store })
  const kbs =
    owner === 'user'
      ? resolveKbs(root, project, { ...user, kbs: switched(user.kbs) })
      : resolveKbs(root, { ...project, kbs: switched(project.kbs) }, user)
  const kb = findKb(kbs, name)
  return { ...kb, settings: withPlace(kb.settings, to) }
}

/** Lists the settings of a project's KB at `place` that the user's config must gain, such as those of a store's set-up. */
function listNewUserSettings({ source, from }: Route, place: KbPlace): [field: string, value: string][] {
  const isIn = (fields: readonly string[], field: string): boolean => fields.includes(field)
  const { store: _, ...settings } = place
  return Object.entries(settings).filter(([field, value]) => {
    const present: Settings = isIn(SERVER_FIELDS, field) ? { ...from } : source.settings
    return value !== undefined && !isIn(PROJECT_FIELDS, field) && value !== present[field]
  })
}

/** Lists the configs that the switch rewrites. Throws if it could not take effect, so that no copy is made in vain. */
export function listConfigsToChange(route: Route): string[] {
  const { root, user, project, source, from, to } = route
  const isProjects = source.owner === 'project'
  const overrides = (isProjects && settingsIn(root, user).get(source.name)?.settings) || {}
  const overridden = PROJECT_FIELDS.find(
    (field) => overrides[field] && to[field] && overrides[field] !== to[field],
  )
  if (overridden)
    throw new MootError(
      'REFUSED',
      `${user.file} sets the "${overridden}" of the KB "${source.name}". Move that setting to ${project.file} first.`,
    )
  const changesUsers =
    !isProjects ||
    listNewUserSettings(route, to).length > 0 ||
    SERVER_FIELDS.some((field) => from[field] !== to[field])
  const files = [...(changesUsers ? [user.file] : []), ...(isProjects ? [project.file] : [])]
  for (const file of files) checkRewritable(file)
  return files
}

/** Makes the configs say that the KB is at `place`. They are read again, since a copy takes time. */
export function savePlace(route: Route, place: KbPlace): void {
  const { root, from } = route
  const { name, owner } = route.source
  const { store } = place
  if (owner === 'user') {
    saveKb(readUserConfig(), name, (section) => ({ ...withPlace(section, place), store }))
    return
  }
  // In this order, a kill at any moment leaves configs that name a whole KB.
  for (const [field, value] of listNewUserSettings(route, place))
    saveProjectSetting(root, name, readUserConfig(), field, value)
  const inProject = { store, ...Object.fromEntries(PROJECT_FIELDS.map((field) => [field, place[field]])) }
  saveKb(readProjectConfig(root), name, (section) => ({ ...withPlace(section, inProject), store }))
  for (const field of SERVER_FIELDS)
    if (place[field] === undefined && from[field] !== undefined)
      saveProjectSetting(root, name, readUserConfig(), field)
}

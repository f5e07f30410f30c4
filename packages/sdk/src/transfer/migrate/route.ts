import { resolve } from 'node:path'
import { MootError } from '@mootbook/core'
import { invalid } from '@mootbook/core/driver'
import { isGnosisIn, LAYOUTS } from '@mootbook/log/files'
import { expandHome } from '@mootbook/node'
import { checkRewritable, PRIVATE_FILE, saveConfig } from '../../config/edit.js'
import { type KbConfig, OWN_KB, sectionOf } from '../../config/fields.js'
import type { Settings } from '../../config/json-file.js'
import { DEFAULT_STORE, FILE_STORES, type Kb, resolveKbs } from '../../config/kb.js'
import { PLACE_FIELDS, SERVER_FIELDS, storeImpliedBy, takes } from '../../config/place.js'
import { type ProjectConfig, readProjectConfig } from '../../config/project.js'
import { saveProjectSetting } from '../../config/project-setting.js'
import { readUserConfig, settingsIn, type UserConfig } from '../../config/user.js'
import { findUnreadWrites, homeOf } from '../../promoted/left-behind.js'
import { findRoot, realFolder } from '../../root.js'
import { folderOf } from '../../stores.js'
import { moduleFor } from '../../third-party/allowed.js'
import type { KbPlace, MigrateOptions } from './api.js'

/** One KB as the configs have it, and as they will. */
export interface Route {
  root: string
  user: UserConfig
  project: ProjectConfig
  source: Kb
  target: Kb
  from: KbPlace
  to: KbPlace
}

/** The folder that holds the KB's files, for a KB that could have `.gnosis` in it. */
export function gnosisHomeOf(kb: Kb, root: string): string | undefined {
  return kb.store === DEFAULT_STORE ? homeOf(kb, root) : undefined
}

function placeOf(kb: Kb, root: string): KbPlace {
  const given = PLACE_FIELDS.filter(
    (field) => takes(kb.store, field) && typeof kb.settings[field] === 'string',
  )
  const place: KbPlace = {
    store: kb.store,
    ...Object.fromEntries(given.map((field) => [field, kb.settings[field]])),
  }
  if (kb.store !== DEFAULT_STORE) return place
  const home = gnosisHomeOf(kb, root)
  const layout = LAYOUTS.find((name) => name === place.layout?.trim().toLowerCase())
  return {
    ...place,
    layout: layout ?? (home && isGnosisIn(home) ? 'gnosis' : 'own'),
    ...(place.path && { path: home }),
  }
}

function namesNothing(asked: Partial<KbPlace>): boolean {
  return Object.values(asked).every((value) => value === undefined)
}

function destinationOf(dir: string, source: Kb, from: KbPlace, asked: Partial<KbPlace>): KbPlace {
  const store = asked.store?.trim().toLowerCase() ?? storeImpliedBy(asked) ?? from.store
  if (from.store !== DEFAULT_STORE && namesNothing(asked))
    throw invalid(
      `The KB "${source.name}" is kept in the store "${from.store}". Name the store to move it to.`,
    )
  const stray = PLACE_FIELDS.find((field) => asked[field] !== undefined && !takes(store, field))
  if (stray) throw invalid(`A ${store} KB has no ${stray}.`)
  if (asked.layout !== undefined && !LAYOUTS.includes(asked.layout))
    throw invalid(`layout must be one of: ${LAYOUTS.join(', ')}.`)
  if (asked.path !== undefined && source.owner !== 'user')
    throw invalid('Only a KB of your own has a path. Those of a project are kept in its .moot folder.')
  if (asked.layout === 'gnosis' && source.owner !== 'user' && source.name !== OWN_KB)
    throw invalid(`Only the KB "${OWN_KB}" can use the Gnosis layout.`)

  const to: KbPlace = { store }
  for (const field of ['notebook', 'sharedName', 'path'] as const) {
    const value = asked[field] ?? source.settings[field]
    if (takes(store, field) && typeof value === 'string') to[field] = value
  }
  if (store === DEFAULT_STORE) to.layout = asked.layout ?? 'own'
  if (asked.path !== undefined) {
    to.path = realFolder(resolve(dir, expandHome(asked.path)))
    if (!to.path) throw invalid(`There is no folder ${asked.path}. Create it first.`)
  } else if (to.path && FILE_STORES.includes(store)) to.path = folderOf(source)
  if (source.owner === 'user' && FILE_STORES.includes(store) && !to.path)
    throw invalid(`The KB "${source.name}" needs a path: the folder that is to hold it.`)
  if (takes(store, 'notebook') && !to.notebook?.trim())
    throw invalid('A siyuan KB needs a notebook, by its id or name.')
  return to
}

function withPlace(settings: Settings, { store: _, ...place }: KbPlace): Settings {
  const others = Object.entries(settings).filter(([field]) => !PLACE_FIELDS.some((each) => each === field))
  return { ...Object.fromEntries(others), ...place }
}

/** The trust rules give the KB in its new store what they would if the configs said so already. */
export function targetOf(
  { root, user, project, source }: Omit<Route, 'target' | 'from' | 'to'>,
  to: KbPlace,
): Kb {
  const moved = (kbs: Map<string, KbConfig>): Map<string, KbConfig> =>
    new Map(kbs).set(source.name, { settings: {}, ...kbs.get(source.name), store: to.store })
  const kbs =
    source.owner === 'user'
      ? resolveKbs(root, project, { ...user, kbs: moved(user.kbs) })
      : resolveKbs(root, { ...project, kbs: moved(project.kbs) }, user)
  const kb = kbs.find(({ name }) => name === source.name) ?? source
  return { ...kb, settings: withPlace(kb.settings, to) }
}

export function routeOf(
  dir: string,
  options: MigrateOptions,
  warn: NonNullable<MigrateOptions['onWarning']>,
): Route {
  const root = findRoot(dir)
  const [user, project] = [readUserConfig(warn), readProjectConfig(root, warn)]
  const kbs = resolveKbs(root, project, user)
  const name = options.kb ?? OWN_KB
  const found = kbs.find((kb) => kb.name === name)
  if (!found) {
    const known = kbs.map((kb) => kb.name).join(', ')
    throw new MootError('NOT_FOUND', `There is no KB named ${JSON.stringify(name)}. Name one of: ${known}.`)
  }
  const from = placeOf(found, root)
  const asked = options.to ?? {}
  const isCatchingUp = namesNothing(asked) && findUnreadWrites(found, root)
  const to = isCatchingUp ? from : destinationOf(dir, found, from, asked)
  moduleFor(to.store, user, root)
  // Spelt out, since a Gnosis file that the copy creates would change what the source means.
  const source = from.layout ? { ...found, settings: { ...found.settings, layout: from.layout } } : found
  return { root, user, project, source, target: targetOf({ root, user, project, source }, to), from, to }
}

export function isSamePlace(a: KbPlace, b: KbPlace): boolean {
  return a.store === b.store && PLACE_FIELDS.every((field) => a[field] === b[field])
}

/** The configs that a switch rewrites. It throws if one cannot be, so that no copy is made in vain. */
export function filesToChange({ root, user, project, source, from, to }: Route): string[] {
  const overriding = source.owner === 'project' && settingsIn(root, user).get(source.name)?.settings.layout
  if (overriding && to.layout && overriding !== to.layout)
    throw new MootError(
      'REFUSED',
      `${user.file} sets the "layout" of the KB "${source.name}". Move that setting to ${project.file} first.`,
    )
  const changesUsers = source.owner === 'user' || SERVER_FIELDS.some((field) => from[field] !== to[field])
  const files = [...(changesUsers ? [user.file] : []), ...(source.owner === 'project' ? [project.file] : [])]
  for (const file of files) checkRewritable(file)
  return files
}

/** Makes the configs say that the KB is at `place`. They are read afresh, since a copy takes time. */
export function saveRoute({ root, source: { name, owner }, from }: Route, place: KbPlace): void {
  const user = (): UserConfig => readUserConfig(() => {})
  const { file, raw } = owner === 'user' ? user() : readProjectConfig(root, () => {})
  const kbs = sectionOf(file, 'kbs', raw.kbs)
  const section = Object.hasOwn(kbs, name) ? sectionOf(file, name, kbs[name]) : {}
  const save = (kept: KbPlace, mode?: number): void =>
    saveConfig(
      file,
      { ...raw, kbs: { ...kbs, [name]: { ...withPlace(section, kept), store: place.store } } },
      mode,
    )
  if (owner === 'user') {
    save(place, PRIVATE_FILE)
    return
  }
  // In this order, a kill at any moment leaves configs that name a whole KB.
  for (const field of SERVER_FIELDS)
    if (place[field] !== undefined && place[field] !== from[field])
      saveProjectSetting(root, name, user(), field, place[field])
  save({ store: place.store, layout: place.layout })
  for (const field of SERVER_FIELDS)
    if (place[field] === undefined && from[field] !== undefined) saveProjectSetting(root, name, user(), field)
}

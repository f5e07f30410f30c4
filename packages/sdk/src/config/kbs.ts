// The trust rules, which turn the two configs into a project's KBs. The user's config grants; the project's only narrows.
import { MootError, type WriteMode } from '@mootbook/core'
import type { KbLocation } from '@mootbook/core/driver'
import { stricterMode } from '@mootbook/core/driver'
import { DEFAULT_STORE, FILE_STORES, isReadOnly } from './built-in.js'
import { badConfig, type Settings } from './json-file.js'
import {
  type KbConfig,
  OWN_KB,
  type ProjectConfig,
  readProjectConfig,
  readUserConfig,
  resolvePath,
  type UserConfig,
  type Warn,
} from './read.js'
import { findRoot, realFolder } from './root.js'

/** One KB, once the trust rules have been applied to both configs. */
export interface Kb {
  name: string
  store: string
  writes: WriteMode
  settings: Settings
  /** Whose config defines it. */
  owner: 'project' | 'user'
  isInRepository: boolean
  /** That config's file, for messages. */
  file: string
  /** The config that keeps `writes` from being `allow`. */
  writesFile: string
}

export interface Configs {
  root: string
  user: UserConfig
  project: ProjectConfig
  kbs: Kb[]
}

/** Finds the project that holds `dir`, and reads all that the configs say about it. */
export function readConfigs(dir: string, warn?: Warn): Configs {
  const root = findRoot(dir)
  const user = readUserConfig(warn)
  const project = readProjectConfig(root, warn)
  return { root, user, project, kbs: resolveKbs(root, project, user) }
}

/** What the user's config says about each KB in one project. That project's section overrides the general one. */
export function settingsIn(root: string, { kbs, projects }: UserConfig): Map<string, KbConfig> {
  const merged = new Map(kbs)
  for (const [folder, sections] of projects) {
    if (folder !== root && realFolder(folder) !== root) continue
    for (const [name, { writes, settings }] of sections) {
      const general = merged.get(name)
      merged.set(name, {
        store: general?.store,
        writes: writes ?? general?.writes,
        settings: { ...general?.settings, ...settings },
      })
    }
  }
  return merged
}

/** Every KB that can be used in the project, its own first. */
export function resolveKbs(root: string, project: ProjectConfig, user: UserConfig): Kb[] {
  const usersKbs = settingsIn(root, user)
  const names = new Set([OWN_KB, ...project.kbs.keys(), ...usersKbs.keys()])
  return [...names].flatMap((name): Kb | [] => {
    const [fromUser, fromProject] = [usersKbs.get(name), project.kbs.get(name)]
    // A project cannot redirect a KB that the user has defined by taking its name.
    const isUsers = fromUser?.store !== undefined
    const store = fromUser?.store ?? fromProject?.store ?? (name === OWN_KB ? DEFAULT_STORE : undefined)
    if (store === undefined) return []
    const isInRepository = !isUsers && FILE_STORES.includes(store)
    const granted =
      fromUser?.writes ?? stricterMode(isInRepository || isReadOnly(store) ? 'allow' : 'ask', user.writes)
    const writes = stricterMode(stricterMode(granted, project.writes), fromProject?.writes)
    return {
      name,
      store,
      writes,
      settings: { ...(!isUsers && fromProject?.settings), ...fromUser?.settings },
      owner: isUsers ? 'user' : 'project',
      isInRepository,
      file: isUsers ? user.file : project.file,
      writesFile: writes === granted ? user.file : project.file,
    }
  })
}

export function findKb(kbs: readonly Kb[], name: string): Kb {
  const found = kbs.find((kb) => kb.name === name)
  if (found) return found
  const known = kbs.map((kb) => kb.name).join(', ')
  throw new MootError(
    'NOT_FOUND',
    `There is no KB named ${JSON.stringify(name)}. The KBs here are: ${known}.`,
  )
}

/** The folder of a KB of the user's own that is kept in files. */
export function kbFolder({ name, file, settings }: Kb): string {
  if ((settings.path ?? undefined) === undefined)
    throw badConfig(file, `"kbs.${name}" needs a "path": the folder that holds this KB.`)
  const path = resolvePath(file, `kbs.${name}.path`, settings.path)
  const folder = realFolder(path)
  if (!folder) throw badConfig(file, `"kbs.${name}.path" names no folder. Create ${path} first.`)
  return folder
}

/**
 * Says where a store in files keeps this KB, or would have kept it before a migration.
 * Returns undefined for a KB of the user's own that has no folder.
 */
export function locateKb(kb: Kb, root: string, store: string): KbLocation | undefined {
  const { name, owner } = kb
  if (owner === 'user' && !FILE_STORES.includes(kb.store)) return undefined
  const settings = kb.store === store ? kb.settings : undefined
  return { root: owner === 'user' ? kbFolder(kb) : root, kb: name, owner, settings }
}

/** A KB's write mode, with the advice that goes with a refusal. */
export function writeRule({ writes, writesFile }: Kb): { writes: WriteMode; advice: string } {
  const advice = writes === 'deny' ? `That is set in ${writesFile}.` : `Set it to "allow" in ${writesFile}.`
  return { writes, advice }
}

/** The names in a `--kb` such as `a,b`. */
export function kbNamesIn(asked: string): string[] {
  return asked.split(',').map((name) => name.trim())
}

/** The home KB and the KBs that start on. A project can leave some of the user's off, and turn none of them on. */
export function startingScope(
  { kbs, project, user }: Configs,
  asked: string | undefined,
  warn: Warn,
): { kb: string; scope: string[] } {
  const tell = (problem: string): void =>
    warn({ code: 'IGNORED_SETTING', file: user.file, message: `${user.file}: ${problem}` })
  const exists = (name: string): boolean => kbs.some((kb) => kb.name === name)
  for (const [name, { store, settings }] of user.kbs) {
    if (settings.path !== undefined && !exists(name))
      tell(`"kbs.${name}" has a "path" and no "store", so it is no KB. Add "store": "${DEFAULT_STORE}".`)
    if (store !== undefined && FILE_STORES.includes(project.kbs.get(name)?.store ?? ''))
      tell(`your KB "${name}" hides this project's KB of that name. Rename yours to reach the project's.`)
  }
  if (asked !== undefined) {
    const scope = kbNamesIn(String(asked))
    return { kb: scope.find((name) => name !== 'all') ?? OWN_KB, scope }
  }
  // A name with a section in the user's config is no typo: it is a KB that only some projects have.
  for (const name of user.defaultKBs)
    if (!user.kbs.has(name) && !exists(name))
      tell(`"defaultKBs" names "${name}", and there is no such KB here.`)
  const isOn = ({ name, store }: Kb): boolean =>
    name === OWN_KB ||
    isReadOnly(store) ||
    (user.defaultKBs.includes(name) && (project.defaultKBs?.includes(name) ?? true))
  return { kb: OWN_KB, scope: kbs.filter(isOn).map(({ name }) => name) }
}

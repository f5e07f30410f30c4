import type { Warning, WriteMode } from '@mootbook/core'
import { narrowest } from '@mootbook/core/driver'
import { type KbConfig, OWN_KB } from './fields.js'
import type { Settings } from './json-file.js'
import type { ProjectConfig } from './project.js'
import { settingsIn, type UserConfig } from './user.js'

export const DEFAULT_STORE = 'jsonl'
/** A project's KB in one of these is files in the repository. */
export const FILE_STORES: readonly string[] = [DEFAULT_STORE, 'claims']
/** The stores that come with Mootbook. */
export const BUILT_IN_STORES: readonly string[] = [...FILE_STORES, 'siyuan', 'postgres']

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

/** The user's config grants, and the project's can only narrow. Nothing if neither gives the name a store. */
function resolveKb(
  name: string,
  fromUser: KbConfig | undefined,
  project: ProjectConfig,
  user: UserConfig,
): Kb | undefined {
  const fromProject = project.kbs.get(name)
  const narrowed = (granted: WriteMode): Pick<Kb, 'writes' | 'writesFile'> => {
    const writes = narrowest(narrowest(granted, project.writes), fromProject?.writes)
    return { writes, writesFile: writes === granted ? user.file : project.file }
  }

  // A project cannot redirect a KB that the user has defined by taking its name.
  if (fromUser?.store !== undefined) {
    const { store, settings, writes = narrowest('ask', user.writes) } = fromUser
    return {
      name,
      store,
      settings,
      owner: 'user',
      isInRepository: false,
      file: user.file,
      ...narrowed(writes),
    }
  }
  const store = fromProject?.store ?? (name === OWN_KB ? DEFAULT_STORE : undefined)
  if (store === undefined) return undefined
  const isInRepository = FILE_STORES.includes(store)
  const granted = fromUser?.writes ?? narrowest(isInRepository ? 'allow' : 'ask', user.writes)
  const settings = { ...fromProject?.settings, ...fromUser?.settings }
  return { name, store, settings, owner: 'project', isInRepository, file: project.file, ...narrowed(granted) }
}

/** Every KB that can be used in the project, its own first. */
export function resolveKbs(root: string, project: ProjectConfig, user: UserConfig): Kb[] {
  const fromUser = settingsIn(root, user)
  const names = new Set([OWN_KB, ...project.kbs.keys(), ...fromUser.keys()])
  return [...names].flatMap((name) => resolveKb(name, fromUser.get(name), project, user) ?? [])
}

/** Points out each KB that a config seems to define, and that is not among `kbs` as it was defined. */
function warnOfLostKbs(
  kbs: readonly Kb[],
  project: ProjectConfig,
  user: UserConfig,
  warn: (warning: Warning) => void,
): void {
  const tell = (problem: string): void =>
    warn({ code: 'IGNORED_SETTING', file: user.file, message: `${user.file}: ${problem}` })
  for (const [name, { store, settings }] of user.kbs) {
    if (settings.path !== undefined && !kbs.some((kb) => kb.name === name))
      tell(`"kbs.${name}" has a "path" and no "store", so it is no KB. Add "store": "${DEFAULT_STORE}".`)
    if (store !== undefined && FILE_STORES.includes(project.kbs.get(name)?.store ?? ''))
      tell(`your KB "${name}" hides this project's KB of that name. Rename yours to reach the project's.`)
  }
}

/** The names in a `--kb` such as `a,b`. */
export function kbNamesIn(asked: string): string[] {
  return asked.split(',').map((name) => name.trim())
}

/** The home KB and the KBs that start on. A project can leave some of the user's off, and turn none on. */
export function startingScope(
  asked: string | undefined,
  kbs: readonly Kb[],
  project: ProjectConfig,
  user: UserConfig,
  warn: (warning: Warning) => void,
): { kb: string; scope: string[] } {
  warnOfLostKbs(kbs, project, user, warn)
  if (asked !== undefined) {
    const scope = kbNamesIn(String(asked))
    return { kb: scope.find((name) => name !== 'all') ?? OWN_KB, scope }
  }
  for (const name of user.defaultKBs) {
    // A KB that only some projects have is no slip, once the user's config has a section for it.
    if (user.kbs.has(name) || kbs.some((kb) => kb.name === name)) continue
    warn({
      code: 'IGNORED_SETTING',
      file: user.file,
      message: `${user.file}: "defaultKBs" names "${name}", and there is no such KB here.`,
    })
  }
  const isOn = ({ name }: Kb): boolean => {
    if (name === OWN_KB) return true
    return user.defaultKBs.includes(name) && (project.defaultKBs?.includes(name) ?? true)
  }
  return { kb: OWN_KB, scope: kbs.filter(isOn).map(({ name }) => name) }
}

import { MootError, narrowest, type WriteMode } from '@mootbook/core'
import { OWN_KB } from './fields.js'
import type { Settings } from './json-file.js'
import type { ProjectConfig } from './project.js'
import type { UserConfig } from './user.js'

export const DEFAULT_STORE = 'jsonl'
/** The stores that come with Mootbook. A project's KB in either is files in the repository. */
export const BUILT_IN_STORES: readonly string[] = [DEFAULT_STORE, 'claims']

/** One KB, once the trust rules have been applied to both configs. */
export interface Kb {
  name: string
  store: string
  writes: WriteMode
  settings: Settings
  /** Whose config defines it. */
  owner: 'project' | 'user'
  /** That config's file, for messages. */
  file: string
  /** The config that keeps `writes` from being `allow`. */
  writesFile: string
}

/** The user's config grants, and the project's can only narrow. */
export function resolveKb(name: string, project: ProjectConfig, user: UserConfig): Kb {
  const fromProject = project.kbs.get(name)
  const fromUser = user.kbs.get(name)
  const narrowed = (granted: WriteMode): Pick<Kb, 'writes' | 'writesFile'> => {
    const writes = narrowest(narrowest(granted, project.writes), fromProject?.writes)
    return { writes, writesFile: writes === granted ? user.file : project.file }
  }

  // A project cannot redirect a KB that the user has defined by taking its name.
  if (fromUser?.store !== undefined) {
    const { store, settings, writes = narrowest('ask', user.writes) } = fromUser
    return { name, store, settings, owner: 'user', file: user.file, ...narrowed(writes) }
  }
  const store = fromProject?.store ?? (name === OWN_KB ? DEFAULT_STORE : undefined)
  if (store === undefined) {
    const defined = [...project.kbs, ...user.kbs]
      .filter(([, kb]) => kb.store !== undefined)
      .map(([each]) => each)
    const known = [...new Set([OWN_KB, ...defined])].join(', ')
    throw new MootError(
      'NOT_FOUND',
      `There is no KB named ${JSON.stringify(name)}. The KBs here are: ${known}.`,
    )
  }
  const granted =
    fromUser?.writes ?? narrowest(BUILT_IN_STORES.includes(store) ? 'allow' : 'ask', user.writes)
  const settings = { ...fromProject?.settings, ...fromUser?.settings }
  return { name, store, settings, owner: 'project', file: project.file, ...narrowed(granted) }
}

import { restoreUncommitted } from '@mootbook/log/files'
import { DEFAULT_STORE } from '../../config/built-in.js'
import { OWN_KB, readProjectConfig } from '../../config/read.js'

/** The log that a migration or `moot kb remove` left behind may have been deleted on purpose. */
function isConfigured(root: string, logDir = '.moot/log'): boolean {
  const [, name = OWN_KB, store = DEFAULT_STORE] =
    /^\.moot(?:\/kbs\/([^/]+))?(?:\/(claims))?/.exec(logDir) ?? []
  const configured = readProjectConfig(root, () => {}).kbs.get(name)?.store
  return store === (name === OWN_KB ? (configured ?? DEFAULT_STORE) : configured)
}

/** The git hook runs this at the top of the worktree, before it stages memory. */
export function restoreBeforeCommit(): Promise<void> {
  return restoreUncommitted(process.cwd(), isConfigured)
}

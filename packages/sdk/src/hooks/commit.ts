import { DEFAULT_STORE, FILE_STORES } from '../config/built-in.js'
import { OWN_KB, readProjectConfig } from '../config/read.js'
import { loadFiles } from '../config/stores.js'

/** Answers the git hook: puts back memory that only a safety copy holds, in every project at or below `dir`. */
export async function restoreBeforeCommit(dir: string): Promise<void> {
  const stores = new Map(
    await Promise.all(FILE_STORES.map(async (name) => [name, await loadFiles(name)] as const)),
  )
  // The log that a migration or `moot kb remove` left behind may have been deleted on purpose.
  const isInUse = (root: string, logFolder: string): boolean => {
    const { kbs } = readProjectConfig(root)
    return [OWN_KB, ...kbs.keys()].some((kb) => {
      const { store = kb === OWN_KB ? DEFAULT_STORE : '', settings = {} } = kbs.get(kb) ?? {}
      return stores.get(store)?.locate({ kb, settings }, () => false).logFolder === logFolder
    })
  }
  await stores.get(DEFAULT_STORE)?.restoreCopies?.(dir, isInUse)
}

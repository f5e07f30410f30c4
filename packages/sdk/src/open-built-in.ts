import type { MemoryStore, StoreContext } from '@mootbook/core'
import { FILE_STORES, resolveKbs } from './config/kb.js'
import { readProjectConfig } from './config/project.js'
import { readUserConfig } from './config/user.js'
import { openStore } from './stores.js'

/** A built-in store, as if the project picked it for the context's KB, and the user gave it those settings. */
export async function openBuiltIn(store: string, context: StoreContext): Promise<MemoryStore> {
  const { root, kb: name, settings, onWarning } = context
  const project = { ...readProjectConfig(root, onWarning), kbs: new Map([[name, { store, settings: {} }]]) }
  // A KB on a server is the user's own, which needs no repository to name it.
  const own = { store: FILE_STORES.includes(store) ? undefined : store, settings }
  const user = { ...readUserConfig(onWarning), kbs: new Map([[name, own]]) }
  const kb = resolveKbs(root, project, user).find((each) => each.name === name)
  if (!kb) throw new Error(`The KB "${name}" was not resolved.`)
  return openStore(kb, user, context)
}

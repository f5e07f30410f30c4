import { type MemoryStore, MootError, type StoreContext } from '@mootbook/core'
import type { Settings } from './config/json-file.js'
import { FILE_STORES, resolveKbs } from './config/kb.js'
import { readProjectConfig } from './config/project.js'
import { readUserConfig } from './config/user.js'
import { openStore } from './stores.js'

/** Refuses a built-in store that cannot make a throwaway KB with these settings. */
export function checkThrowaway(store: string, settings: Settings): void {
  if (store === 'siyuan')
    throw new MootError(
      'UNSUPPORTED',
      'Each test needs a new KB, and a SiYuan KB is one of your notebooks, so this store cannot be tested here.',
    )
  if (store === 'postgres' && (settings.url === undefined || settings.sharedName !== undefined))
    throw new MootError(
      'INVALID_INPUT',
      'Name a scratch database with --set url=postgres://…, and no sharedName. Each test leaves a KB of its own there, so your configured server is never used.',
    )
}

/** A built-in store, as if "kb add" had made the context's KB with those settings. */
export async function openBuiltIn(store: string, context: StoreContext): Promise<MemoryStore> {
  const { root, kb: name, settings, onWarning } = context
  const own = { store: FILE_STORES.includes(store) ? undefined : store, settings }
  const project = { ...readProjectConfig(root, onWarning), kbs: new Map([[name, { store, settings: {} }]]) }
  const user = { ...readUserConfig(onWarning), kbs: new Map([[name, own]]) }
  const kb = resolveKbs(root, project, user).find((each) => each.name === name)
  if (!kb) throw new Error(`The KB "${name}" was not resolved.`)
  return openStore(kb, user, context)
}

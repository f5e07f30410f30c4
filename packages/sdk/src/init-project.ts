import { MootError } from '@mootbook/core'
import { CONFIG_FILE } from '@mootbook/log/files'
import { saveConfig } from './config/edit.js'
import { checkKbName, OWN_KB, sectionOf } from './config/fields.js'
import { BUILT_IN_STORES, DEFAULT_STORE } from './config/kb.js'
import { readProjectConfig } from './config/project.js'
import { readUserConfig } from './config/user.js'
import { requireCheckedOut } from './not-checked-out.js'
import { emitWarning, openProject, type ProjectOptions } from './open-project.js'
import { findRoot } from './root.js'
import { moduleFor } from './third-party/allowed.js'

export interface InitOptions extends Pick<ProjectOptions, 'kb' | 'onWarning'> {
  /** The KB's present store by default, else `jsonl`. */
  store?: string
}

export interface InitResult {
  /** The path of the config. */
  file: string
  kb: string
  store: string
  /** False when the config already said so. */
  changed: boolean
}

/** What `initProject` would do, once it has found nothing against it. */
export interface StorePlan extends InitResult {
  root: string
}

/** What the KB holds, and so what a switch of store would hide, if anything. */
export async function contentsOf(root: string, options: InitOptions): Promise<string | undefined> {
  const memory = await openProject(root, { kb: options.kb ?? OWN_KB, onWarning: options.onWarning })
  try {
    if ((await memory.list({ all: true, limit: 1 })).entries.length > 0) return 'entries'
    return (await memory.ledger?.policy())?.policy ? 'a policy' : undefined
  } finally {
    await memory.close()
  }
}

export async function planStore(dir: string, options: InitOptions): Promise<StorePlan> {
  const { kb = OWN_KB, onWarning = emitWarning } = options
  checkKbName(kb)
  const root = findRoot(dir)
  const user = readUserConfig(onWarning)
  const { file, kbs } = readProjectConfig(root, onWarning)
  const written = kbs.get(kb)?.store
  const store = options.store ?? written ?? DEFAULT_STORE
  moduleFor(store, user, root)
  if (user.kbs.get(kb)?.store !== undefined) {
    throw new MootError('INVALID_INPUT', `The KB "${kb}" is defined in ${user.file}. Choose another name.`)
  }
  if (store === written) return { root, file, kb, store, changed: false }

  const present = written ?? (kb === OWN_KB ? DEFAULT_STORE : store)
  const canOpen = BUILT_IN_STORES.includes(present) || user.stores.has(present)
  const contents = store !== present && (canOpen ? await contentsOf(root, options) : 'entries')
  if (contents) {
    const held = `${canOpen ? 'has' : 'may have'} ${contents}`
    throw new MootError(
      'REFUSED',
      `The KB "${kb}" ${held} in the store "${present}", which a switch would hide. Move it with "moot migrate --to ${store}", give the new store a KB of its own, or edit ${file}.`,
    )
  }
  return { root, file, kb, store, changed: true }
}

/** Records a KB's store in `.moot/config.json`. It keeps all other settings, and never hides existing entries. */
export async function initProject(
  dir: string = process.cwd(),
  options: InitOptions = {},
): Promise<InitResult> {
  const { root, file, kb, store, changed } = await planStore(dir, options)
  if (changed) {
    await requireCheckedOut(root, [CONFIG_FILE])
    const { kbs, raw } = readProjectConfig(root, () => {})
    const allKbs = sectionOf(file, 'kbs', raw.kbs)
    const next = { ...allKbs, [kb]: { ...(kbs.has(kb) && sectionOf(file, kb, allKbs[kb])), store } }
    saveConfig(file, { ...raw, kbs: next })
  }
  return { file, kb, store, changed }
}

// Gives each of a project's KBs the ranking that the user chose: by words alone, or by meaning too.
import { existsSync, rmSync } from 'node:fs'
import { dirname, join, relative } from 'node:path'
import { pathToFileURL } from 'node:url'
import { digest, type Embedder, type KbHooks, type MemoryStore, messageOf } from '@mootbook/core'
import { invalid } from '@mootbook/core/driver'
import { defaultCacheDir, findRepository, tryFiles } from '@mootbook/node'
import { BUILT_IN } from '../config/built-in.js'
import { copyDirFor } from '../config/copies.js'
import { badConfig } from '../config/json-file.js'
import type { Kb } from '../config/kbs.js'
import type { UserConfig } from '../config/read.js'
import type { ProjectContext } from '../config/stores.js'

/** Not a dependency: only those who want the model's runtime install it. */
const LOCAL_PACKAGE = '@mootbook/embed-local'

/**
 * Returns a function that gives a KB's ranking hooks. All KBs share one model, which is loaded on first use.
 * `choice` is the option of `openProject`, which overrides the user's config.
 */
export function createRanking(
  user: UserConfig,
  { root, onWarning, onProgress }: ProjectContext,
  choice: Embedder | boolean = user.embeddings !== undefined,
  program?: string,
): (store: MemoryStore, kb: Kb) => Promise<KbHooks> {
  if (
    typeof choice !== 'boolean' &&
    (typeof choice?.embed !== 'function' || typeof choice.model !== 'string')
  )
    throw invalid('embeddings must be true, false, or an object with model and embed.')
  let loading: Promise<Embedder> | undefined
  const load = (): Promise<Embedder> => {
    loading ??= loadEmbedder(user, onProgress).catch((error: unknown) => {
      loading = undefined
      throw error
    })
    return loading
  }
  return async (store, kb) => {
    const { owner, name } = findOwner(root, store, kb)
    const subfolder = join('vectors', digest(`${owner}\n${name}`))
    const usual = join(defaultCacheDir(), subfolder)
    const folder = BUILT_IN.get(kb.store)?.keepsCopy ? join(copyDirFor(user, kb), subfolder) : usual
    // No purge would reach the vectors that this KB had in another store or release.
    if (folder !== usual) tryFiles(() => rmSync(usual, { recursive: true, force: true }))
    if (choice === false) return leftoverVectorHooks(store, folder)
    const { cachedEmbeddingHooks } = await import('./vector-cache.js')
    // Another process would use the model in the user's config, and not one that was given here.
    const command =
      program === undefined || choice !== true || !user.embeddings
        ? undefined
        : [program, '-C', root, `--kb=${kb.name}`]
    return cachedEmbeddingHooks(store, {
      folder,
      owner,
      command,
      embedder: choice === true ? load : choice,
      onWarning,
      onProgress,
    })
  }
}

/** Returns the folder that a KB's vectors belong to, which is empty for a KB of the user's, and their name in it. */
function findOwner(root: string, store: MemoryStore, { owner, name }: Kb): { owner: string; name: string } {
  if (owner === 'user') return { owner: '', name }
  // A git history takes long to embed, and is nearly the same in every worktree.
  const repository = store.capabilities.readOnly ? findRepository(root) : undefined
  return repository
    ? { owner: repository.commonDir, name: join(relative(repository.top, root), name) }
    : { owner: root, name }
}

/** Vectors may be left from a time when embeddings were on, and a purge must reach them too. */
function leftoverVectorHooks(store: MemoryStore, folder: string): KbHooks {
  return {
    async prepareRead(method, request) {
      // A pull may have brought a purge. A cache that cannot be changed now is tried again by the next search.
      if (method === 'search' && !(request as { wordsOnly?: boolean })?.wordsOnly && existsSync(folder))
        await (await import('./vector-cache.js')).deleteIfNewlyPurged(store, folder).catch(() => undefined)
      return request
    },
    async purge(_, erase) {
      const result = await erase()
      if (existsSync(dirname(folder))) (await import('./vector-cache.js')).deleteVectors(folder)
      return result
    },
  }
}

async function loadEmbedder(
  { file, embeddings: { module: modulePath, model, path } = {} }: UserConfig,
  onProgress: ProjectContext['onProgress'],
): Promise<Embedder> {
  if (modulePath !== undefined)
    return import(pathToFileURL(modulePath).href).catch((error: unknown) => {
      throw badConfig(file, `"embeddings.module" could not be loaded: ${messageOf(error)}`)
    })
  const { localEmbedder } = await import(pathToFileURL(await findLocalPackage(file)).href)
  return localEmbedder({ model, path, onProgress })
}

/** Looks beside this program and beside the user's config, and never in the project, whose code is not trusted. */
async function findLocalPackage(configFile: string): Promise<string> {
  const { createRequire } = await import('node:module')
  for (const from of [import.meta.url, configFile]) {
    try {
      return createRequire(from).resolve(LOCAL_PACKAGE)
    } catch {
      // It is not installed there.
    }
  }
  throw new Error(
    `${LOCAL_PACKAGE} is not installed. Run: npm install --ignore-scripts --prefix "${dirname(configFile)}" <Mootbook's folder>/packages/embed-local`,
  )
}

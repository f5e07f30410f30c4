import { existsSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import {
  digest,
  type Embedder,
  type MemoryStore,
  MootError,
  type Progress,
  type Warning,
  withEmbeddings,
} from '@mootbook/core'
import { userDir } from '@mootbook/store-jsonl/internal/system'
import type { Kb } from '../config/kb.js'
import type { UserConfig } from '../config/user.js'

interface Setting {
  root: string
  user: UserConfig
  /** The option of `openProject`, which comes before the user's config. */
  choice: Embedder | boolean | undefined
  onWarning(warning: Warning): void
  onProgress?(progress: Progress): void
}

/** A KB of the user's is the same in every project. */
function vectorsFolder(kb: Kb, root: string): string {
  const owner = kb.owner === 'user' ? '' : root
  return join(userDir('XDG_CACHE_HOME'), 'mootbook', 'vectors', digest(`${owner}\n${kb.name}`))
}

/** Vectors may be left from a time when embeddings were on. */
function forgettingOnPurge(store: MemoryStore, kb: Kb, root: string): MemoryStore {
  return {
    ...store,
    async remove(request) {
      const result = await store.remove(request)
      if (!request.purge) return result
      const folder = vectorsFolder(kb, root)
      if (existsSync(folder)) rmSync(folder, { recursive: true, force: true })
      return result
    },
  }
}

/** Gives each of a project's stores the ranking that the user chose. They share one model, loaded on first use. */
export function rankingFor(setting: Setting): (store: MemoryStore, kb: Kb) => Promise<MemoryStore> {
  const { root, user, choice = user.embeddings !== undefined, onWarning, onProgress } = setting
  if (
    typeof choice !== 'boolean' &&
    (typeof choice?.embed !== 'function' || typeof choice.model !== 'string')
  )
    throw new MootError('INVALID_INPUT', 'embeddings must be true, false, or an object with model and embed.')
  let loading: Promise<Embedder> | undefined
  const load = (): Promise<Embedder> => {
    loading ??= import('./load.js')
      .then(({ loadEmbedder }) => loadEmbedder(user.embeddings ?? {}, user.file, onProgress))
      .catch((error: unknown) => {
        loading = undefined
        throw error
      })
    return loading
  }
  return async (store, kb) => {
    if (choice === false) return forgettingOnPurge(store, kb, root)
    const { FileCache } = await import('./file-cache.js')
    const cache = new FileCache(vectorsFolder(kb, root), onWarning)
    return withEmbeddings(store, { embedder: choice === true ? load : choice, cache, onWarning, onProgress })
  }
}

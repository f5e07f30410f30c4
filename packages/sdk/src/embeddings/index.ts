import { existsSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import {
  digest,
  type Embedder,
  type MemoryStore,
  MootError,
  messageOf,
  type Progress,
  type Warning,
  withEmbeddings,
} from '@mootbook/core'
import { userDir } from '@mootbook/node'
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

/** Vectors may be left from a time when embeddings were on. */
function withoutEmbeddings(store: MemoryStore, folder: string): MemoryStore {
  return {
    ...store,
    async search(request) {
      // A pull may have brought a purge. A cache that cannot be changed now is tried again by the next search.
      if (!request?.wordsOnly && existsSync(folder))
        await (await import('./folders.js')).deleteAfterPurge(store, folder).catch(() => undefined)
      return store.search(request)
    },
    async remove(request) {
      const result = await store.remove(request)
      if (!request.purge || !existsSync(dirname(folder))) return result
      const { deleteOrphans } = await import('./folders.js')
      try {
        rmSync(folder, { recursive: true, force: true })
        deleteOrphans(dirname(folder))
      } catch (cause) {
        const message = `The entry is purged, but its vectors may be left in the cache: ${messageOf(cause)}`
        throw new MootError('STORAGE', message, { cause })
      }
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
    // A KB of the user's is the same in every project.
    const owner = kb.owner === 'user' ? '' : root
    const folder = join(userDir('XDG_CACHE_HOME'), 'mootbook', 'vectors', digest(`${owner}\n${kb.name}`))
    if (choice === false) return withoutEmbeddings(store, folder)
    const { FileCache } = await import('./file-cache.js')
    const cache = new FileCache(folder, owner, onWarning)
    return withEmbeddings(store, { embedder: choice === true ? load : choice, cache, onWarning, onProgress })
  }
}

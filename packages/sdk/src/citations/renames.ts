// Finds the names that a file had when it was cited. Every file hook asks, so the answer is cached until git's index or
// HEAD changes, and git runs only when a cited file is no longer there.
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { digest, type MemoryStore } from '@mootbook/core'
import { defaultCacheDir, readGitState, replaceFile, tryFiles } from '@mootbook/node'
import type { Renames } from './git-renames.js'
import { pathForFilter } from './source.js'

type Cached = Renames & { stamp?: string }

const NONE: Renames = { staged: [], committed: [], searched: [] }

function readCache(file: string): Cached {
  try {
    const cached: Cached = JSON.parse(readFileSync(file, 'utf8'))
    return [cached.staged, cached.committed, cached.searched].every(Array.isArray) ? cached : NONE
  } catch {
    return NONE
  }
}

async function loadRenames(root: string, kb: string, store: MemoryStore): Promise<Renames> {
  const { inRepository, stamp } = readGitState(root)
  if (!inRepository) return NONE
  const file = join(defaultCacheDir(), 'renames', `${digest(JSON.stringify([root, kb]))}.json`)
  const cached = readCache(file)
  // There is no stamp while git is at work.
  if (stamp === null || stamp === cached.stamp) return cached
  const { files = [] } = await store.facets({ files: true })
  // A stored path may come from a clone, and lead anywhere.
  const isGone = (path: string): boolean =>
    !/^\/|^\.\.(?:\/|$)|^\w:|[\0\r\n]/.test(path) && !existsSync(join(root, path))
  const gone = files.map(({ value }) => value).filter(isGone)
  const renames =
    gone.length > 0 ? await (await import('./git-renames.js')).traceRenames(root, gone, cached) : NONE
  tryFiles(() => replaceFile(file, JSON.stringify({ ...renames, stamp })))
  return renames
}

/** Returns each file's path from the root, and after those the former names by which `store` may cite them. */
export async function listNames(
  files: readonly string[],
  { root, dir, kb, store }: { root: string; dir: string; kb: string; store: MemoryStore },
): Promise<string[]> {
  const { staged, committed } = await loadRenames(root, kb, store)
  const renames = [...staged, ...committed]
  const names = new Set(files.map((file) => pathForFilter(root, dir, file)))
  for (const name of names) for (const [from, to] of renames) if (to === name) names.add(from)
  return [...names]
}

// Finds the names that a file had when it was cited. Every file hook asks, so the answer is cached until git's index or
// HEAD changes, and git runs only when a cited file is no longer there.
import { existsSync, readFileSync } from 'node:fs'
import { join, posix } from 'node:path'
import { digest, type MemoryStore } from '@mootbook/core'
import { COMMON_NAME } from '@mootbook/core/driver'
import { defaultCacheDir, readGitState, replaceFile, statIfExists, tryFiles } from '@mootbook/node'
import type { Renames } from './git-renames.js'
import { pathForFilter } from './source.js'

/** `cited` are the paths that the KB cited at the time of `stamp`. */
type Cached = Renames & { cited: string[]; stamp?: string }

interface Place {
  root: string
  dir: string
  kb: string
  store: MemoryStore
  shared?: boolean
}

const NONE: Cached = { staged: [], committed: [], searched: [], cited: [] }

function readCache(file: string): Cached {
  try {
    const cached: Cached = JSON.parse(readFileSync(file, 'utf8'))
    return [cached.staged, cached.committed, cached.searched, cached.cited].every(Array.isArray)
      ? cached
      : NONE
  } catch {
    return NONE
  }
}

async function loadRenames({ root, kb, store }: Place): Promise<Cached> {
  const { inRepository, stamp } = readGitState(root)
  if (!inRepository) return NONE
  const file = join(defaultCacheDir(), 'renames', `${digest(JSON.stringify([root, kb]))}.json`)
  const cached = readCache(file)
  // There is no stamp while git is at work.
  if (stamp === null || stamp === cached.stamp) return cached
  const { files = [] } = await store.facets({ files: true })
  // A stored path may come from a clone, and lead anywhere.
  const cited = files.map(({ value }) => value).filter((path) => !/^\/|^\.\.(?:\/|$)|^\w:|\0/.test(path))
  const gone = cited.filter((path) => !existsSync(join(root, path)))
  const renames =
    gone.length > 0 ? await (await import('./git-renames.js')).traceRenames(root, gone, cached) : NONE
  const fresh = { ...renames, cited, stamp }
  tryFiles(() => replaceFile(file, JSON.stringify(fresh)))
  return fresh
}

/** Git sees no rename in a move that is not staged, or in a rewrite. Then only the file's name shows where it went. */
function findNamesakes(root: string, path: string, cited: readonly string[]): string[] {
  const { name } = posix.parse(path)
  if (
    COMMON_NAME.test(name) ||
    /^readme$/i.test(name) ||
    !tryFiles(() => statIfExists(join(root, path))?.isFile())
  )
    return []
  return cited.filter(
    (other) => other.includes(name) && posix.parse(other).name === name && !existsSync(join(root, other)),
  )
}

/** Returns each file's path from the root, and after those the former names by which the store may cite them. */
export async function listNames(files: readonly string[], place: Place): Promise<string[]> {
  const { root, dir, shared } = place
  const { staged, committed, cited } = await loadRenames(place)
  const renames = [...staged, ...committed]
  const paths = files.map((file) => pathForFilter(root, dir, file))
  const names = new Set(paths)
  for (const name of names) for (const [from, to] of renames) if (to === name) names.add(from)
  // In a shared KB, a namesake is more likely another project's file.
  for (const path of shared ? [] : paths)
    for (const other of findNamesakes(root, path, cited))
      if (!renames.some(([from]) => from === other)) names.add(other)
  return [...names]
}

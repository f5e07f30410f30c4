// The folders in the user's cache that hold indexes: one for each worktree and log.
import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { digest } from '@mootbook/core'
import { defaultCacheDir, listNames, statIfExists, tryFiles } from '@mootbook/node'

/** Part of an index's name, so that releases never share one. Raise it when tables, words or labels change. */
export const INDEX_VERSION = 13
const SOURCE_FILE = 'source.json'
/** Starts the name of a cache folder inside the cache, which a migration uses and then deletes. */
export const SCRATCH_PREFIX = 'migrate-'

/** The log that an index was built from. `root` is a real path. */
interface IndexSource {
  root: string
  logDir: string
}

/** `extension` is the name of the log's `LogExtension`, if it has one. */
export function findIndexDir(
  { root, logDir, cacheDir = defaultCacheDir() }: IndexSource & { cacheDir?: string },
  extension?: string,
): string {
  const name = basename(root)
    .replace(/[^\w-]/g, '')
    .slice(0, 40)
  const identity = extension === undefined ? [root, logDir] : [root, logDir, extension]
  return join(cacheDir, `${name}-${digest(JSON.stringify(identity))}`)
}

/** Lets a purge find this index after its project has been renamed or removed. */
export function recordSource(indexDir: string, { root, logDir }: IndexSource): void {
  tryFiles(() => writeFileSync(join(indexDir, SOURCE_FILE), JSON.stringify({ root, logDir })))
}

function readSource(indexDir: string): IndexSource | undefined {
  try {
    const { root, logDir } = JSON.parse(readFileSync(join(indexDir, SOURCE_FILE), 'utf8'))
    return { root: String(root), logDir }
  } catch {
    return undefined
  }
}

/** Deletes the index folders whose log `isUnused`, and the indexes of earlier releases, which may name no log. */
export function dropIndexes(cacheDir: string, isUnused: (source: IndexSource) => boolean): void {
  const isOld = (name: string): boolean => Number(/^index-(\d+)-.*\.db/.exec(name)?.[1]) < INDEX_VERSION
  for (const dir of listNames(cacheDir).map((name) => join(cacheDir, name))) {
    const source = readSource(dir)
    tryFiles(() => {
      for (const name of listNames(dir).filter(isOld)) rmSync(join(dir, name))
      if (source && isUnused(source)) rmSync(dir, { recursive: true })
    })
  }
}

/** Deletes the index of a log that is no longer used. `root` is a real path. */
export function dropIndex(root: string, logDir: string, cacheDir: string = defaultCacheDir()): void {
  dropIndexes(cacheDir, (source) => source.root === root && source.logDir === logDir)
}

/** Deletes the indexes that killed migrations have left, of this project or of one that no longer exists. */
export function dropScratchIndexes(root: string, cacheDir: string = defaultCacheDir()): void {
  for (const name of listNames(cacheDir).filter((each) => each.startsWith(SCRATCH_PREFIX)))
    dropIndexes(join(cacheDir, name), (source) => source.root === root || !statIfExists(source.root))
}

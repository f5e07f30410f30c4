// The folders in the user's cache that hold indexes: one for each worktree and log.
import { mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { hostname } from 'node:os'
import { basename, join } from 'node:path'
import { digest } from '@mootbook/core'
import { defaultCacheDir, listNames, statIfExists, tryFiles } from '@mootbook/node'

/** Part of an index's name, so that releases never share one. Raise it when tables, words or labels change. */
export const INDEX_VERSION = 14
/** How long the index of a project on another host is kept without being used. */
const MAX_IDLE_MS: number = 30 * 24 * 60 * 60 * 1000
const SOURCE_FILE = 'source.json'
/** Starts the name of a cache folder inside the cache, which a migration uses and then deletes. */
export const SCRATCH_PREFIX = 'migrate-'

/** The log that an index was built from. `root` is a real path. */
export interface IndexSource {
  root: string
  logDir: string
  /** The machine or container in which `root` was seen. */
  host?: string
  /** Whether it began as a copy of another index, whose text may linger in it. */
  isCopy?: boolean
}

function namePrefix(root: string): string {
  const name = basename(root).replace(/[^\w-]/g, '')
  return `${name.slice(0, 40)}-`
}

/** `extension` is the name of the log's `LogExtension`, if it has one. */
export function findIndexDir(
  { root, logDir, cacheDir = defaultCacheDir() }: IndexSource & { cacheDir?: string },
  extension?: string,
): string {
  const identity = extension === undefined ? [root, logDir] : [root, logDir, extension]
  return join(cacheDir, namePrefix(root) + digest(JSON.stringify(identity)))
}

/** Lets this index be found by another worktree or clone, and after its project has been renamed or removed. */
export function recordSource(indexDir: string, { root, logDir, isCopy }: IndexSource): void {
  const json = JSON.stringify({ root, logDir, host: hostname(), isCopy })
  tryFiles(() => {
    mkdirSync(indexDir, { recursive: true, mode: 0o700 })
    writeFileSync(join(indexDir, SOURCE_FILE), json)
  })
}

export function hasSource(indexDir: string): boolean {
  return tryFiles(() => statIfExists(join(indexDir, SOURCE_FILE))) !== undefined
}

/** A cache folder that a program chose may hold others' folders too. Ours are named after their root. */
function readSource(indexDir: string): IndexSource | undefined {
  try {
    const source = JSON.parse(readFileSync(join(indexDir, SOURCE_FILE), 'utf8'))
    const isOurs = typeof source.logDir === 'string' && basename(indexDir).startsWith(namePrefix(source.root))
    return isOurs ? source : undefined
  } catch {
    return undefined
  }
}

export function listIndexes(cacheDir: string): (IndexSource & { dir: string })[] {
  return listNames(cacheDir).flatMap((name) => {
    const source = readSource(join(cacheDir, name))
    return source ? { ...source, dir: join(cacheDir, name) } : []
  })
}

/**
 * Deletes the indexes of projects that no longer exist. Containers may share a cache folder and not see each other's
 * projects, so another host's index goes only once it has lain unused. Each use changes its folder's time.
 */
export function dropAbandonedIndexes(cacheDir: string): void {
  for (const { dir, root, host = hostname() } of listIndexes(cacheDir))
    tryFiles(() => {
      if (statIfExists(root)) return
      if (host === hostname() || Date.now() - statSync(dir).mtimeMs > MAX_IDLE_MS)
        rmSync(dir, { recursive: true })
    })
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

import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { digest } from '@mootbook/core'
import { userDir } from '@mootbook/node'
import { listNames, tryFiles } from '../fs-errors.js'

/** Part of an index's name, so that releases never share one. Raise it when tables or words change. */
export const INDEX_VERSION = 11
const SOURCE = 'source.json'

/** The log that an index is of. */
interface Source {
  root: string
  logDir: string
}

function defaultCacheDir(): string {
  return join(userDir('XDG_CACHE_HOME'), 'mootbook')
}

/** One folder for each worktree and log. */
export function indexDirOf(cacheDir: string | undefined, root: string, identity: readonly unknown[]): string {
  const name = basename(root)
    .replace(/[^\w-]/g, '')
    .slice(0, 40)
  return join(cacheDir ?? defaultCacheDir(), `${name}-${digest(JSON.stringify([root, ...identity]))}`)
}

/** Lets a purge find this index after its project has been renamed or removed. */
export function recordSource(indexDir: string, source: Source): void {
  tryFiles(() => writeFileSync(join(indexDir, SOURCE), JSON.stringify(source)))
}

function readSource(indexDir: string): Source | undefined {
  try {
    const { root, logDir } = JSON.parse(readFileSync(join(indexDir, SOURCE), 'utf8'))
    return { root: String(root), logDir }
  } catch {
    return undefined
  }
}

/** Deletes the index folders whose log `isUnused`, and all indexes of earlier releases, which name no log. */
export function dropIndexes(cacheDir: string, isUnused: (source: Source) => boolean): void {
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
export function dropIndex(root: string, logDir: string): void {
  dropIndexes(defaultCacheDir(), (source) => source.root === root && source.logDir === logDir)
}

/**
 * The last answer to a slow question, such as one for git. It is a small file beside the index, so that using it
 * takes no lock. `stamp` must change whenever the answer may.
 */
export class Memo<Answer> {
  private readonly dir: string
  private readonly path: string
  private known: { stamp: string; answer: Answer } | undefined

  constructor(dir: string, name: string) {
    this.dir = dir
    this.path = join(dir, `${name}.json`)
  }

  has(stamp: string): boolean {
    try {
      if (this.known?.stamp !== stamp) this.known = JSON.parse(readFileSync(this.path, 'utf8'))
    } catch {
      // There is no answer yet, or another process is writing it.
    }
    return this.known?.stamp === stamp
  }

  /** Calls `ask`, with the last answer, unless that answer is for this stamp. */
  get(stamp: string, ask: (last: Answer | undefined) => Answer): Answer {
    return this.has(stamp) && this.known ? this.known.answer : this.set(stamp, ask(this.known?.answer))
  }

  set(stamp: string, answer: Answer): Answer {
    this.known = { stamp, answer }
    tryFiles(() => {
      mkdirSync(this.dir, { recursive: true, mode: 0o700 })
      writeFileSync(this.path, JSON.stringify(this.known))
    })
    return answer
  }
}

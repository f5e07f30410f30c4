// Under a Node that the build left no code cache for, a command keeps its own in the user's cache folder.
import * as fs from 'node:fs'
import { dirname, join } from 'node:path'
import type { Script } from 'node:vm'
import { userDir } from '@mootbook/node'
import { BUNDLE, ENGINE, readCache } from './bundle.js'

/** The commands that are run often and end soon. Each compiles other code, so each has a cache. */
const CACHED: readonly string[] = ['search', 'show', 'latest', 'context', 'write', 'hook']
const KEPT_MS: number = 30 * 24 * 60 * 60 * 1000

export function ownCacheFile(args: readonly string[]): string | undefined {
  const command = args.find((arg) => CACHED.includes(arg))
  if (command === undefined) return undefined
  try {
    // V8 would take the cache of any source of the same length.
    const { ino, ctimeMs } = fs.statSync(BUNDLE)
    return join(userDir('XDG_CACHE_HOME'), 'mootbook', 'code', `${command}-${ENGINE}-${ino}-${ctimeMs}.cache`)
  } catch {
    return undefined
  }
}

function removeOld(folder: string): void {
  for (const file of fs.readdirSync(folder).map((name) => join(folder, name))) {
    if (Date.now() - fs.statSync(file).mtimeMs > KEPT_MS) fs.rmSync(file, { force: true })
  }
}

/** V8 may crash on damaged bytes. The file holds them twice, which is far quicker to check than a hash. */
export function readOwnCache(file: string): Buffer | undefined {
  const both = readCache(file)
  const first = both?.subarray(0, both.length / 2)
  return first?.length && both?.subarray(first.length).equals(first) ? first : undefined
}

export function saveOwnCache(file: string, script: Script): void {
  try {
    fs.mkdirSync(dirname(file), { recursive: true, mode: 0o700 })
    removeOld(dirname(file))
    const data = script.createCachedData()
    fs.writeFileSync(file, Buffer.concat([data, data]), { mode: 0o600 })
  } catch {
    // The next run is only slower.
  }
}

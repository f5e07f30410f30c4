#!/usr/bin/env node
// The program `moot`. It loads the built chunks through V8's code cache, which spares each run their compiling.
import * as fs from 'node:fs'
import { dirname, join } from 'node:path'
import { Script } from 'node:vm'
import { userDir } from '@mootbook/node'
import type { run } from './run.js'

const MAIN_CHUNK = './run.cjs'
/** The commands that run often and end soon. The first run of each adds its code to the cache. */
const CACHED_COMMANDS: readonly string[] = ['search', 'show', 'latest', 'context', 'write', 'hook']
const MAX_CACHE_AGE_MS: number = 30 * 24 * 60 * 60 * 1000

const args = process.argv.slice(2)
const command = args.find((word) => CACHED_COMMANDS.includes(word))
/** Searches and hooks each have a cache of their own, so that they do not pay to load other commands' code. */
const group = command === 'search' || command === 'hook' ? command : 'cli'
/** V8 checks a cache's version but not its platform. */
const cacheName = `${group}-${process.versions.v8}-${process.platform}-${process.arch}`
const builtCache = join(__dirname, 'cache', cacheName)
/** The build leaves a cache for its own Node. Under any other, each user keeps one. */
const userCache = fs.existsSync(builtCache) ? undefined : findUserCache()
const chunks: Map<string, { exports: object; script: Script }> = new Map()

function findUserCache(): string | undefined {
  try {
    // V8 would accept the cache of any source of the same length, so the name identifies this build.
    const { ino, ctimeMs } = fs.statSync(join(__dirname, MAIN_CHUNK))
    return join(userDir('XDG_CACHE_HOME'), 'mootbook', 'code', `${cacheName}-${ino}-${ctimeMs}`)
  } catch {
    return undefined
  }
}

function readCache(chunk: string): Buffer | undefined {
  try {
    const bytes = fs.readFileSync(`${userCache ?? builtCache}/${chunk}`)
    if (!userCache) return bytes
    // V8 may crash on damaged bytes. A user's file holds them twice, which is far quicker to check than a hash.
    const half = bytes.subarray(0, bytes.length / 2)
    return half.length > 0 && half.equals(bytes.subarray(half.length)) ? half : undefined
  } catch {
    return undefined
  }
}

function saveCache(folder: string): void {
  const marker = join(folder, `${command}.saved`)
  // `cachedDataRejected` is undefined for a chunk that had no cache.
  const wasCached = [...chunks.values()].every(({ script }) => script.cachedDataRejected === false)
  if (wasCached && fs.existsSync(marker)) return
  try {
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 })
    for (const [chunk, { script }] of chunks) {
      const data = script.createCachedData()
      fs.writeFileSync(join(folder, chunk), Buffer.concat([data, data]), { mode: 0o600 })
    }
    fs.writeFileSync(marker, '')
    for (const name of fs.readdirSync(dirname(folder))) {
      const other = join(dirname(folder), name)
      if (Date.now() - fs.statSync(other).mtimeMs > MAX_CACHE_AGE_MS) fs.rmSync(other, { recursive: true })
    }
  } catch {
    // The next run is only slower.
  }
}

/** The `require` that chunks are given. It loads other chunks itself, and leaves packages to Node. */
function load(name: string): unknown {
  if (!name.startsWith('./')) return require(name)
  const loaded = chunks.get(name)
  if (loaded) return loaded.exports
  const filename = __dirname + name.slice(1)
  const source = `(function (module, exports, require, __filename) {${fs.readFileSync(filename, 'utf8')}\n})`
  const cachedData = readCache(name)
  const script = new Script(source, { filename, cachedData })
  // A cached script cannot call import() itself, so the build routes those calls through `module.import`.
  const chunk = { exports: {}, import: (specifier: string) => import(specifier) }
  chunks.set(name, { exports: chunk.exports, script })
  script.runInThisContext()(chunk, chunk.exports, load, filename)
  return chunk.exports
}

if (userCache && command) process.on('exit', (status) => status === 0 && saveCache(userCache))
void (load(MAIN_CHUNK) as { run: typeof run }).run(args).then((status) => {
  process.exitCode = status
})

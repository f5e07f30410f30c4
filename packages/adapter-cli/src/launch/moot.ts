#!/usr/bin/env node
import { CODE_CACHE, HOOK_CACHE, loadBundle, readCache } from './bundle.js'

async function main(args: string[]): Promise<number> {
  const built = readCache(args[0] === 'hook' ? HOOK_CACHE : CODE_CACHE)
  if (built) return loadBundle(built).run(args)
  const { ownCacheFile, readOwnCache, saveOwnCache } = await import('./own-cache.js')
  const file = ownCacheFile(args)
  const own = file === undefined ? undefined : readOwnCache(file)
  const { script, run } = loadBundle(own)
  if (file !== undefined && !own) process.on('exit', (status) => status === 0 && saveOwnCache(file, script))
  return run(args)
}

main(process.argv.slice(2)).then((status) => {
  process.exitCode = status
})

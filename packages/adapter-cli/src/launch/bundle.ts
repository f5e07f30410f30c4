import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Script } from 'node:vm'
import type { run } from '../run.js'

export const BUNDLE: string = join(__dirname, 'cli.cjs')
/** V8 checks a cache's version but not its platform, so the name keeps it from any other. */
export const ENGINE: string = `${process.versions.v8}-${process.platform}-${process.arch}`
/** Made by the build, for the Node that ran it. */
export const CODE_CACHE: string = join(__dirname, `cli-${ENGINE}.cache`)
/** Hooks run other code than commands do, and neither should pay to load the other's. */
export const HOOK_CACHE: string = join(__dirname, `hook-${ENGINE}.cache`)

export function readCache(file: string): Buffer | undefined {
  try {
    return readFileSync(file)
  } catch {
    return undefined
  }
}

/** Loads the program from V8's code cache, which saves about a quarter of a search's time. */
export function loadBundle(cachedData: Buffer | undefined): { script: Script; run: typeof run } {
  const source = `(function (module, require, __filename, importModule) {${readFileSync(BUNDLE, 'utf8')}\n})`
  const script = new Script(source, { filename: BUNDLE, cachedData })
  const loaded = { exports: {} as { run: typeof run } }
  // A cached script cannot call import() itself, so the build routes those calls through here.
  script.runInThisContext()(loaded, require, BUNDLE, (specifier: string) => import(specifier))
  return { script, run: loaded.exports.run }
}

import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Script } from 'node:vm'
import type { run } from '../run.js'

const BUNDLE: string = join(__dirname, 'cli.cjs')
/** Made by the build. V8 ignores it under another version of Node, and compiles as usual. */
export const CODE_CACHE: string = join(__dirname, 'cli.cache')
/** Hooks run other code than commands do, and neither should pay to load the other's. */
export const HOOK_CACHE: string = join(__dirname, 'hook.cache')

function codeCache(file: string): Buffer | undefined {
  try {
    return readFileSync(file)
  } catch {
    return undefined
  }
}

/** Loads the program from V8's code cache, which saves about a quarter of a search's time. */
export function loadBundle(cache: string = CODE_CACHE): { script: Script; run: typeof run } {
  const source = `(function (module, require, __filename, importModule) {${readFileSync(BUNDLE, 'utf8')}\n})`
  const script = new Script(source, { filename: BUNDLE, cachedData: codeCache(cache) })
  const loaded = { exports: {} as { run: typeof run } }
  // A cached script cannot call import() itself, so the build routes those calls through here.
  script.runInThisContext()(loaded, require, BUNDLE, (specifier: string) => import(specifier))
  return { script, run: loaded.exports.run }
}

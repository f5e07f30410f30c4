// The last step of the build: runs the common commands once, and saves the code that V8 compiled for them.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { CODE_CACHE, loadBundle } from './bundle.js'

const COMMANDS: readonly string[][] = [
  ['write', 'build', 'A sample entry, long enough to need a snippet: naïve parseQuery. '.repeat(4)],
  ['search', 'which sample entries?'],
  ['context', 'sample entries', '--files', 'src/sample.ts'],
  ['show', 'build'],
  ['latest', '--json'],
]

async function warm(): Promise<void> {
  const scratch = mkdtempSync(join(tmpdir(), 'moot-warm-'))
  try {
    mkdirSync(join(scratch, '.moot'))
    Object.assign(process.env, { XDG_CACHE_HOME: scratch, XDG_CONFIG_HOME: scratch, MOOT_AUTHOR: 'build' })
    const { script, run } = loadBundle()
    for (const command of COMMANDS) {
      if ((await run(['-C', scratch, ...command])) !== 0)
        throw new Error(`The built CLI failed at: moot ${command[0]}`)
    }
    writeFileSync(CODE_CACHE, script.createCachedData())
  } finally {
    rmSync(scratch, { recursive: true, force: true })
  }
}

void warm()

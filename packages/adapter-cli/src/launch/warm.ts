// The last step of the build: runs the common commands once, and saves the code that V8 compiled for them.
import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { CODE_CACHE, HOOK_CACHE, loadBundle, readCache } from './bundle.js'

const COMMANDS: readonly string[][] = [
  ['write', 'build', 'A sample entry, long enough to need a snippet: naïve parseQuery. '.repeat(4)],
  ['search', 'which sample entries?'],
  ['show', 'build'],
  ['latest', '--json'],
]

const HOOK_CALLS: readonly object[] = [
  { hook_event_name: 'SessionStart' },
  { hook_event_name: 'UserPromptSubmit', prompt: 'which sample entries need a snippet?' },
  { hook_event_name: 'PreToolUse', tool_name: 'Edit', tool_input: { file_path: 'sample.ts' } },
]

/** A hook ends its process, so each call gets one, and adds to the cache of the call before. */
function warmHook(): void {
  const { script, run } = loadBundle(readCache(HOOK_CACHE))
  process.on('exit', () => writeFileSync(HOOK_CACHE, script.createCachedData()))
  void run(['hook', 'claude'])
}

async function warm(): Promise<void> {
  const scratch = mkdtempSync(join(tmpdir(), 'moot-warm-'))
  try {
    mkdirSync(join(scratch, '.moot'))
    Object.assign(process.env, { XDG_CACHE_HOME: scratch, XDG_CONFIG_HOME: scratch, MOOT_AUTHOR: 'build' })
    const { script, run } = loadBundle(undefined)
    for (const command of COMMANDS) {
      if ((await run(['-C', scratch, ...command])) !== 0)
        throw new Error(`The built CLI failed at: moot ${command[0]}`)
    }
    writeFileSync(CODE_CACHE, script.createCachedData())

    writeFileSync(join(scratch, 'sample.ts'), 'export const sample = true\n')
    await run(['-C', scratch, 'write', 'build', 'It cites code.', '--evidence', 'sample.ts:1'])
    for (const [at, call] of HOOK_CALLS.entries()) {
      const input = JSON.stringify({ ...call, session_id: String(at), cwd: scratch })
      execFileSync(process.execPath, [__filename, 'hook'], {
        input,
        env: { ...process.env, MOOT_HOOK_SECONDS: '60' },
      })
    }
  } finally {
    rmSync(scratch, { recursive: true, force: true })
  }
}

/** An install from a git URL builds without compiling SQLite. The commands then keep caches of their own. */
function hasSqlite(): boolean {
  return existsSync(join(__dirname, '../node_modules/better-sqlite3/build/Release/better_sqlite3.node'))
}

if (process.argv[2] === 'hook') warmHook()
else if (hasSqlite()) void warm()

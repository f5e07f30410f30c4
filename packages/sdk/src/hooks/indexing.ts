// Builds a large index in a process that outlives the hook.
import { readFileSync, writeFileSync } from 'node:fs'
import { ageMs, prepareFolder, stateFile } from './state.js'

/** After this long, the builder's process id may belong to another program. */
const MAX_BUILD_MS: number = 10 * 60 * 1000

export function isBeingIndexed(root: string): boolean {
  try {
    const file = stateFile('indexing', root)
    const pid = Number(readFileSync(file, 'utf8'))
    // Signal 0 only asks whether the process exists.
    return pid > 0 && ageMs(file) < MAX_BUILD_MS && process.kill(pid, 0)
  } catch {
    return false
  }
}

/** Has `program` build the index in a process that outlives this one. Resolves to whether it ended within `waitMs`. */
export async function indexInBackground(
  program: string,
  root: string,
  kbs: readonly string[],
  waitMs: number,
): Promise<boolean> {
  if (isBeingIndexed(root)) return false
  // If this throws, no index could be saved either.
  prepareFolder()
  const file = stateFile('indexing', root)
  writeFileSync(file, '')
  const { spawn } = await import('node:child_process')
  const args = [program, '-C', root, `--kb=${kbs.join()}`, 'search', 'index', '--limit', '1']
  const builder = spawn(process.execPath, args, { detached: true, stdio: 'ignore', windowsHide: true })
  builder.unref()
  writeFileSync(file, String(builder.pid))
  let timer: NodeJS.Timeout
  return new Promise<boolean>((resolve) => {
    builder.on('error', () => resolve(false)).on('exit', (status) => resolve(status === 0))
    timer = setTimeout(resolve, waitMs, false)
  }).finally(() => clearTimeout(timer))
}

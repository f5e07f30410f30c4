import { readFileSync, statSync, writeFileSync } from 'node:fs'
import type { Progress } from '@mootbook/core'
import { MootError } from '@mootbook/core'
import { makeRoom, stateFile } from './state.js'

/** About 3,000 entries, or half a second. */
const MOST_BYTES_IN_HOOK: number = 2 * 1024 * 1024
/** After this, the builder's process id may be another program's. */
const LONGEST_BUILD_MS: number = 10 * 60 * 1000

/** An index is built in one go and no timer can interrupt that, so a large build is left to a process of its own. */
export class Indexing {
  /** Whether a build has been refused. */
  isNeeded: boolean = false

  /** For `onProgress`. Throwing there undoes the build. */
  refuseLarge({ done, total }: Progress): void {
    if (total - done <= MOST_BYTES_IN_HOOK) return
    this.isNeeded = true
    throw new MootError('BUSY', 'The index is being built in the background.')
  }

  isUnderWay(root: string): boolean {
    try {
      const file = stateFile('indexing', root)
      const pid = Number(readFileSync(file, 'utf8'))
      // Signal 0 only asks whether the process is there.
      return pid > 0 && Date.now() - statSync(file).mtimeMs < LONGEST_BUILD_MS && process.kill(pid, 0)
    } catch {
      return false
    }
  }

  /** Starts the build, which outlives the hook, and says whether it ended within `patienceMs`. */
  async handOver(root: string, kbs: readonly string[], patienceMs: number): Promise<boolean> {
    if (this.isUnderWay(root)) return false
    // Where this fails, no index could be kept either.
    makeRoom()
    writeFileSync(stateFile('indexing', root), '')
    const { spawn } = await import('node:child_process')
    const args = [process.argv[1] ?? '', '-C', root, `--kb=${kbs.join()}`, 'latest', '--limit', '1']
    const builder = spawn(process.execPath, args, { detached: true, stdio: 'ignore', windowsHide: true })
    writeFileSync(stateFile('indexing', root), String(builder.pid))
    return new Promise((resolve) => {
      builder.on('error', () => resolve(false)).on('exit', (status) => resolve(status === 0))
      setTimeout(resolve, patienceMs, false)
    })
  }
}

import { mkdtempSync, readFileSync, realpathSync, statfsSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { homedir, tmpdir } from 'node:os'
import { join } from 'node:path'

const IN_MEMORY = '/dev/shm'
/** The installs take a few gigabytes. */
const NEEDED_BYTES = 8e9

/** Returns a new folder in memory, if Linux offers one. On a disk, fsync and deleting files slow the tests a lot. */
function makeInMemory(): string | undefined {
  try {
    const { bavail, bsize } = statfsSync(IN_MEMORY)
    // Tests run git hooks, which a folder that is mounted `noexec` would refuse.
    const isNoexec = /^\S+ \/dev\/shm .*\bnoexec\b/m.test(readFileSync('/proc/mounts', 'utf8'))
    return bavail * bsize < NEEDED_BYTES || isNoexec ? undefined : mkdtempSync(join(IN_MEMORY, 'moot-test-'))
  } catch {
    return undefined
  }
}

/** Runs once, before all tests: makes the folder that holds every file of the run, and removes it afterwards. */
export default function makeScratch(): () => Promise<void> {
  const scratch = realpathSync(makeInMemory() ?? mkdtempSync(join(tmpdir(), 'moot-test-')))
  Object.assign(process.env, { MOOT_TEST_SCRATCH: scratch, MOOT_TEST_REAL_HOME: homedir() })
  return () => rm(scratch, { recursive: true, force: true, maxRetries: 3 })
}

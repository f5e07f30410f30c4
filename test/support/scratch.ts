import { mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { homedir, tmpdir } from 'node:os'
import { join } from 'node:path'

/** Runs once, before all tests: makes the folder that holds every file of the run, and removes it afterwards. */
export default function makeScratch(): () => void {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'moot-test-')))
  Object.assign(process.env, { MOOT_TEST_SCRATCH: scratch, MOOT_TEST_REAL_HOME: homedir() })
  return () => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 })
}

// Prints CI's closing line, and exits 1 if anything failed.
// The arguments are the count of failed steps, then each vitest run's JSON report and exit status.
import { existsSync, readFileSync } from 'node:fs'

const [failedSteps, ...runs] = process.argv.slice(2)
let [passed, failed, skipped] = [0, Number(failedSteps), 0]

for (let at = 0; at < runs.length; at += 2) {
  const [file = '', status] = runs.slice(at)
  /** @type {Partial<Record<'numPassedTests' | 'numFailedTests' | 'numPendingTests' | 'numTodoTests', number>>} */
  const report = existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {}
  const { numPassedTests = 0, numFailedTests = 0, numPendingTests = 0, numTodoTests = 0 } = report
  passed += numPassedTests
  // A run can fail with no failed test, as when a test file does not load.
  failed += numFailedTests || Number(status !== '0')
  skipped += numPendingTests + numTodoTests
}
console.log(`${passed} passed, ${failed} failed, ${skipped} skipped`)
process.exitCode = failed > 0 ? 1 : 0

// Prints CI's closing line from vitest's JSON report, and exits 1 if anything failed.
import { existsSync, readFileSync } from 'node:fs'

const [file = '', testStatus, failedSteps] = process.argv.slice(2)
/** @type {Partial<Record<'numPassedTests' | 'numFailedTests' | 'numPendingTests' | 'numTodoTests', number>>} */
const report = existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {}
const { numPassedTests = 0, numFailedTests = 0, numPendingTests = 0, numTodoTests = 0 } = report

// A run can fail with no failed test, as when a test file does not load.
const failed = Number(failedSteps) + (numFailedTests || Number(testStatus !== '0'))
console.log(`${numPassedTests} passed, ${failed} failed, ${numPendingTests + numTodoTests} skipped`)
process.exitCode = failed > 0 ? 1 : 0

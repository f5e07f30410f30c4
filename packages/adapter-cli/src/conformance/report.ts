import type { CapabilityResult, TestResult } from '@mootbook/conformance'
import { safe, safeLine } from '@mootbook/core'
import { columns } from '../render/columns.js'
import type { Style } from '../terminal/style.js'
import type { SuiteReport } from './run-suite.js'

/** One fault tends to fail many tests, so each capability explains only its first few. */
const EXPLAINED_IN_A_ROW = 3
const MOST_LINES = 24
const LONGEST_LINE = 300

export function summaryOf({ tests, stopped }: SuiteReport): string {
  const count = (wanted: TestResult['status']): number =>
    tests.filter(({ status }) => status === wanted).length
  if (count('passed') === tests.length)
    return tests.length === 1 ? 'The test passed.' : `All ${tests.length} tests passed.`
  const counts = `Of ${tests.length}: ${count('passed')} passed, ${count('failed')} failed`
  return stopped === undefined ? `${counts}.` : `${counts}, ${count('skipped')} not run. ${stopped}`
}

function rowOf({ name, declared, passed, failed, skipped }: CapabilityResult): string[] {
  const said = typeof declared === 'boolean' ? (declared ? 'yes' : 'no') : (declared ?? 'unknown')
  const result = failed > 0 ? 'FAILED' : skipped > 0 ? 'not finished' : 'ok'
  return [name, safeLine(String(said)), `${passed}/${passed + failed + skipped}`, result]
}

function explanationOf({ title, message = '' }: TestResult, { colors }: Style): string[] {
  const lines = message.split('\n').filter((line) => line.trim() !== '')
  const shown = lines
    .slice(0, MOST_LINES)
    .map((line) => (line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}…` : line))
  if (lines.length > shown.length) shown.push(`… ${lines.length - shown.length} more lines`)
  return [`${colors.red('FAILED')} ${title}`, ...shown.map((line) => `  ${safe(line)}`), '']
}

export function reportAsText(report: SuiteReport, style: Style): string[] {
  const { capabilities, tests, module } = report
  const { bold, green, red } = style.colors
  const failed = tests.filter(({ status }) => status === 'failed')
  const explained = capabilities.flatMap(({ name }) =>
    failed.filter(({ capability }) => capability === name).slice(0, EXPLAINED_IN_A_ROW),
  )
  const [head = '', ...rows] = columns([
    ['Capability', 'Declared', 'Passed', 'Result'],
    ...capabilities.map(rowOf),
  ])
  const hasRun = tests.some(({ status }) => status !== 'skipped')
  const unexplained = failed.length - explained.length
  return [
    ...explained.flatMap((test) => explanationOf(test, style)),
    safeLine(module),
    ...(hasRun ? [bold(head), ...rows.map((row) => row.replace(/ok$/, green).replace(/FAILED$/, red))] : []),
    '',
    safe(summaryOf(report)),
    ...(unexplained > 0 ? [`--json explains the other ${unexplained}.`] : []),
    ...(failed.length > 0 ? ['To run some again, give --only a capability or part of a title.'] : []),
  ]
}

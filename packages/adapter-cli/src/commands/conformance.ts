// Runs the conformance suite on a store, and lays out its report.
import type { CapabilityResult, CheckStoreOptions, StoreReport, TestResult } from '@mootbook/conformance'
import { safe, safeLine } from '@mootbook/core'
import { findStoreToTest } from '@mootbook/sdk'
import { columns } from '../render/listing.js'
import { type Session, UsageError } from '../session.js'
import { CLEAR_LINE, type Style } from '../terminal/terminal.js'

/** One fault tends to fail many tests, so each capability explains only its first few failures. */
const MAX_EXPLAINED = 3
const MAX_LINES = 24
const MAX_LINE_LENGTH = 300

export interface SuiteOptions {
  only?: string
  /** Each is `name=value`. */
  set?: string[]
  /** In seconds. */
  timeout?: number
  seed?: number
}

/** A value is JSON if it parses as JSON, and otherwise text. */
function parseSetting(given: string): [string, unknown] {
  const at = given.indexOf('=')
  if (at < 1) throw new UsageError('--set takes a name, "=" and a value, as in --set port=6379.')
  const [name, value] = [given.slice(0, at), given.slice(at + 1)]
  try {
    return [name, JSON.parse(value)]
  } catch {
    return [name, value]
  }
}

/** Shows progress and the store's own output on standard error, and stops early on Ctrl+C. */
async function runSuite({ io, terminal }: Session, options: CheckStoreOptions): Promise<StoreReport> {
  const { checkStore } = await import('@mootbook/conformance')
  let isProgressShown = false
  const clearProgress = (): void => {
    if (isProgressShown) io.write(2, CLEAR_LINE)
    isProgressShown = false
  }
  const interruption = new AbortController()
  const stopListening = io.onStop(() => interruption.abort())
  try {
    return await checkStore({
      ...options,
      signal: interruption.signal,
      onResult(_, { done, total }) {
        isProgressShown = terminal.canRedraw
        if (isProgressShown) io.write(2, `${CLEAR_LINE}Testing ${done} of ${total}`)
      },
      onOutput(text) {
        clearProgress()
        io.write(2, safe(text))
      },
    })
  } finally {
    stopListening()
    clearProgress()
  }
}

function summarise({ tests, stopped }: StoreReport): string {
  const count = (wanted: TestResult['status']): number =>
    tests.filter(({ status }) => status === wanted).length
  if (count('passed') === tests.length)
    return tests.length === 1 ? 'The test passed.' : `All ${tests.length} tests passed.`
  const counts = `Of ${tests.length}: ${count('passed')} passed, ${count('failed')} failed`
  return stopped === undefined ? `${counts}.` : `${counts}, ${count('skipped')} not run. ${stopped}`
}

function capabilityRow({ name, declared, passed, failed, skipped }: CapabilityResult): string[] {
  const value = typeof declared === 'boolean' ? (declared ? 'yes' : 'no') : (declared ?? 'unknown')
  const result = failed > 0 ? 'FAILED' : skipped > 0 ? 'not finished' : 'ok'
  return [name, safeLine(String(value)), `${passed}/${passed + failed + skipped}`, result]
}

function explainFailure({ title, message = '' }: TestResult, { colors }: Style): string[] {
  const lines = message.split('\n').filter((line) => line.trim() !== '')
  const shown = lines
    .slice(0, MAX_LINES)
    .map((line) => (line.length > MAX_LINE_LENGTH ? `${line.slice(0, MAX_LINE_LENGTH)}…` : line))
  if (lines.length > shown.length) shown.push(`… ${lines.length - shown.length} more lines`)
  return [`${colors.red('FAILED')} ${title}`, ...shown.map((line) => `  ${safe(line)}`), '']
}

function renderReport(report: StoreReport & { module: string }, style: Style): string[] {
  const { capabilities, tests, module } = report
  const { bold, green, red } = style.colors
  const failed = tests.filter(({ status }) => status === 'failed')
  const explained = capabilities.flatMap(({ name }) =>
    failed.filter(({ capability }) => capability === name).slice(0, MAX_EXPLAINED),
  )
  const [head = '', ...rows] = columns([
    ['Capability', 'Declared', 'Passed', 'Result'],
    ...capabilities.map(capabilityRow),
  ])
  const hasRun = tests.some(({ status }) => status !== 'skipped')
  const unexplained = failed.length - explained.length
  return [
    ...explained.flatMap((test) => explainFailure(test, style)),
    safeLine(module),
    ...(hasRun ? [bold(head), ...rows.map((row) => row.replace(/ok$/, green).replace(/FAILED$/, red))] : []),
    '',
    safe(summarise(report)),
    ...(unexplained > 0 ? [`--json explains the other ${unexplained}.`] : []),
    ...(failed.length > 0 ? ['To run some again, give --only a capability or part of a title.'] : []),
  ]
}

export async function runConformance(session: Session, store: string, options: SuiteOptions): Promise<void> {
  if (store.trim() === '') throw new UsageError('Name a store: a path, a package, or a built-in one.')
  const { only, seed, timeout, set = [] } = options
  const settings = Object.fromEntries(set.map(parseSetting))
  const file = await findStoreToTest(store, session.dir, settings)
  // The suite imports the store in a process of its own, so the build makes a module for the built-in ones.
  const target = file
    ? { module: file, settings }
    : { module: new URL('built-in-store.cjs', import.meta.url).href, settings: { ...settings, store } }
  const result = await runSuite(session, { ...target, only, seed, timeoutMs: timeout && timeout * 1000 })
  const report = { module: file ?? store, ...result }
  await session.answerCheck(report, summarise(report), (style) => renderReport(report, style))
}

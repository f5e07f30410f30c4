import { mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { type Capabilities, MootError, type Progress } from '@mootbook/core'
import { CASES, DEFAULT_SEED, EXTENSIONS, isTested } from '../suite/test-store.js'
import { type Declared, StoreProcess } from './store-process.js'

export interface TestResult {
  /** Its row in `capabilities`. */
  capability: string
  /** As `testStore` gives it, without the store's name. */
  title: string
  /** `skipped` only when the run was stopped before it. */
  status: 'passed' | 'failed' | 'skipped'
  /** Why it failed. */
  message?: string
}

export interface CapabilityResult {
  name: string
  /** What the store declares, or `required` for what every store must do. Null if no store could be opened. */
  declared: boolean | Capabilities['ranking'] | 'required' | null
  passed: number
  failed: number
  skipped: number
}

export interface StoreReport {
  /** Whether every test that was asked for passed. */
  ok: boolean
  seed: number
  /** Why the run ended early, if it did. */
  stopped?: string
  capabilities: CapabilityResult[]
  tests: TestResult[]
}

const REQUIRED: readonly string[] = ['entries', 'lifecycle', 'search', 'durability', 'transfer']
const DECLARED: readonly (keyof Capabilities)[] = ['edit', 'remove', 'erase', 'conditionalAppend', 'ranking']

/** Counts the results of each row that has tests. */
function countByRow(tests: readonly TestResult[], declared: Declared | undefined): CapabilityResult[] {
  const rows = [
    ...REQUIRED.map((name) => ({ name, declared: 'required' as const })),
    ...DECLARED.map((name) => ({ name, declared: declared?.capabilities[name] ?? null })),
    ...EXTENSIONS.map((name) => ({ name, declared: declared?.extensions.includes(name) ?? null })),
  ]
  return rows.flatMap((row) => {
    const own = tests.filter(({ capability }) => capability === row.name)
    const count = (wanted: TestResult['status']): number =>
      own.filter(({ status }) => status === wanted).length
    if (own.length === 0) return []
    return { ...row, passed: count('passed'), failed: count('failed'), skipped: count('skipped') }
  })
}

const DEFAULT_TIMEOUT_MS = 30_000
/** The most that a timer can wait. */
const LONGEST_TIMEOUT_MS: number = 2 ** 31 - 1
/** A store that always hangs would otherwise take hours to say so. */
const MOST_LOST_WORKERS = 3

export interface CheckStoreOptions {
  /** The path or file URL of a module that exports `openStore`. */
  module: string | URL
  /** Handed to every `openStore`. They must survive JSON. */
  settings?: Record<string, unknown>
  /** Runs only the capability of this name, or else the tests whose titles hold this text. */
  only?: string
  /** For each test. 30 seconds by default. */
  timeoutMs?: number
  /** Picks the random operation sequences. 1 by default. */
  seed?: number
  onResult?(result: TestResult, progress: Progress): void
  /** Hears what the store prints, which is otherwise dropped. */
  onOutput?(text: string): void
  /** Stops the run. The report then covers what was done. */
  signal?: AbortSignal
}

function selectTests(only: string | undefined): TestResult[] {
  const all = CASES.map(({ row, title }): TestResult => ({ capability: row, title, status: 'skipped' }))
  if (only === undefined) return all
  const row = all.filter(({ capability }) => capability === only)
  const picked =
    row.length > 0 ? row : all.filter(({ title }) => title.toLowerCase().includes(only.toLowerCase()))
  if (picked.length > 0) return picked
  const rows = countByRow(all, undefined).map(({ name }) => name)
  throw new MootError(
    'INVALID_INPUT',
    `No test's title holds ${JSON.stringify(only)}, and it is none of: ${rows.join(', ')}.`,
  )
}

/**
 * Runs the suite on a store's module, with no test runner. The module runs in a process of its own, with a
 * throwaway home folder, and each test gets a new KB in a new project. It rejects only for bad options.
 */
export async function checkStore(options: CheckStoreOptions): Promise<StoreReport> {
  const { module, settings = {}, seed = DEFAULT_SEED, timeoutMs = DEFAULT_TIMEOUT_MS, signal } = options
  if (!Number.isSafeInteger(seed)) throw new MootError('INVALID_INPUT', 'The seed must be a whole number.')
  if (!(timeoutMs > 0 && timeoutMs <= LONGEST_TIMEOUT_MS))
    throw new MootError('INVALID_INPUT', 'The timeout must be more than 0, and at most 24 days.')
  const url = String(module).startsWith('file:') ? String(module) : pathToFileURL(String(module)).href
  const tests = selectTests(options.only)
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'moot-conformance-')))
  let worker: StoreProcess | undefined
  let declared: Declared | undefined
  /** Leaves out the extensions that the store lacks, unless they are all that was asked for. */
  function applicable(): TestResult[] {
    const offered = tests.filter(({ capability }) => isTested(capability, declared?.extensions ?? []))
    return offered.length > 0 ? offered : tests
  }

  /** Fills in `tests`, and resolves to the reason if it stops early. */
  async function runAll(): Promise<string | undefined> {
    let lostWorkers = 0
    let done = 0
    for (const test of tests) {
      if (!applicable().includes(test)) continue
      if (lostWorkers === MOST_LOST_WORKERS) return `The store hung or crashed in ${lostWorkers} tests.`
      if (!worker) {
        worker = new StoreProcess({ scratch, timeoutMs, signal, onOutput: options.onOutput })
        const { failure } = await worker.load(url)
        if (failure !== undefined) return `The module could not be loaded. ${failure}`
      }
      const reply = await worker.ask({ type: 'run', title: test.title, seed, settings, scratch })
      if (reply.ends === 'run' || signal?.aborted) return reply.failure
      declared ??= reply.declared
      if (reply.failure === undefined) test.status = 'passed'
      else Object.assign(test, { status: 'failed', message: reply.failure })
      options.onResult?.(test, { done: ++done, total: applicable().length })
      if (reply.ends !== 'worker') continue
      lostWorkers++
      await worker.stop()
      worker = undefined
    }
    return undefined
  }

  try {
    const reason = await runAll()
    const results = applicable()
    const ok = results.every(({ status }) => status === 'passed')
    const stopped = signal?.aborted && !ok ? 'The run was interrupted.' : reason
    return {
      ok,
      seed,
      ...(stopped && { stopped }),
      capabilities: countByRow(results, declared),
      tests: results,
    }
  } finally {
    await worker?.stop()
    rmSync(scratch, { recursive: true, force: true, maxRetries: 3 })
  }
}

import { mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { type Capabilities, MootError, type Progress } from '@mootbook/core'
import { DEFAULT_SEED } from '../run-case.js'
import { ALL_CASES } from '../subjects.js'
import type { StoreReport, TestResult } from './report.js'
import { rowOf, rowsOf } from './rows.js'
import { StoreProcess } from './store-process.js'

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

function testsFor(only: string | undefined): TestResult[] {
  const all = ALL_CASES.map(
    (each): TestResult => ({
      capability: rowOf(each.subject, each.case),
      title: each.title,
      status: 'skipped',
    }),
  )
  if (only === undefined) return all
  const row = all.filter(({ capability }) => capability === only)
  const picked =
    row.length > 0 ? row : all.filter(({ title }) => title.toLowerCase().includes(only.toLowerCase()))
  if (picked.length > 0) return picked
  const rows = rowsOf(all, undefined).map(({ name }) => name)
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
  const tests = testsFor(options.only)
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'moot-conformance-')))
  let worker: StoreProcess | undefined
  let declared: Capabilities | undefined

  /** Fills in `tests`, and resolves to the reason if it stops early. */
  async function runAll(): Promise<string | undefined> {
    let lostWorkers = 0
    for (const [index, test] of tests.entries()) {
      if (lostWorkers === MOST_LOST_WORKERS) return `The store hung or crashed in ${lostWorkers} tests.`
      if (!worker) {
        worker = new StoreProcess({ scratch, timeoutMs, signal, onOutput: options.onOutput })
        const { failure } = await worker.load(url)
        if (failure !== undefined) return `The module could not be loaded. ${failure}`
      }
      const reply = await worker.ask({ type: 'run', title: test.title, seed, settings, scratch })
      if (reply.ends === 'run' || signal?.aborted) return reply.failure
      declared ??= reply.capabilities
      if (reply.failure === undefined) test.status = 'passed'
      else Object.assign(test, { status: 'failed', message: reply.failure })
      options.onResult?.(test, { done: index + 1, total: tests.length })
      if (reply.ends !== 'worker') continue
      lostWorkers++
      await worker.stop()
      worker = undefined
    }
    return undefined
  }

  try {
    const reason = await runAll()
    const ok = tests.every(({ status }) => status === 'passed')
    const stopped = signal?.aborted && !ok ? 'The run was interrupted.' : reason
    return { ok, seed, ...(stopped && { stopped }), capabilities: rowsOf(tests, declared), tests }
  } finally {
    await worker?.stop()
    rmSync(scratch, { recursive: true, force: true, maxRetries: 3 })
  }
}

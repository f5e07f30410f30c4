import { type CheckStoreOptions, checkStore, type StoreReport } from '@mootbook/conformance'
import { safe } from '@mootbook/core'
import { BUILT_IN_STORES, checkThrowaway, moduleNamed, readUserConfig } from '@mootbook/sdk/internal'
import { SIGNALS } from '../serving.js'
import { isTerminal, printProgress } from '../terminal/output.js'
import { CLEAR_LINE } from '../terminal/progress.js'

export interface SuiteOptions {
  only?: string
  /** Each is `name=value`. */
  set?: string[]
  /** In seconds. */
  timeout?: number
  seed?: number
}

export interface SuiteReport extends StoreReport {
  /** The file that was tested, or a built-in store's name. */
  module: string
}

/** A value is JSON if it reads as JSON, and otherwise text. */
function settingOf(given: string): [string, unknown] {
  const at = given.indexOf('=')
  const [name, value] = [given.slice(0, at), given.slice(at + 1)]
  try {
    return [name, JSON.parse(value)]
  } catch {
    return [name, value]
  }
}

function progressLine(): Pick<CheckStoreOptions, 'onResult' | 'onOutput'> & { clear(): void } {
  const live = isTerminal(2) && process.env.TERM !== 'dumb'
  let isShown = false
  const clear = (): void => {
    if (isShown) printProgress(CLEAR_LINE)
    isShown = false
  }
  return {
    clear,
    onResult(_, { done, total }) {
      if (live) printProgress(`${CLEAR_LINE}Testing ${done} of ${total}`)
      isShown = live
    },
    onOutput(text) {
      clear()
      printProgress(safe(text))
    },
  }
}

export async function runSuite(given: string, dir: string, options: SuiteOptions): Promise<SuiteReport> {
  const { only, seed, timeout, set = [] } = options
  const isBuiltIn = BUILT_IN_STORES.includes(given)
  const module = isBuiltIn
    ? given
    : moduleNamed(
        given,
        dir,
        readUserConfig(() => {}),
      )
  const settings = { ...Object.fromEntries(set.map(settingOf)), ...(isBuiltIn && { store: given }) }
  if (isBuiltIn) checkThrowaway(given, settings)
  const { clear, ...listeners } = progressLine()
  const interruption = new AbortController()
  const interrupt = (): void => interruption.abort()
  for (const signal of SIGNALS) process.once(signal, interrupt)
  try {
    const report = await checkStore({
      module: isBuiltIn ? import.meta.url : module,
      timeoutMs: timeout && timeout * 1000,
      signal: interruption.signal,
      ...{ settings, only, seed, ...listeners },
    })
    return { module, ...report }
  } finally {
    for (const signal of SIGNALS) process.off(signal, interrupt)
    clear()
  }
}

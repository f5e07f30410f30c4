import { type CheckStoreOptions, checkStore, type StoreReport } from '@mootbook/conformance'
import { safe } from '@mootbook/core'
import { BUILT_IN_STORES, checkThrowaway, moduleNamed, readUserConfig } from '@mootbook/sdk/internal'
import type { Session } from '../session.js'
import { CLEAR_LINE } from '../terminal/terminal.js'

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

function progressLine({
  io,
  terminal,
}: Session): Pick<CheckStoreOptions, 'onResult' | 'onOutput'> & { clear(): void } {
  const live = terminal.canRedraw
  let isShown = false
  const clear = (): void => {
    if (isShown) io.write(2, CLEAR_LINE)
    isShown = false
  }
  return {
    clear,
    onResult(_, { done, total }) {
      if (live) io.write(2, `${CLEAR_LINE}Testing ${done} of ${total}`)
      isShown = live
    },
    onOutput(text) {
      clear()
      io.write(2, safe(text))
    },
  }
}

export async function runSuite(given: string, session: Session, options: SuiteOptions): Promise<SuiteReport> {
  const { only, seed, timeout, set = [] } = options
  const isBuiltIn = BUILT_IN_STORES.includes(given)
  const module = isBuiltIn
    ? given
    : moduleNamed(
        given,
        session.dir,
        readUserConfig(() => {}),
      )
  const settings = { ...Object.fromEntries(set.map(settingOf)), ...(isBuiltIn && { store: given }) }
  if (isBuiltIn) checkThrowaway(given, settings)
  const { clear, ...listeners } = progressLine(session)
  const interruption = new AbortController()
  const stopListening = session.io.onStop(() => interruption.abort())
  try {
    const report = await checkStore({
      module: isBuiltIn ? import.meta.url : module,
      timeoutMs: timeout && timeout * 1000,
      signal: interruption.signal,
      ...{ settings, only, seed, ...listeners },
    })
    return { module, ...report }
  } finally {
    stopListening()
    clear()
  }
}

import type { Capabilities } from '@mootbook/core'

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

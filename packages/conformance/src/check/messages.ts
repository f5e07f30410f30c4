import type { Capabilities } from '@mootbook/core'

/** What the worker is asked. It answers each once. */
export type Request =
  | { type: 'load'; url: string }
  | { type: 'run'; title: string; seed: number; settings: Record<string, unknown>; scratch: string }

export interface Reply {
  /** Tells ours from what a store may send with `process.send`. */
  mootbook: true
  failure?: string
  /** `run`: no further test should be tried. `worker`: this process is past use. */
  ends?: 'run' | 'worker'
  capabilities?: Capabilities
}

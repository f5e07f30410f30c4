// Small helpers that know nothing about entries or events.

import { MootError } from './errors.js'

export type Awaitable<Value> = Value | Promise<Value>

/** Runs `work` after everything that was queued before it has settled. */
export type Queue = <Result>(work: () => Promise<Result>) => Promise<Result>

export function createQueue(): Queue {
  let last: Promise<unknown> = Promise.resolve()
  return (work) => {
    const result = last.then(work)
    last = result.catch(() => undefined)
    return result
  }
}

export interface CallTracker {
  /** Runs `work`, or rejects with `CLOSED` once `close` has been called. */
  run<Result>(work: () => Awaitable<Result>): Promise<Result>
  /** Waits for the running calls, then releases the store. Safe to repeat. */
  close(): Promise<void>
}

/** Keeps a store open until its running calls have finished. */
export function trackCalls(release: () => Awaitable<void>): CallTracker {
  const running = new Set<Promise<unknown>>()
  let closing: Promise<void> | undefined
  return {
    async run(work) {
      if (closing) throw new MootError('CLOSED', 'This store is closed. Open it again to use it.')
      const result = Promise.resolve(work())
      running.add(result)
      try {
        return await result
      } finally {
        running.delete(result)
      }
    },
    close() {
      closing ??= Promise.allSettled(running).then(release)
      return closing
    },
  }
}

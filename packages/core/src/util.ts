// Small helpers that know nothing about entries or events.

import { MootError } from './errors.js'

export type Awaitable<Value> = Value | Promise<Value>

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

export function isIterable(value: unknown): value is Iterable<unknown> | AsyncIterable<unknown> {
  return (
    typeof value === 'object' && value !== null && (Symbol.iterator in value || Symbol.asyncIterator in value)
  )
}

export function isDeeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false
  if (levels === 0) return true
  for (const inner of Array.isArray(value) ? value : Object.values(value))
    if (isDeeperThan(levels - 1, inner)) return true
  return false
}

/** Compares by UTF-16 code unit, which is the same in every locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0
}

/** Returns the same JSON whatever the order of the fields. */
export function sortedJson(value: unknown): string {
  return JSON.stringify(value, (_, inner: unknown) =>
    isObject(inner) ? Object.fromEntries(Object.entries(inner).sort(([a], [b]) => compareText(a, b))) : inner,
  )
}

export function addToGroup<Key, Item>(groups: Map<Key, Item[]>, key: Key, item: Item): void {
  const group = groups.get(key)
  if (group) group.push(item)
  else groups.set(key, [item])
}

/** Puts each item in the group of each of its keys. */
export function groupBy<Item>(items: readonly Item[], keys: (item: Item) => string[]): Map<string, Item[]> {
  const groups = new Map<string, Item[]>()
  for (const item of items) for (const key of keys(item)) addToGroup(groups, key, item)
  return groups
}

/** Calls `callback` after a delay. A delay that would overflow the timer, and so fire at once, is capped. */
export function startTimer(ms: number, callback: () => void): ReturnType<typeof setTimeout> {
  return setTimeout(callback, Math.min(ms, 2 ** 31 - 1))
}

/** Gives timers and I/O a turn. A store that answers at once would otherwise keep them waiting through a long loop. */
export function letOthersRun(): Promise<void> {
  return new Promise((resume) => setTimeout(resume))
}

/** Rejects with `UNREACHABLE` if `pending` takes too long. `shown` is the time as the message gives it. */
export function withTimeout<Result>(
  ms: number,
  pending: Promise<Result>,
  shown: string = `${ms} ms`,
): Promise<Result> {
  let timer: ReturnType<typeof setTimeout> | undefined
  const late = new Promise<never>((_, reject) => {
    timer = startTimer(ms, () => reject(new MootError('UNREACHABLE', `No answer came in ${shown}.`)))
  })
  return Promise.race([pending, late]).finally(() => clearTimeout(timer))
}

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

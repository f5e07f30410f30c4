import { type Awaitable, MootError } from '@mootbook/core'

const LONGEST_PAUSE_MS = 60
const MOST_WAITS = 30

export interface Patience {
  timeoutMs: number
  /** Names the lock in the error. */
  what: string
  isBusy(error: unknown): boolean
  /** Changes while the holder is at work, which restarts the wait: a long index build is not a hang. */
  signOfLife?(): unknown
}

/** Tries again while a lock is held, without blocking the event loop, and gives up with `BUSY`. */
export async function whileBusy<Result>(
  attempt: () => Awaitable<Result>,
  { timeoutMs, what, isBusy, signOfLife }: Patience,
): Promise<Result> {
  let wait: { since: number; deadline: number; sign: unknown } | undefined
  for (let pause = 2; ; pause = Math.min(pause * 2, LONGEST_PAUSE_MS)) {
    try {
      return await attempt()
    } catch (error) {
      if (!isBusy(error)) throw error
      const now = Date.now()
      const sign = signOfLife?.()
      const since = wait?.since ?? now
      if (!wait || sign !== wait.sign)
        wait = { since, sign, deadline: Math.min(now + timeoutMs, since + MOST_WAITS * timeoutMs) }
      if (now >= wait.deadline) {
        const message = `Another process has held ${what} for ${Math.ceil((now - since) / 1000)} s. Nothing was changed; try again when it has finished.`
        throw new MootError('BUSY', message, { cause: error })
      }
    }
    await new Promise((resolve) => setTimeout(resolve, pause * Math.random()))
  }
}

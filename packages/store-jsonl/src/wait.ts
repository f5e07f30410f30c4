import { type Awaitable, MootError } from '@mootbook/core'

const LONGEST_PAUSE_MS = 60

export interface Patience {
  timeoutMs: number
  /** Names the lock in the error. */
  what: string
  isBusy(error: unknown): boolean
}

/** Tries again while a lock is held, without blocking the event loop, and gives up with `BUSY`. */
export async function whileBusy<Result>(
  attempt: () => Awaitable<Result>,
  { timeoutMs, what, isBusy }: Patience,
): Promise<Result> {
  let deadline: number | undefined
  for (let pause = 2; ; pause = Math.min(pause * 2, LONGEST_PAUSE_MS)) {
    try {
      return await attempt()
    } catch (error) {
      if (!isBusy(error)) throw error
      deadline ??= Date.now() + timeoutMs
      if (Date.now() >= deadline) {
        const message = `Another process has held ${what} for ${timeoutMs / 1000} s. Nothing was changed; try again when it has finished.`
        throw new MootError('BUSY', message, { cause: error })
      }
    }
    await new Promise((resolve) => setTimeout(resolve, pause * Math.random()))
  }
}

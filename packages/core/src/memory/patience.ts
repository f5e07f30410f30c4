import { MootError } from '../errors.js'

/** A longer delay overflows the timer, which then fires at once. */
export const LONGEST_DELAY_MS: number = 2 ** 31 - 1
/** How long the others' answers are held back for a KB that hangs. */
const PATIENCE_SECONDS = 30

export function inTime<Result>(pending: Promise<Result>): Promise<Result> {
  return within(PATIENCE_SECONDS * 1000, pending, `${PATIENCE_SECONDS} s`)
}

/** Rejects with `UNREACHABLE` once the time is up. `said` is that time as the message gives it. */
export function within<Result>(
  ms: number,
  pending: Promise<Result>,
  said: string = `${ms} ms`,
): Promise<Result> {
  let timer: ReturnType<typeof setTimeout> | undefined
  const late = new Promise<never>((_, reject) => {
    const giveUp = (): void => reject(new MootError('UNREACHABLE', `No answer came in ${said}.`))
    timer = setTimeout(giveUp, Math.min(ms, LONGEST_DELAY_MS))
  })
  return Promise.race([pending, late]).finally(() => clearTimeout(timer))
}

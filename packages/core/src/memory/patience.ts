import { MootError } from '../errors.js'

/** How long the others' answers are held back for a KB that hangs. */
const PATIENCE_SECONDS = 30

export async function inTime<Result>(pending: Promise<Result>): Promise<Result> {
  let timer: ReturnType<typeof setTimeout> | undefined
  const late = new Promise<never>((_, reject) => {
    const giveUp = (): void =>
      reject(new MootError('UNREACHABLE', `No answer came in ${PATIENCE_SECONDS} s.`))
    timer = setTimeout(giveUp, PATIENCE_SECONDS * 1000)
  })
  return Promise.race([pending, late]).finally(() => clearTimeout(timer))
}

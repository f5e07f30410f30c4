import type { Progress } from '@mootbook/sdk'
import { isTerminal, printProgress } from './output.js'

/** Anything shorter is not worth a word. */
const QUIET_MS = 400
const BAR_WIDTH = 24
export const CLEAR_LINE = '\r\x1b[K'

/** Shows long work on standard error: a bar in a terminal, and a line for each quarter elsewhere. */
export function progressMeter(doing: string = 'Indexing'): (progress: Progress) => void {
  const live = isTerminal(2) && process.env.TERM !== 'dumb'
  let startedAt: number | undefined
  let shownStep: number | undefined
  return ({ done, total }) => {
    if (done >= total) {
      if (live && shownStep !== undefined) printProgress(CLEAR_LINE)
      startedAt = shownStep = undefined
      return
    }
    startedAt ??= Date.now()
    const percent = Math.floor((100 * done) / total)
    const step = live ? percent : Math.floor(percent / 25)
    if (Date.now() - startedAt < QUIET_MS || step === shownStep) return
    shownStep = step
    const bar = '█'.repeat(Math.round((BAR_WIDTH * percent) / 100)).padEnd(BAR_WIDTH, '░')
    printProgress(
      live ? `${CLEAR_LINE}${doing} ${bar} ${percent}%` : `moot: ${doing.toLowerCase()}, ${percent}%\n`,
    )
  }
}

// Prints to the real process. It goes once every command uses `session.terminal`.
import type { Progress } from '@mootbook/sdk'
import { processIo } from './io.js'
import { Terminal } from './terminal.js'

export function progressMeter(activity: string): (progress: Progress) => void {
  return new Terminal(processIo).progressMeter(activity)
}

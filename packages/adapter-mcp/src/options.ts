import { safeLine, type Warning } from '@mootbook/core'
import type { ProjectOptions } from '@mootbook/sdk'

export interface ServerOptions extends Pick<ProjectOptions, 'kb' | 'author' | 'onWarning'> {
  /** A folder in the project. By default the client's roots decide, else the working directory. */
  dir?: string
  /** The agent that acts for the author. By default `MOOT_AGENT`, else the client's name. */
  agent?: string
  /** Offers only the tools that read. */
  readOnly?: boolean
}

export interface RunningServer {
  /** Settles when the server has stopped. */
  closed: Promise<void>
  /** Withdraws waiting questions, answers the calls under way, and stops. */
  close(): Promise<void>
}

export function warnOf(warning: Warning, { onWarning }: ServerOptions): void {
  if (onWarning) onWarning(warning)
  else process.stderr.write(`${safeLine(warning.message)}\n`)
}

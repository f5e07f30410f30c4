import { isatty } from 'node:tty'
import { safe, safeJson, safeLine } from './safe-text.js'

function send(stream: NodeJS.WriteStream, text: string): void {
  if (stream.listenerCount('error') === 0) {
    stream.on('error', (error: NodeJS.ErrnoException) => {
      // A reader such as `head` may leave early; that is no failure.
      if (error.code === 'EPIPE') return
      process.exitCode = 1
      if (stream !== process.stderr) printError(`Could not write the output: ${error.message}`)
    })
  }
  stream.write(text)
}

export function isInteractive(): boolean {
  return isatty(0) && isatty(2)
}

/** The lines must be safe already, since they may hold colour. */
export function printText(lines: readonly string[]): void {
  if (lines.length > 0) send(process.stdout, `${lines.join('\n')}\n`)
}

export function printJson(data: object): void {
  send(process.stdout, `${safeJson(data)}\n`)
}

export function printWarning(message: string): void {
  send(process.stderr, `moot: ${safeLine(message)}\n`)
}

export function printError(message: string): void {
  send(process.stderr, `moot: ${safe(message)}\n`)
}

export function printProgress(text: string): void {
  send(process.stderr, text)
}

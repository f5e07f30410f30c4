import { fstatSync, writeSync } from 'node:fs'
import { safe, safeLine } from '@mootbook/core'
import { safeJson } from '@mootbook/core/view'

// Node's stream and tty modules cost several milliseconds to load, so only a terminal gets them.

export function isTerminal(descriptor: 0 | 1 | 2): boolean {
  if (!fstatSync(descriptor).isCharacterDevice()) return false
  return [() => process.stdin, () => process.stdout, () => process.stderr][descriptor]?.().isTTY === true
}

function send(descriptor: 1 | 2, text: string): void {
  if (isTerminal(descriptor)) {
    process[descriptor === 1 ? 'stdout' : 'stderr'].write(text)
    return
  }
  for (let rest = Buffer.from(text); rest.length > 0; ) {
    try {
      rest = rest.subarray(writeSync(descriptor, rest))
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException
      // A reader such as `head` may leave early (EOF on Windows), and a lost warning is no reason to fail.
      if (code === 'EPIPE' || code === 'EOF' || (code !== 'EAGAIN' && descriptor === 2)) return
      if (code !== 'EAGAIN') throw error
      // The pipe is full and does not block, so give its reader a moment.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1)
    }
  }
}

export function isInteractive(): boolean {
  return isTerminal(2) && isTerminal(0)
}

/** The lines must be safe already, since they may hold colour. */
export function printText(lines: readonly string[]): void {
  if (lines.length > 0) send(1, `${lines.join('\n')}\n`)
}

/** The text must be safe already. */
export function printRaw(text: string): void {
  send(1, text)
}

export function printJson(data: object): void {
  send(1, `${safeJson(data)}\n`)
}

export function printWarning(message: string): void {
  send(2, `moot: ${safeLine(message)}\n`)
}

/** The lines must be safe already. */
export function printNotice(lines: readonly string[]): void {
  send(2, `moot: ${lines.join('\n')}\n`)
}

export function printError(message: string): void {
  send(2, `moot: ${safe(message)}\n`)
}

export function printProgress(text: string): void {
  send(2, text)
}

import { LIMITS, MootError, safe, safeLine } from '@mootbook/core'
import { safeJson } from '@mootbook/core/view'
import { decodeText, type Progress } from '@mootbook/sdk'
import { UsageError } from '../usage-error.js'
import type { Io } from './io.js'

/** Leaves room for UTF-16 and CRLF. Core checks the exact size once the text is decoded. */
const MAX_INPUT_BYTES: number = 4 * LIMITS.textBytes
/** Work that ends sooner than this shows no progress. */
const QUIET_MS = 400
const BAR_WIDTH = 24
export const CLEAR_LINE = '\r\x1b[K'

export function normalizeText(text: string): string {
  return text.replaceAll('\r\n', '\n').trim()
}

/** What a command prints, reads and asks. Messages are stripped of control characters here. */
export class Terminal {
  constructor(private readonly io: Io) {}

  /** Whether there is a person to ask. */
  get isInteractive(): boolean {
    return this.io.isTerminal(2) && this.io.isTerminal(0)
  }

  /** Whether a line on standard error can be drawn again in place. */
  get canRedraw(): boolean {
    return this.io.isTerminal(2) && this.io.env.TERM !== 'dumb'
  }

  /** The caller must have made the lines safe, since they may hold colour. */
  print(lines: readonly string[]): void {
    if (lines.length > 0) this.io.write(1, `${lines.join('\n')}\n`)
  }

  printJson(data: object): void {
    this.io.write(1, `${safeJson(data)}\n`)
  }

  /** Prints one line on standard error. */
  warn(message: string): void {
    this.notice([safeLine(message)])
  }

  /** Prints on standard error, keeping the message's line breaks. */
  error(message: string): void {
    this.notice([safe(message)])
  }

  /** Prints lines that are already safe on standard error. */
  notice(lines: readonly string[]): void {
    this.io.write(2, `moot: ${lines.join('\n')}\n`)
  }

  /** Shows long work on standard error: a bar in a terminal, and a line for each quarter elsewhere. */
  progressMeter(activity: string): (progress: Progress) => void {
    const live = this.canRedraw
    let startedAt: number | undefined
    let shownStep: number | undefined
    return ({ done, total }) => {
      if (done >= total) {
        if (live && shownStep !== undefined) this.io.write(2, CLEAR_LINE)
        startedAt = shownStep = undefined
        return
      }
      startedAt ??= Date.now()
      const percent = Math.floor((100 * done) / total)
      const step = live ? percent : Math.floor(percent / 25)
      if (Date.now() - startedAt < QUIET_MS || step === shownStep) return
      shownStep = step
      const bar = '█'.repeat(Math.round((BAR_WIDTH * percent) / 100)).padEnd(BAR_WIDTH, '░')
      if (live) this.io.write(2, `${CLEAR_LINE}${activity} ${bar} ${percent}%`)
      else this.warn(`${activity.toLowerCase()}, ${percent}%`)
    }
  }

  /** Anything but a yes, including the end of input, is a no. */
  async confirm(question: string, signal?: AbortSignal): Promise<boolean> {
    const answer = await this.io.ask(`${question} [y/N] `, signal)
    return /^y(es)?$/i.test(answer?.trim() ?? '')
  }

  /** Returns the argument, or else piped input. Returns undefined if there is neither. */
  async readText(argument: string | undefined): Promise<string | undefined> {
    if (argument !== undefined && argument !== '-') return normalizeText(argument)
    if (this.io.isTerminal(0) && argument === undefined) return undefined
    const chunks: Buffer[] = []
    let size = 0
    for await (const chunk of this.io.stdin()) {
      chunks.push(chunk)
      size += chunk.length
      if (size > MAX_INPUT_BYTES) {
        throw new MootError(
          'TOO_LARGE',
          'The text on standard input is over the limit of 1 MB. Shorten or split it.',
        )
      }
    }
    const text = normalizeText(decodeText(Buffer.concat(chunks), 'Standard input'))
    // A program that forgot the argument usually leaves an open, empty pipe.
    if (text === '' && argument === undefined)
      throw new UsageError('The text is missing: there is no argument, and standard input is blank.')
    return text
  }

  /** For text that may be left out: standard input is read only if the argument is `-`. */
  async optionalText(argument: string | undefined): Promise<string | undefined> {
    return argument === undefined ? undefined : this.readText(argument)
  }

  async requiredText(argument: string | undefined, name: string): Promise<string> {
    const text = await this.readText(argument)
    if (text === undefined)
      throw new UsageError(`The ${name} is missing. Give it as an argument, or pipe it in.`)
    return text
  }
}

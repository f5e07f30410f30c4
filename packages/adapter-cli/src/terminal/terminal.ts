import { safe, safeLine } from '@mootbook/core'
import { safeJson } from '@mootbook/core/view'
import type { Progress } from '@mootbook/sdk'
import type { Io } from './io.js'

export const CLEAR_LINE = '\r\x1b[K'
/** Work that ends sooner than this shows no progress. */
const QUIET_MS = 400
const BAR_WIDTH = 24
const MAX_WIDTH = 100
const MIN_WIDTH = 20
/** Wrapping measures every character, which is too slow for a longer line such as a pasted dump. */
const MAX_WRAPPED_LENGTH = 20_000

/** How renderers lay text out for standard output. */
export interface Style {
  /** True in a terminal. In a pipe, output is compact and nothing is wrapped. */
  roomy: boolean
  colors: Record<'bold' | 'dim' | 'red' | 'green' | 'yellow' | 'blue' | 'cyan', (text: string) => string>
  /** Entries of this KB are shown without their KB's name. */
  homeKb?: string
  /** Splits `text` into lines that fit the terminal after `indent` columns of something else. */
  wrap(text: string, indent: number): string[]
}

/** No colour and no wrapping. */
export const PLAIN: Style = {
  roomy: false,
  colors: {
    bold: String,
    dim: String,
    red: String,
    green: String,
    yellow: String,
    blue: String,
    cyan: String,
  },
  wrap: (text) => text.split('\n'),
}

async function loadWrapper(width: number): Promise<Style['wrap']> {
  const { default: wrapAnsi } = await import('wrap-ansi')
  return (text, indent) =>
    text.split('\n').flatMap((line) => {
      if (line.length > MAX_WRAPPED_LENGTH) return [line]
      // Indentation means something in code and lists, so it is kept on every piece.
      const lead = /^[ \t]{0,16}/.exec(line)?.[0] ?? ''
      const room = Math.max(MIN_WIDTH, width - indent - lead.length)
      return wrapAnsi(line, room, { hard: true })
        .split('\n')
        .map((piece) => lead + piece)
    })
}

/** Prints answers on standard output, and warnings and progress on standard error. */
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

  async style(): Promise<Style> {
    const { NO_COLOR, FORCE_COLOR, TERM } = this.io.env
    const roomy = this.io.isTerminal(1)
    const hasColor = FORCE_COLOR ? !['0', 'false'].includes(FORCE_COLOR) : roomy && TERM !== 'dumb'
    return {
      roomy,
      colors: hasColor && !NO_COLOR ? (await import('picocolors')).default.createColors(true) : PLAIN.colors,
      wrap: roomy ? await loadWrapper(Math.min(this.io.columns() || 80, MAX_WIDTH)) : PLAIN.wrap,
    }
  }

  /** The lines may hold colour, so the caller must have removed other control characters. */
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

  /** Prints on standard error. The caller must have removed control characters. */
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
}

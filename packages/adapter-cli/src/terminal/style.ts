import type { Io } from './io.js'

const WIDEST = 100
const NARROWEST = 20
/** Wrapping measures every character, which is too slow for a pasted dump. */
const LONGEST_WRAPPED = 20_000

type Colors = Record<'bold' | 'dim' | 'red' | 'green' | 'yellow' | 'blue' | 'cyan', (text: string) => string>

const NO_COLORS: Colors = {
  bold: String,
  dim: String,
  red: String,
  green: String,
  yellow: String,
  blue: String,
  cyan: String,
}

export interface Style {
  /** True in a terminal. In a pipe, output is compact and nothing is wrapped. */
  roomy: boolean
  colors: Colors
  /** The KB whose entries need no mark of where they are from. */
  homeKb?: string
  /** The lines of `text`, fitted to the terminal beside `indent` columns of something else. */
  wrap(text: string, indent: number): string[]
}

/** No colour and no wrapping. */
export const PLAIN: Style = { roomy: false, colors: NO_COLORS, wrap: (text) => text.split('\n') }

export async function outputStyle(io: Io): Promise<Style> {
  const { NO_COLOR, FORCE_COLOR, TERM } = io.env
  const roomy = io.isTerminal(1)
  const wanted = FORCE_COLOR ? !['0', 'false'].includes(FORCE_COLOR) : roomy && TERM !== 'dumb'
  const colors = wanted && !NO_COLOR ? (await import('picocolors')).default.createColors(true) : NO_COLORS
  if (!roomy) return { ...PLAIN, colors }

  const { default: wrapAnsi } = await import('wrap-ansi')
  const width = Math.min(io.columns() || 80, WIDEST)
  const wrapLine = (line: string, indent: number): string[] => {
    if (line.length > LONGEST_WRAPPED) return [line]
    // Indentation means something in code and lists, so it is kept on every piece.
    const lead = /^[ \t]{0,16}/.exec(line)?.[0] ?? ''
    const room = Math.max(NARROWEST, width - indent - lead.length)
    return wrapAnsi(line, room, { hard: true })
      .split('\n')
      .map((piece) => lead + piece)
  }
  return { roomy, colors, wrap: (text, indent) => text.split('\n').flatMap((line) => wrapLine(line, indent)) }
}

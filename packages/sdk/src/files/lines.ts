/** Whole lines, put at the end of a file. */
export interface LinesAddition {
  lines: string[]
  /** How many line ends went before them. */
  lead: number
}

const LINE: RegExp = /[^\r\n]*(?:\r\n|\n|\r)|[^\r\n]+/g
const FINAL_END: RegExp = /(?:\r\n|\n|\r)$/

export function lineEndOf(text: string): string {
  return /\r\n|\n|\r/.exec(text)?.[0] ?? '\n'
}

export function linesOf(text: string): string[] {
  return text.match(LINE) ?? []
}

export function appendLines(text: string, lines: string[]): { text: string; addition: LinesAddition } {
  const end = lineEndOf(text)
  const last = linesOf(text).at(-1)
  const lead = last === undefined ? 0 : Number(!FINAL_END.test(last)) + Number(last.trim() !== '')
  return { text: text + end.repeat(lead) + lines.join(end) + end, addition: { lines, lead } }
}

/** A formatter may have been over the file. */
function bare(line: string | undefined): string | undefined {
  return line?.replace(/\s/g, '').replaceAll("'", '"')
}

/** The text without the lines, or nothing if they no longer stand together. */
export function removeLines(text: string, { lines, lead }: LinesAddition): string | undefined {
  const all = linesOf(text)
  const start = all.findLastIndex((_, first) =>
    lines.every((line, index) => bare(line) === bare(all[first + index])),
  )
  if (start < 0) return undefined
  const hasBlankLine = lead > 0 && bare(all[start - 1]) === ''
  const before = all.slice(0, start).join('')
  const after = all.slice(start + lines.length).join('')
  if (!hasBlankLine) return before + after
  // What was written after them still needs a line of its own.
  if (after !== '') return all.slice(0, start - 1).join('') + after
  const shorter = before.replace(FINAL_END, '')
  return lead > 1 ? shorter.replace(FINAL_END, '') : shorter
}

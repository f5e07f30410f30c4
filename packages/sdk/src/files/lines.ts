// Adds and removes whole lines of a text, and leaves its line ends as they are.

/** Lines that were added at the end of a file. */
export interface LinesAddition {
  lines: string[]
  /** How many line ends were added before them. */
  lead: number
}

const LINE: RegExp = /[^\r\n]*(?:\r\n|\n|\r)|[^\r\n]+/g
const FINAL_END: RegExp = /(?:\r\n|\n|\r)$/

/** Returns the text's first line end, or `\n` if it has none. */
export function findLineEnd(text: string): string {
  return /\r\n|\n|\r/.exec(text)?.[0] ?? '\n'
}

export function splitKeepingEnds(text: string): string[] {
  return text.match(LINE) ?? []
}

/** Adds lines at the end, after a blank line. */
export function appendLines(text: string, lines: string[]): { text: string; addition: LinesAddition } {
  const end = findLineEnd(text)
  const last = splitKeepingEnds(text).at(-1)
  const lead = last === undefined ? 0 : Number(!FINAL_END.test(last)) + Number(last.trim() !== '')
  return { text: text + end.repeat(lead) + lines.join(end) + end, addition: { lines, lead } }
}

/** Drops the spacing and the style of quotes, which a formatter may have changed. */
function unformatted(line: string | undefined): string | undefined {
  return line?.replace(/\s/g, '').replaceAll("'", '"')
}

/** Undoes `appendLines`. Returns undefined if the lines no longer stand together. */
export function removeLines(text: string, { lines, lead }: LinesAddition): string | undefined {
  const all = splitKeepingEnds(text)
  const start = all.findLastIndex((_, first) =>
    lines.every((line, index) => unformatted(line) === unformatted(all[first + index])),
  )
  if (start < 0) return undefined
  const hasBlankLine = lead > 0 && unformatted(all[start - 1]) === ''
  const before = all.slice(0, start).join('')
  const after = all.slice(start + lines.length).join('')
  if (!hasBlankLine) return before + after
  // What was written after them still needs a line of its own.
  if (after !== '') return all.slice(0, start - 1).join('') + after
  const shorter = before.replace(FINAL_END, '')
  return lead > 1 ? shorter.replace(FINAL_END, '') : shorter
}

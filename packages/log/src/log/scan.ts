import { withFile } from '../fs-errors.js'
import { GNOSIS_FILE, type LogFile } from '../layout.js'
import { isTorn, type Line, parseLine } from './line.js'
import { chunksOf, linesOf, TOO_LONG, withLogFile } from './source.js'

/** A line that is not blank, with its place. */
export type LogLine = NonNullable<Line> & { file: string; line: number }

/** Leaves out a segment's torn last line. */
export function* linesIn(file: string, bytes: Buffer, linesBefore: number = 0): Generator<LogLine> {
  let line = linesBefore
  for (const text of linesOf(bytes)) {
    const parsed = parseLine(text)
    line++
    if (parsed && ('value' in parsed || file === GNOSIS_FILE || !isTorn(text)))
      yield { ...parsed, file, line }
  }
}

/** Reads a file itself, whatever the index holds. */
export function scan(file: LogFile, visit: (line: LogLine) => void): void {
  const { name } = file
  withFile('read', name, () =>
    withLogFile(file, (source) => {
      let line = 0
      for (const { bytes } of chunksOf(source, 0)) {
        if (bytes) for (const each of linesIn(name, bytes, line)) visit(each)
        else visit({ file: name, line: line + 1, fault: TOO_LONG })
        line += bytes ? [...linesOf(bytes)].length : 1
      }
    }),
  )
}

import { Transform } from 'node:stream'
import { jsonBulkFault } from '@mootbook/core/driver'

const LINE_FEED = 0x0a

/**
 * Passes on whole lines, without a BOM or blank ones, the last even if it has no line end. A line past `maxBytes`,
 * or with too many values, is dropped, where the SDK would close the connection.
 */
export function wholeLines(maxBytes: number, onDropped: (why: string) => void): Transform {
  let parts: Buffer[] = []
  let length = 0
  const add = (part: Buffer): void => {
    length += part.length
    if (length > maxBytes) parts = []
    else parts.push(part)
  }
  const endLine = (): void => {
    // A BOM counts as white space here.
    const line = Buffer.concat(parts).toString().trim()
    const fault = length > maxBytes ? `it is over the limit of ${maxBytes / 2 ** 20} MB` : jsonBulkFault(line)
    if (fault) onDropped(fault)
    else if (line !== '') lines.push(`${line}\n`)
    parts = []
    length = 0
  }
  const lines: Transform = new Transform({
    transform(chunk: Buffer, _, done) {
      let rest = chunk
      for (let end = rest.indexOf(LINE_FEED); end >= 0; end = rest.indexOf(LINE_FEED)) {
        add(rest.subarray(0, end))
        endLine()
        rest = rest.subarray(end + 1)
      }
      add(rest)
      done()
    },
    flush(done) {
      endLine()
      done()
    },
  })
  return lines
}

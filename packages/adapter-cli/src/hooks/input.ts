import { decodeText } from '@mootbook/sdk'

/** A call carries the whole of a file that is being written. */
const MOST_BYTES: number = 32 * 1024 * 1024

function parse(chunks: readonly Buffer[]): unknown {
  const bytes = Buffer.concat(chunks)
  // A stray byte in a prompt is no reason to refuse it, so only a byte order mark asks for care.
  return JSON.parse((bytes[0] ?? 0) < 0x80 ? bytes.toString() : decodeText(bytes, 'Standard input'))
}

/** The JSON on standard input, as soon as it is whole: a host need not close the pipe. */
export function readInput(): Promise<unknown> {
  const chunks: Buffer[] = []
  let size = 0
  return new Promise((resolve, reject) => {
    const attempt = (isLast: boolean): void => {
      try {
        resolve(parse(chunks))
      } catch {
        // The parser's own message would quote the prompt.
        if (isLast) reject(new Error('Standard input must be one JSON object, as a host sends it.'))
      }
    }
    process.stdin
      .on('error', reject)
      .on('end', () => attempt(true))
      .on('data', (chunk: Buffer) => {
        chunks.push(chunk)
        size += chunk.length
        if (size > MOST_BYTES) reject(new Error('Standard input is over the limit of 32 MB.'))
        else if (
          chunk
            .toString('latin1', Math.max(0, chunk.length - 8))
            .trimEnd()
            .endsWith('}')
        )
          attempt(false)
      })
  })
}

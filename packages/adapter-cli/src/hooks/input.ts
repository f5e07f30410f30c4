import { decodeText } from '@mootbook/sdk'

/** A call carries the whole of a file that is being written. */
const MOST_BYTES: number = 32 * 1024 * 1024

/** Nothing unless the chunks are whole JSON. */
function parsed(chunks: readonly Buffer[]): unknown {
  try {
    const bytes = Buffer.concat(chunks)
    // A stray byte in a prompt is no reason to refuse it, so only a byte order mark asks for care.
    return JSON.parse((bytes[0] ?? 0) < 0x80 ? bytes.toString() : decodeText(bytes, 'Standard input'))
  } catch {
    return undefined
  }
}

/**
 * The JSON on standard input, as soon as it is whole: a host need not close the pipe. `fs` would be
 * quicker to load than a stream, but its reads block, and then not even the deadline can end the process.
 */
export function readInput(): Promise<unknown> {
  const chunks: Buffer[] = []
  let size = 0
  return new Promise((resolve, reject) => {
    const take = (): boolean => {
      const input = parsed(chunks)
      if (input === undefined) return false
      process.stdin.removeAllListeners('data').removeAllListeners('end').pause()
      resolve(input)
      return true
    }
    process.stdin
      .on('error', reject)
      .on(
        'end',
        () => take() || reject(new Error('Standard input must be one JSON object, as a host sends it.')),
      )
      .on('data', (chunk: Buffer) => {
        chunks.push(chunk)
        size += chunk.length
        if (size > MOST_BYTES) reject(new Error('Standard input is over the limit of 32 MB.'))
        else if (/}[\s\0]*$/.test(chunk.subarray(-8).toString('latin1'))) take()
      })
  })
}

import { readSync } from 'node:fs'
import { jsonBulkFault } from '@mootbook/core/driver'
import { decodeText } from '../../text.js'

/** A call carries the whole of a file that is being written. */
const MOST_BYTES: number = 32 * 1024 * 1024
/** Each try at unfinished input parses all of it. After this much in all, the end of input is waited for. */
const MOST_BYTES_TRIED: number = 4 * MOST_BYTES
const FIRST_READ_BYTES: number = 64 * 1024

interface WithBindings {
  binding(name: 'pipe_wrap'): { Pipe: new (type: 0) => { open(descriptor: number): number } }
}

/**
 * What is waiting on standard input, if that can be had without blocking. `process.stdin` takes a tenth of
 * a hook's time to load, and only this deprecated binding makes a pipe non-blocking without it. Where the
 * binding is gone or fails, the stream reads everything.
 */
function waiting(): Buffer[] {
  try {
    if (process.platform === 'win32') return []
    // A host may take a warning on standard error for the answer.
    process.noDeprecation ||= true
    const { Pipe } = (process as unknown as WithBindings).binding('pipe_wrap')
    if (new Pipe(0).open(0) !== 0) return []
    const bytes = Buffer.allocUnsafe(FIRST_READ_BYTES)
    return [bytes.subarray(0, readSync(0, bytes))]
  } catch {
    return []
  }
}

function unlessThrown<Result>(work: () => Result): Result | undefined {
  try {
    return work()
  } catch {
    return undefined
  }
}

/** Nothing unless the chunks are whole JSON. */
function parsed(chunks: readonly Buffer[]): unknown {
  const bytes = Buffer.concat(chunks)
  // A stray byte in a prompt is no reason to refuse it, so only a byte order mark asks for care.
  const json =
    (bytes[0] ?? 0) < 0x80 ? bytes.toString() : unlessThrown(() => decodeText(bytes, 'Standard input'))
  if (json === undefined) return undefined
  const bulk = jsonBulkFault(json)
  if (bulk) throw new Error(`Standard input was refused: ${bulk}.`)
  return unlessThrown(() => JSON.parse(json))
}

/** The JSON on standard input, as soon as it is whole: a host need not close the pipe. */
export async function readInput(): Promise<unknown> {
  const chunks = waiting()
  let input = parsed(chunks)
  if (input !== undefined) return input
  let [size, tried] = [0, 0]
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    chunks.push(chunk)
    size += chunk.length
    if (size > MOST_BYTES) throw new Error('Standard input is over the limit of 32 MB.')
    if (tried > MOST_BYTES_TRIED || !/}\s*$/.test(chunk.subarray(-8).toString('latin1'))) continue
    tried += size
    input = parsed(chunks)
    if (input !== undefined) return input
  }
  input = parsed(chunks)
  if (input === undefined) throw new Error('Standard input must be one JSON object, as a host sends it.')
  return input
}

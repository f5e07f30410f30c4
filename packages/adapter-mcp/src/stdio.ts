import { Transform } from 'node:stream'
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js'
import { ErrorCode } from '@modelcontextprotocol/sdk/types.js'
import { jsonBulkFault } from '@mootbook/core/driver'
import { createSession } from './handlers.js'
import { MAX_MESSAGE_BYTES, type RunningServer, reportWarning, type ServerOptions } from './session.js'

const LINE_FEED = 0x0a

/**
 * Passes on whole lines, including a last one with no line end, and leaves out a BOM and blank lines. It drops a
 * line that is too long or has too many values, where the SDK would close the connection.
 */
function filterLines(onDropped: (why: string) => void): Transform {
  let parts: Buffer[] = []
  let length = 0
  const add = (part: Buffer): void => {
    length += part.length
    if (length > MAX_MESSAGE_BYTES) parts = []
    else parts.push(part)
  }
  const endLine = (): void => {
    // Trimming also removes a BOM.
    const line = Buffer.concat(parts).toString().trim()
    const fault =
      length > MAX_MESSAGE_BYTES
        ? `it is over the limit of ${MAX_MESSAGE_BYTES / 2 ** 20} MB`
        : jsonBulkFault(line)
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

/** Serves one client on standard input and output, until the input ends. */
export async function serveStdio(options: ServerOptions = {}): Promise<RunningServer> {
  const { stdin, stdout } = process
  const session = createSession(options)
  const input = filterLines((why) => skipLine(ErrorCode.InvalidRequest, why))
  // The filter has bounded the lines already.
  const transport = new StdioServerTransport(input, stdout, { maxBufferSize: Number.MAX_SAFE_INTEGER })

  function skipLine(code: number, why: string): void {
    const message = `A line of input was skipped: ${why}.`
    reportWarning({ code: 'PROTOCOL', message }, options)
    void transport.send({ jsonrpc: '2.0', error: { code, message } })
  }
  transport.onerror = (error) =>
    error instanceof SyntaxError
      ? skipLine(ErrorCode.ParseError, 'it is not JSON')
      : skipLine(ErrorCode.InvalidRequest, 'it is not JSON-RPC')

  const close = (): Promise<void> => {
    stdin.unpipe(input).pause()
    return session.close()
  }
  const closed = new Promise<void>((resolve) => {
    transport.onclose = () => resolve(close())
  })
  input.once('end', close)
  // Each answer that waits for a full pipe listens for it to drain.
  stdout.setMaxListeners(0).on('error', close)
  await session.server.connect(transport)
  stdin.once('error', close).pipe(input)
  return { closed, close }
}

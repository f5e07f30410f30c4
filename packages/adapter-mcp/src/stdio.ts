import { PassThrough, Writable } from 'node:stream'
import { deserializeMessage, type JSONRPCMessage, ProtocolErrorCode } from '@modelcontextprotocol/server'
import { StdioServerTransport, serveStdio as serve } from '@modelcontextprotocol/server/stdio'
import { jsonBulkFault } from '@mootbook/core/driver'
import { createSoleServer } from './handlers.js'
import {
  MAX_MESSAGE_BYTES,
  type RunningServer,
  reportWarning,
  type ServerOptions,
  Session,
} from './session.js'

const LINE_FEED = 0x0a

/** Reads a message from each line, including a last one with no line end. A BOM and blank lines are ignored. */
function readMessages(
  onMessage: (message: JSONRPCMessage) => void,
  onSkipped: (why: string, code?: number) => void,
): Writable {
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
    parts = []
    length = 0
    try {
      if (fault) onSkipped(fault)
      else if (line !== '') onMessage(deserializeMessage(line))
    } catch (error) {
      if (error instanceof SyntaxError) onSkipped('it is not JSON', ProtocolErrorCode.ParseError)
      else onSkipped('it is not JSON-RPC')
    }
  }
  return new Writable({
    write(chunk: Buffer, _, done) {
      let rest = chunk
      for (let end = rest.indexOf(LINE_FEED); end >= 0; end = rest.indexOf(LINE_FEED)) {
        add(rest.subarray(0, end))
        endLine()
        rest = rest.subarray(end + 1)
      }
      add(rest)
      done()
    },
    final(done) {
      endLine()
      done()
    },
  })
}

/** Serves one client on standard input and output, until the input ends. Its first message picks the revision. */
export async function serveStdio(options: ServerOptions = {}): Promise<RunningServer> {
  const { stdin, stdout } = process
  const session = new Session(options)
  // The SDK's reader would close at a long line, drop a bad one in silence, and at the end of input abandon the
  // calls under way. So its transport only writes.
  const transport = new StdioServerTransport(new PassThrough(), stdout)
  const connection = serve(({ era }) => createSoleServer(session, era), { transport })
  const input = readMessages(
    (message) => transport.onmessage?.(message),
    (why, code = ProtocolErrorCode.InvalidRequest) => {
      const message = `A line of input was skipped: ${why}.`
      reportWarning({ code: 'PROTOCOL', message }, options)
      transport.send({ jsonrpc: '2.0', error: { code, message } }).catch(() => {})
    },
  )

  let stop: () => void
  const closed = new Promise<void>((resolve) => {
    stop = resolve
  }).then(async () => {
    stdin.unpipe(input).pause()
    await session.close()
    await connection.close()
  })
  const close = (): Promise<void> => {
    stop()
    return closed
  }
  // Each answer that waits for a full pipe listens for it to drain.
  stdout.setMaxListeners(0).on('error', close)
  stdin.once('error', close).pipe(input).once('finish', close)
  return { closed, close }
}

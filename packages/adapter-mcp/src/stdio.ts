import { wholeLines } from './lines.js'
import { type RunningServer, type ServerOptions, warnOf } from './options.js'
import { ErrorCode, MAX_MESSAGE_BYTES, StdioServerTransport } from './protocol.js'
import { Session } from './session.js'

/** Serves one client on standard input and output, until the input ends. */
export async function serveStdio(options: ServerOptions = {}): Promise<RunningServer> {
  const { stdin, stdout } = process
  const session = new Session(options)
  const input = wholeLines(MAX_MESSAGE_BYTES, (why) => skip(ErrorCode.InvalidRequest, why))
  // The lines are bounded already.
  const transport = new StdioServerTransport(input, stdout, { maxBufferSize: Number.MAX_SAFE_INTEGER })

  function skip(code: number, why: string): void {
    const message = `A line of input was skipped: ${why}.`
    warnOf({ code: 'PROTOCOL', message }, options)
    void transport.send({ jsonrpc: '2.0', error: { code, message } })
  }
  transport.onerror = (error) =>
    error instanceof SyntaxError
      ? skip(ErrorCode.ParseError, 'it is not JSON')
      : skip(ErrorCode.InvalidRequest, 'it is not JSON-RPC')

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
  await session.connect(transport)
  stdin.once('error', close).pipe(input)
  return { closed, close }
}

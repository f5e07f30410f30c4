import { MootError } from '@mootbook/core'
import { type RunningServer, type ServerOptions, warnOf } from './options.js'
import { MAX_MESSAGE_BYTES, StdioServerTransport } from './protocol.js'
import { Session } from './session.js'

function faultOf(error: Error): string {
  if (error instanceof SyntaxError) return 'A line of input was skipped: it is not JSON.'
  return error.name === 'ZodError' ? 'A line of input was skipped: it is not JSON-RPC.' : error.message
}

/** Serves one client on standard input and output, until the input ends. */
export async function serveStdio(options: ServerOptions = {}): Promise<RunningServer> {
  const { stdin, stdout } = process
  const session = new Session(options)
  const transport = new StdioServerTransport(stdin, stdout, { maxBufferSize: MAX_MESSAGE_BYTES })
  transport.onerror = (error) => warnOf({ code: 'PROTOCOL', message: faultOf(error) }, options)

  let isAskedToStop = false
  const close = (): Promise<void> => {
    isAskedToStop = true
    stdin.pause()
    return session.close()
  }
  const closed = new Promise<void>((resolve, reject) => {
    // The transport closes by itself only when a line is too long for it.
    transport.onclose = () => {
      const wasAsked = isAskedToStop
      const tooLarge = new MootError('TOO_LARGE', 'The server stopped: a message was over the limit of 8 MB.')
      close()
        .finally(() => stdin.destroy())
        .then(() => (wasAsked ? resolve() : reject(tooLarge)), reject)
    }
  })
  stdin.once('end', close).once('error', close)
  // Each answer that waits for a full pipe listens for it to drain.
  stdout.setMaxListeners(0).on('error', close)
  await session.connect(transport)
  return { closed, close }
}

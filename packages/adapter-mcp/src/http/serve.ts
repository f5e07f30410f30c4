import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import { MootError, messageOf } from '@mootbook/core'
import { isLoopback, listen, type Refusal, refusalOf } from '@mootbook/sdk/serve'
import { type RunningServer, type ServerOptions, warnOf } from '../options.js'
import { Sessions } from './sessions.js'

const PATH = '/mcp'
const DEFAULT_PORT = 7668
const SERVER_ERROR = -32000
/** How long a client has to take its last answers when the server stops. */
const LINGER_MS = 1_000

export interface HttpOptions extends ServerOptions {
  /** 127.0.0.1 by default. Any address but loopback needs `token`. */
  host?: string
  /** 7668 by default. 0 picks a free one. */
  port?: number
  /** When given, every request must bring it as a bearer token. */
  token?: string
  /** 64 by default. */
  maxSessions?: number
  /** How long a session lasts with no request or stream open: 1,800 by default. */
  idleSeconds?: number
}

export interface HttpServer extends RunningServer {
  url: string
}

function refuse(response: ServerResponse, { status, message, headers }: Refusal): void {
  response.writeHead(status, { 'content-type': 'application/json', ...headers })
  response.end(JSON.stringify({ jsonrpc: '2.0', id: null, error: { code: SERVER_ERROR, message } }))
}

function checkAccess(host: string, token: string | undefined): void {
  if (token !== undefined && !/^[!-~]+$/.test(token))
    throw new MootError('INVALID_INPUT', 'The token must be ASCII letters, digits or signs, with no spaces.')
  if (token === undefined && !isLoopback(host))
    throw new MootError(
      'DENIED',
      `${JSON.stringify(host)} is not a loopback address, so it needs a token. Set MOOT_MCP_TOKEN to a long random string.`,
    )
}

export async function serve(options: HttpOptions): Promise<HttpServer> {
  const { port = DEFAULT_PORT, token, maxSessions = 64, idleSeconds = 1_800 } = options
  // "localhost" is not looked up, since a hosts file can point it anywhere.
  const host = (options.host ?? 'localhost').replace(/^localhost$/i, '127.0.0.1').replace(/^\[(.*)\]$/, '$1')
  checkAccess(host, token)
  const onLoopback = isLoopback(host)
  const sessions = new Sessions({ ...options, ignoresRoots: !onLoopback }, { maxSessions, idleSeconds })
  let closing: Promise<void> | undefined

  async function route(request: IncomingMessage, response: ServerResponse): Promise<Refusal | undefined> {
    const refusal = await refusalOf(request.headers, { onLoopback, token })
    if (refusal) return refusal
    if (request.url?.replace(/\/?(\?.*)?$/, '') !== PATH)
      return { status: 404, message: `The MCP server is at ${PATH}.` }
    return closing ? { status: 503, message: 'The server is stopping.' } : sessions.handle(request, response)
  }

  const server = createServer(async (request, response) => {
    try {
      const refusal = await route(request, response)
      if (refusal) refuse(response, refusal)
    } catch (error) {
      warnOf({ code: 'PROTOCOL', message: `A request failed: ${messageOf(error)}` }, options)
      response.destroy()
    }
  })
  const url = (await listen(server, host, port)) + PATH

  let markClosed: (outcome: Promise<void>) => void
  const closed = new Promise<void>((resolve) => {
    markClosed = resolve
  })
  async function stop(): Promise<void> {
    const stopped = new Promise((resolve) => server.close(resolve))
    await sessions.close()
    await new Promise(setImmediate)
    server.closeIdleConnections()
    const timer = setTimeout(() => server.closeAllConnections(), LINGER_MS)
    await stopped
    clearTimeout(timer)
  }
  return {
    url,
    closed,
    close() {
      closing ??= stop()
      markClosed(closing)
      return closing
    },
  }
}

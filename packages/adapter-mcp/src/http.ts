import { randomUUID } from 'node:crypto'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js'
import { MootError, messageOf } from '@mootbook/core'
import { checkHeaders, createAccountCheck, isLoopback, listen, type Refusal } from '@mootbook/sdk/serve'
import { createSession } from './handlers.js'
import {
  MAX_MESSAGE_BYTES,
  type RunningServer,
  reportWarning,
  type ServerOptions,
  type Session,
  type SessionOptions,
} from './session.js'

const PATH = '/mcp'
const DEFAULT_PORT = 7668
const SERVER_ERROR = -32000
/** How long a client has to take its last answers when the server stops. */
const LINGER_MS = 1_000
const TOKEN_ADVICE = 'Set MOOT_MCP_TOKEN to a long random string.'

export interface HttpOptions extends ServerOptions {
  /** 127.0.0.1 by default. Any address but loopback needs `token`. */
  host?: string
  /** 7668 by default. 0 picks a free one. */
  port?: number
  /** When given, every request must bring it as a bearer token. Without it, on Linux, other accounts are refused. */
  token?: string
  /** 64 by default. */
  maxSessions?: number
  /** How long a session lasts with no request or stream open: 1,800 by default. */
  idleSeconds?: number
}

export interface HttpServer extends RunningServer {
  url: string
}

interface Connection {
  session: Session
  transport: StreamableHTTPServerTransport
  /** How many responses are still open, including the client's event stream. */
  openResponses: number
  idleTimer?: NodeJS.Timeout
}

class SessionTable {
  /** By session id, starting with the least recently used. */
  private readonly byId: Map<string, Connection> = new Map()
  /** Those whose first request is still being answered. */
  private readonly starting: Set<Connection> = new Set()
  /** Every session that has not finished closing. */
  private readonly unclosed: Set<Session> = new Set()

  constructor(private readonly options: SessionOptions & { maxSessions: number; idleSeconds: number }) {}

  /** Answers a request, or returns why not. */
  async handle(request: IncomingMessage, response: ServerResponse): Promise<Refusal | undefined> {
    const id = request.headers['mcp-session-id']?.toString()
    if (id === undefined) return this.start(request, response)
    const connection = this.byId.get(id)
    if (!connection)
      return { status: 404, message: 'This session has ended. Start another with "initialize".' }
    this.byId.delete(id)
    this.byId.set(id, connection)
    await this.forward(connection, request, response)
    return undefined
  }

  async close(): Promise<void> {
    await Promise.all([...this.unclosed].map((session) => session.close()))
  }

  private async start(request: IncomingMessage, response: ServerResponse): Promise<Refusal | undefined> {
    if (request.method !== 'POST')
      return { status: 400, message: 'This is an MCP server. Start a session by posting "initialize".' }
    const { maxSessions } = this.options
    const answering = [...this.byId.values()].filter(({ openResponses }) => openResponses > 0)
    if (new Set([...this.starting, ...answering]).size >= maxSessions)
      return { status: 503, message: `All ${maxSessions} sessions are in use. Close one, and try again.` }

    const transport = new StreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      maxRequestBodySize: MAX_MESSAGE_BYTES,
      onsessioninitialized: (id) => {
        // Many clients leave without ending their session, so a full table drops its oldest idle one.
        const idle = [...this.byId.values()].find(({ openResponses }) => openResponses === 0)
        if (idle && this.byId.size >= maxSessions) this.end(idle)
        this.byId.set(id, connection)
      },
    })
    const session = createSession({ ...this.options, onCancelled: (id) => transport.closeSSEStream(id) })
    const connection: Connection = { session, transport, openResponses: 0 }
    transport.onclose = () => this.end(connection)
    this.unclosed.add(session)
    this.starting.add(connection)
    try {
      await session.server.connect(transport)
      await this.forward(connection, request, response)
    } finally {
      this.starting.delete(connection)
      if (transport.sessionId === undefined) this.end(connection)
    }
    return undefined
  }

  private async forward(
    connection: Connection,
    request: IncomingMessage,
    response: ServerResponse,
  ): Promise<void> {
    clearTimeout(connection.idleTimer)
    connection.openResponses += 1
    response.once('close', () => {
      connection.openResponses -= 1
      if (connection.openResponses === 0 && this.byId.has(connection.transport.sessionId ?? ''))
        connection.idleTimer = setTimeout(() => this.end(connection), this.options.idleSeconds * 1000).unref()
    })
    await connection.transport.handleRequest(request, response)
  }

  private end({ session, transport, idleTimer }: Connection): void {
    clearTimeout(idleTimer)
    this.byId.delete(transport.sessionId ?? '')
    session.close().finally(() => this.unclosed.delete(session))
  }
}

function refuse(response: ServerResponse, { status, message, headers }: Refusal): void {
  response.writeHead(status, { 'content-type': 'application/json', ...headers })
  response.end(JSON.stringify({ jsonrpc: '2.0', id: null, error: { code: SERVER_ERROR, message } }))
}

export async function serve(options: HttpOptions): Promise<HttpServer> {
  const { port = DEFAULT_PORT, token, maxSessions = 64, idleSeconds = 1_800 } = options
  // "localhost" is not looked up, since a hosts file can point it anywhere.
  const host = (options.host ?? 'localhost').replace(/^localhost$/i, '127.0.0.1').replace(/^\[(.*)\]$/, '$1')
  const onLoopback = isLoopback(host)
  if (token !== undefined && !/^[!-~]+$/.test(token))
    throw new MootError('INVALID_INPUT', 'The token must be ASCII letters, digits or signs, with no spaces.')
  if (token === undefined && !onLoopback)
    throw new MootError(
      'DENIED',
      `${JSON.stringify(host)} is not a loopback address, so it needs a token. ${TOKEN_ADVICE}`,
    )

  const server = createServer()
  const url = (await listen(server, host, port)) + PATH
  const isOwnAccount = token === undefined ? createAccountCheck(server) : () => true
  if (!isOwnAccount) {
    const message = `With no token, any account on this machine can connect and act as you. ${TOKEN_ADVICE}`
    reportWarning({ code: 'PROTOCOL', message }, options)
  }
  const sessions = new SessionTable({ ...options, maxSessions, idleSeconds, ignoresRoots: !onLoopback })
  let closing: Promise<void> | undefined

  async function route(request: IncomingMessage, response: ServerResponse): Promise<Refusal | undefined> {
    if (isOwnAccount?.(request.socket) === false)
      return {
        status: 403,
        message:
          'Only the account that started this server may use it, unless it is given a token (MOOT_MCP_TOKEN).',
      }
    const refusal = checkHeaders(request.headers, { onLoopback, token })
    if (refusal) return refusal
    if (request.url?.replace(/\/?(\?.*)?$/, '') !== PATH)
      return { status: 404, message: `The MCP server is at ${PATH}.` }
    return closing ? { status: 503, message: 'The server is stopping.' } : sessions.handle(request, response)
  }

  server.on('request', async (request, response) => {
    try {
      const refusal = await route(request, response)
      if (refusal) refuse(response, refusal)
    } catch (error) {
      reportWarning({ code: 'PROTOCOL', message: `A request failed: ${messageOf(error)}` }, options)
      response.destroy()
    }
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
    closed: new Promise((resolve) => server.once('close', () => resolve(closing))),
    close() {
      closing ??= stop()
      return closing
    },
  }
}

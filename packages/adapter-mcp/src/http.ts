import { randomUUID } from 'node:crypto'
import { createServer as createHttpServer, type IncomingMessage, type ServerResponse } from 'node:http'
import { NodeStreamableHTTPServerTransport, toNodeHandler, toWebRequest } from '@modelcontextprotocol/node'
import { createMcpHandler, isLegacyRequest, ProtocolErrorCode } from '@modelcontextprotocol/server'
import { MootError, messageOf } from '@mootbook/core'
import { isObject } from '@mootbook/core/driver'
import {
  checkHeaders,
  createAccountCheck,
  type Refusal as HttpRefusal,
  isLoopback,
  listen,
} from '@mootbook/sdk/serve'
import { createServer, createSoleServer } from './handlers.js'
import {
  MAX_MESSAGE_BYTES,
  type RunningServer,
  reportWarning,
  type ServerOptions,
  Session,
  type SessionOptions,
} from './session.js'

const PATH = '/mcp'
const DEFAULT_PORT = 7668
const BODY_LIMIT: { maxRequestBodySize: number } = { maxRequestBodySize: MAX_MESSAGE_BYTES }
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

type Limits = SessionOptions & { maxSessions: number; idleSeconds: number }
/** `code` is the JSON-RPC error's. */
type Refusal = HttpRefusal & { code?: number }

interface Endpoint {
  /** Answers a request, or returns why not. */
  handle(request: IncomingMessage, response: ServerResponse): Promise<Refusal | undefined>
  close(): Promise<void>
}

interface Connection {
  session: Session
  transport: NodeStreamableHTTPServerTransport
  /** How many responses are still open, including the client's event stream. */
  openResponses: number
  idleTimer?: NodeJS.Timeout
}

/** The sessions of the clients that speak a revision up to 2025-11-25. */
class SessionTable {
  /** By session id, starting with the least recently used. */
  private readonly byId: Map<string, Connection> = new Map()
  /** Those whose first request is still being answered. */
  private readonly starting: Set<Connection> = new Set()
  /** Every session that has not finished closing. */
  private readonly unclosed: Set<Connection> = new Set()

  constructor(private readonly options: Limits) {}

  /** Answers a request, or returns why not. */
  async handle(
    request: IncomingMessage,
    response: ServerResponse,
    body: unknown,
  ): Promise<Refusal | undefined> {
    const id = request.headers['mcp-session-id']?.toString()
    if (id === undefined) return this.start(request, response, body)
    const connection = this.byId.get(id)
    if (!connection)
      return { status: 404, message: 'This session has ended. Start another with "initialize".' }
    this.byId.delete(id)
    this.byId.set(id, connection)
    await this.forward(connection, request, response, body)
    return undefined
  }

  async close(): Promise<void> {
    await Promise.all([...this.unclosed].map((connection) => this.end(connection)))
  }

  private async start(
    request: IncomingMessage,
    response: ServerResponse,
    body: unknown,
  ): Promise<Refusal | undefined> {
    if (request.method !== 'POST')
      return { status: 400, message: 'This is an MCP server. Start a session by posting "initialize".' }
    const { maxSessions } = this.options
    const answering = [...this.byId.values()].filter(({ openResponses }) => openResponses > 0)
    if (new Set([...this.starting, ...answering]).size >= maxSessions)
      return { status: 503, message: `All ${maxSessions} sessions are in use. Close one, and try again.` }

    const transport = new NodeStreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (id) => {
        // Many clients leave without ending their session, so a full table drops its oldest idle one.
        const idle = [...this.byId.values()].find(({ openResponses }) => openResponses === 0)
        if (idle && this.byId.size >= maxSessions) this.end(idle)
        this.byId.set(id, connection)
      },
    })
    const session = new Session({ ...this.options, onCancelled: (id) => transport.closeSSEStream(id) })
    const connection: Connection = { session, transport, openResponses: 0 }
    transport.onclose = () => this.end(connection)
    this.unclosed.add(connection)
    this.starting.add(connection)
    try {
      await createSoleServer(session, 'legacy').connect(transport)
      await this.forward(connection, request, response, body)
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
    body: unknown,
  ): Promise<void> {
    clearTimeout(connection.idleTimer)
    connection.openResponses += 1
    response.once('close', () => {
      connection.openResponses -= 1
      if (connection.openResponses === 0 && this.byId.has(connection.transport.sessionId ?? ''))
        connection.idleTimer = setTimeout(() => this.end(connection), this.options.idleSeconds * 1000).unref()
    })
    await connection.transport.handleRequest(request, response, body)
  }

  private async end(connection: Connection): Promise<void> {
    const { session, transport, idleTimer } = connection
    clearTimeout(idleTimer)
    this.byId.delete(transport.sessionId ?? '')
    await session.close()
    await transport.close()
    this.unclosed.delete(connection)
  }
}

/** Serves the requests of revision 2026-07-28, which belong to no session, and hands the others to `sessions`. */
function createEndpoint(options: Limits): Endpoint {
  const sessions = new SessionTable(options)
  const shared = new Session(options)
  const handler = createMcpHandler(() => createServer(shared, 'modern'), { legacy: 'reject' })
  shared.onListChanged = (list) => handler.notify[`${list}Changed`]()
  const handleStateless = toNodeHandler(handler, BODY_LIMIT)
  return {
    async handle(request, response) {
      let copy: Request
      let body: unknown
      try {
        copy = await toWebRequest(request, undefined, BODY_LIMIT)
        body = request.method === 'POST' ? await copy.json() : undefined
      } catch (error) {
        if (isObject(error) && error.status === 413)
          return { status: 413, message: messageOf(error), headers: { connection: 'close' } }
        return { status: 400, code: ProtocolErrorCode.ParseError, message: 'The body is not JSON.' }
      }
      if (await isLegacyRequest(copy, body)) return sessions.handle(request, response, body)
      await handleStateless(request, response, body)
      return undefined
    },
    async close() {
      await Promise.all([sessions.close(), shared.close().then(handler.close)])
    },
  }
}

function refuse(response: ServerResponse, { status, message, headers, code = SERVER_ERROR }: Refusal): void {
  response.writeHead(status, { 'content-type': 'application/json', ...headers })
  response.end(JSON.stringify({ jsonrpc: '2.0', id: null, error: { code, message } }))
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

  const server = createHttpServer()
  const url = (await listen(server, host, port)) + PATH
  const isOwnAccount = token === undefined ? createAccountCheck(server) : () => true
  if (!isOwnAccount) {
    const message = `With no token, any account on this machine can connect and act as you. ${TOKEN_ADVICE}`
    reportWarning({ code: 'PROTOCOL', message }, options)
  }
  const endpoint = createEndpoint({ ...options, maxSessions, idleSeconds, ignoresRoots: !onLoopback })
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
    return closing ? { status: 503, message: 'The server is stopping.' } : endpoint.handle(request, response)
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
    await endpoint.close()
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

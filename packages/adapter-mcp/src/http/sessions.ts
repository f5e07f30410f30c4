import { randomUUID } from 'node:crypto'
import type { IncomingMessage, ServerResponse } from 'node:http'
import type { Refusal } from '@mootbook/sdk/serve'
import { MAX_MESSAGE_BYTES } from '../protocol.js'
import { Session, type SessionOptions } from '../session.js'
import { StreamableHTTPServerTransport } from './transport.js'

export interface SessionLimits {
  maxSessions: number
  idleSeconds: number
}

interface Held {
  session: Session
  transport: StreamableHTTPServerTransport
  /** Requests whose responses are still open, the client's event stream included. */
  open: number
  timer?: NodeJS.Timeout
}

/** The sessions of an HTTP server. */
export class Sessions {
  private readonly options: SessionOptions
  private readonly limits: SessionLimits
  /** By id, from the least recently used. */
  private readonly held: Map<string, Held> = new Map()
  /** Those whose first request is still being answered. */
  private readonly starting: Set<Held> = new Set()
  /** Every session that has not finished closing. */
  private readonly all: Set<Session> = new Set()

  constructor(options: SessionOptions, limits: SessionLimits) {
    this.options = options
    this.limits = limits
  }

  /** Answers a request, or says why not. */
  async handle(request: IncomingMessage, response: ServerResponse): Promise<Refusal | undefined> {
    const id = request.headers['mcp-session-id']
    if (id === undefined) return this.start(request, response)
    const held = this.held.get(String(id))
    if (!held) return { status: 404, message: 'This session has ended. Start another with "initialize".' }
    this.held.delete(String(id))
    this.held.set(String(id), held)
    await this.pass(held, request, response)
    return undefined
  }

  async close(): Promise<void> {
    await Promise.all([...this.all].map((session) => session.close()))
  }

  private async start(request: IncomingMessage, response: ServerResponse): Promise<Refusal | undefined> {
    if (request.method !== 'POST')
      return { status: 400, message: 'This is an MCP server. Start a session by posting "initialize".' }
    const { maxSessions } = this.limits
    if (this.busy() >= maxSessions)
      return { status: 503, message: `All ${maxSessions} sessions are in use. Close one, and try again.` }

    const transport = new StreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      maxRequestBodySize: MAX_MESSAGE_BYTES,
      onsessioninitialized: (id) => {
        // Many clients leave without a word, so a full table gives up its stalest idle session.
        const idle = [...this.held.values()].find(({ open }) => open === 0)
        if (idle && this.held.size >= maxSessions) this.end(idle)
        this.held.set(id, held)
      },
    })
    const session = new Session({ ...this.options, onCancelled: (id) => transport.closeSSEStream(id) })
    const held: Held = { session, transport, open: 0 }
    transport.onclose = () => this.end(held)
    this.all.add(session)
    this.starting.add(held)
    try {
      await session.connect(transport)
      await this.pass(held, request, response)
    } finally {
      this.starting.delete(held)
      if (transport.sessionId === undefined) this.end(held)
    }
    return undefined
  }

  private busy(): number {
    return new Set([...this.starting, ...[...this.held.values()].filter(({ open }) => open > 0)]).size
  }

  private async pass(held: Held, request: IncomingMessage, response: ServerResponse): Promise<void> {
    clearTimeout(held.timer)
    held.open += 1
    response.once('close', () => {
      held.open -= 1
      if (held.open === 0 && this.held.has(held.transport.sessionId ?? ''))
        held.timer = setTimeout(() => this.end(held), this.limits.idleSeconds * 1000).unref()
    })
    await held.transport.handleRequest(request, response)
  }

  private end({ session, transport, timer }: Held): void {
    clearTimeout(timer)
    this.held.delete(transport.sessionId ?? '')
    session.close().finally(() => this.all.delete(session))
  }
}

// Posts with Node's own HTTP client, which loads several times faster than `fetch` or undici. Every
// hook pays for that load.
import http, { type Agent, type IncomingMessage } from 'node:http'

export const MAX_REPLY_MB = 128
export const REPLY_TOO_LARGE = 'REPLY_TOO_LARGE'
/** Shorter than servers keep an idle connection, so that no request is sent on one that is being closed. */
const IDLE_MS = 3000

export interface Post {
  url: string
  headers: Record<string, string>
  body: string
  signal: AbortSignal
}

export interface Answer {
  status: number
  text: string
  retryAfter?: string
}

/** Follows no redirect and uses no proxy. */
export class Http {
  #agent: Agent | undefined
  #isClosed = false

  async post({ url, headers, body, signal }: Post): Promise<Answer> {
    const { Agent, request } = url.startsWith('https:') ? await import('node:https') : http
    if (this.#isClosed) throw Object.assign(new Error(), { code: 'CLOSED' })
    this.#agent ??= new Agent({ keepAlive: true, timeout: IDLE_MS })
    const options = { method: 'POST', headers, signal, agent: this.#agent }
    const reply = await new Promise<IncomingMessage>((resolve, reject) => {
      request(url, options, resolve).on('error', reject).end(body)
    })
    const chunks: Buffer[] = []
    let bytes = 0
    for await (const chunk of reply) {
      chunks.push(chunk)
      bytes += chunk.length
      if (bytes > MAX_REPLY_MB * 2 ** 20) throw Object.assign(new Error(), { code: REPLY_TOO_LARGE })
    }
    const text = Buffer.concat(chunks).toString()
    return { status: reply.statusCode ?? 0, text, retryAfter: reply.headers['retry-after'] }
  }

  /** Breaks off the requests that are under way. */
  close(): void {
    this.#isClosed = true
    this.#agent?.destroy()
  }
}

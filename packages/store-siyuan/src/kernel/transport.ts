import { MootError } from '@mootbook/core'
import type { Agent } from 'undici'
import type { Address } from './address.js'

const MOST_REPLY_MB = 128
/** With these, no byte of the request can have reached the kernel. */
const NEVER_CONNECTED: RegExp =
  /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|EHOSTUNREACH|ENETUNREACH|EADDRNOTAVAIL|UND_ERR_CONNECT_TIMEOUT)$|CERT|SSL|TLS/

export const ADDRESS_ADVICE: string = 'Check "siyuan.url" in your user config, or MOOT_SIYUAN_URL.'

const unanswered: WeakSet<object> = new WeakSet()

/** The request may have reached the kernel, and no usable answer came back. */
export function noAnswer(message: string): MootError {
  const error = new MootError('UNREACHABLE', message)
  unanswered.add(error)
  return error
}

/** Whether the request that failed with this error may have been carried out all the same. */
export function mayHaveLanded(error: unknown): boolean {
  return error instanceof MootError && unanswered.has(error)
}

export interface Reply {
  status: number
  retryAfter: string | undefined
  text: string
}

/** One POST, within a time and a size. It follows no redirect and uses no proxy, so the token goes to one place. */
export class Transport {
  private readonly address: Address
  private readonly timeoutSeconds: number
  #agent: Promise<Agent> | undefined

  constructor(address: Address, timeoutSeconds: number) {
    this.address = address
    this.timeoutSeconds = timeoutSeconds
  }

  async post(endpoint: string, body: object): Promise<Reply> {
    const timeout = Math.ceil(this.timeoutSeconds * 1000)
    this.#agent ??= import('undici').then(
      ({ Agent }) => new Agent({ headersTimeout: 0, bodyTimeout: 0, connect: { timeout } }),
    )
    const agent = await this.#agent
    const { origin, pathname } = new URL(`${this.address.base}/api/${endpoint}`)
    const deadline = new AbortController()
    const timer = setTimeout(() => deadline.abort(), timeout)
    try {
      const reply = await agent.request({
        origin,
        path: pathname,
        method: 'POST',
        headers: this.address.headers(),
        body: JSON.stringify(body),
        signal: deadline.signal,
      })
      const retryAfter = [reply.headers['retry-after']].flat()[0]
      return { status: reply.statusCode, retryAfter, text: await this.textOf(reply.body) }
    } catch (error) {
      throw error instanceof MootError ? error : this.explained(error, deadline.signal.aborted)
    } finally {
      clearTimeout(timer)
    }
  }

  async close(): Promise<void> {
    const agent = this.#agent
    this.#agent = undefined
    await (await agent)?.destroy()
  }

  private async textOf(body: AsyncIterable<Buffer>): Promise<string> {
    const chunks: Buffer[] = []
    let size = 0
    for await (const chunk of body) {
      size += chunk.length
      if (size > MOST_REPLY_MB * 2 ** 20)
        throw noAnswer(
          `The reply from ${this.address.base} is over ${MOST_REPLY_MB} MB. Ask for less at once.`,
        )
      chunks.push(chunk)
    }
    return Buffer.concat(chunks).toString()
  }

  /** Keeps only the code of the cause: undici's errors can hold the bytes that were exchanged. */
  private explained(error: unknown, timedOut: boolean): MootError {
    const { base } = this.address
    if (timedOut) {
      return noAnswer(
        `SiYuan at ${base} did not answer within ${this.timeoutSeconds} s. See whether it is stuck, or raise "siyuan.timeoutSeconds" in your user config.`,
      )
    }
    const { code, name } = error as { code?: unknown; name?: unknown }
    const cause = String(code ?? name)
    return NEVER_CONNECTED.test(cause)
      ? new MootError('UNREACHABLE', `Cannot reach SiYuan at ${base} (${cause}). Start it. ${ADDRESS_ADVICE}`)
      : noAnswer(`The connection to SiYuan at ${base} broke (${cause}). See whether it is still running.`)
  }
}

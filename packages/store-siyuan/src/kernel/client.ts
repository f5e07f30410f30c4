import { MootError } from '@mootbook/core'
import { isObject } from '@mootbook/core/driver'
import { Address } from './address.js'
import type { DataOf, Endpoint, RequestOf } from './endpoints.js'
import { Gate, TOKEN_ADVICE } from './gate.js'
import { ADDRESS_ADVICE, noAnswer, type Reply, Transport } from './transport.js'

const DEFAULT_TIMEOUT_SECONDS = 30
const MOST_TIMEOUT_SECONDS = 86_400
const INDEXING = 3
const LONGEST_QUOTE = 300

export interface ConnectionOptions {
  /** `http://127.0.0.1:6806` by default. */
  url?: string
  /** The API token. SiYuan on this machine needs none unless it has a lock-screen password. */
  token?: string
  /** How long one request may take. 30 by default. */
  timeoutSeconds?: number
}

/** Failures come with HTTP 200 too, and a code of 0 does not prove that anything was done. */
export interface Answer<Data> {
  code: number
  /** Often translated: show it, never match on it. */
  msg: string
  data: Data
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}

/** Speaks the kernel's protocol. It never repeats a request. */
export class Client {
  /** Safe to show. */
  readonly url: string
  private readonly address: Address
  private readonly transport: Transport
  private readonly gate: Gate
  private loggedIn: boolean = false

  constructor({ url, token, timeoutSeconds = DEFAULT_TIMEOUT_SECONDS }: ConnectionOptions) {
    if (
      typeof timeoutSeconds !== 'number' ||
      !(timeoutSeconds > 0 && timeoutSeconds <= MOST_TIMEOUT_SECONDS)
    ) {
      throw new MootError(
        'BAD_CONFIG',
        `"siyuan.timeoutSeconds" must be a number above 0 and at most ${MOST_TIMEOUT_SECONDS}.`,
      )
    }
    this.address = new Address(url, token)
    this.url = this.address.base
    this.transport = new Transport(this.address, timeoutSeconds)
    this.gate = Gate.of(this.url)
  }

  /** The `data` of the reply. Any code but 0 is thrown: `BUSY` while the kernel indexes, else `STORAGE`. */
  async call<Name extends Endpoint>(endpoint: Name, body: RequestOf<Name>): Promise<DataOf<Name>> {
    const { code, msg, data } = await this.ask(endpoint, body)
    if (code === 0) return data
    if (code === INDEXING)
      throw new MootError('BUSY', 'SiYuan is rebuilding its index. Try again when it is done.')
    throw new MootError('STORAGE', `SiYuan refused ${endpoint}: ${msg || `code ${code}`}`)
  }

  /** Like `call`, for a caller to whom a code other than 0 is an answer. */
  ask<Name extends Endpoint>(endpoint: Name, body: RequestOf<Name>): Promise<Answer<DataOf<Name>>> {
    const send = async (): Promise<Answer<DataOf<Name>>> => {
      this.gate.check()
      const answer = this.answerOf(await this.transport.post(endpoint, body))
      // This one endpoint never looks at the token.
      if (endpoint !== 'system/version') {
        this.loggedIn = true
        this.gate.accepted()
      }
      return answer as Answer<DataOf<Name>>
    }
    return this.loggedIn ? send() : this.gate.inTurn(send)
  }

  /** Lets one request past a breaker that has opened. */
  reopen(): void {
    this.gate.reopen()
  }

  close(): Promise<void> {
    return this.transport.close()
  }

  notSiyuan(what: string): MootError {
    return noAnswer(`${this.url} does not answer like SiYuan: ${what}. ${ADDRESS_ADVICE}`)
  }

  /** Text from the kernel, made fit for a message. */
  shown(text: string): string {
    return this.address
      .withoutSecrets(text)
      .replace(/[\p{Cc}\s]+/gu, ' ')
      .slice(0, LONGEST_QUOTE)
  }

  private answerOf({ status, retryAfter, text }: Reply): Answer<unknown> {
    if (status === 429) throw this.gate.pause(retryAfter)
    if (status === 401 || status === 403) {
      this.loggedIn = false
      this.gate.refused()
      const what = this.address.hasLogin ? 'refused the token' : 'needs a token'
      throw new MootError('UNAUTHORIZED', `SiYuan at ${this.url} ${what} (HTTP ${status}). ${TOKEN_ADVICE}`)
    }
    if (status >= 300 && status < 400)
      throw this.notSiyuan(`it redirects (HTTP ${status}), which is not followed`)
    if (status !== 200) throw this.notSiyuan(`it gave HTTP ${status}`)
    const answer = parsed(text)
    if (answer === undefined) throw this.notSiyuan('its reply is not JSON')
    if (!isObject(answer) || typeof answer.code !== 'number') throw this.notSiyuan('its reply has no code')
    const msg = typeof answer.msg === 'string' ? this.shown(answer.msg) : ''
    return { code: answer.code, msg, data: answer.data ?? null }
  }
}

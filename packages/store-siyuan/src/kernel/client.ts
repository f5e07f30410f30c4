// Sends requests to a SiYuan kernel, and turns its failures into errors that say what to do.
import { digest, MootError } from '@mootbook/core'
import { createQueue, isObject, percentDecoded } from '@mootbook/core/driver'
import type { Endpoint, Endpoints } from './api.js'
import { type Answer, Http, MAX_REPLY_MB, REPLY_TOO_LARGE } from './http.js'
import { KernelMemo } from './memo.js'

const DEFAULT_URL = 'http://127.0.0.1:6806'
const MAX_TIMEOUT_SECONDS = 86_400
const MAX_REFUSALS = 3
/** A call during the kernel's lockout extends it, so its own Retry-After is too short to trust. */
const MIN_PAUSE_MS = 60_000
/** After these errors, no byte of the request can have reached the kernel. */
const NEVER_CONNECTED: RegExp =
  /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|EHOSTUNREACH|ENETUNREACH|EADDRNOTAVAIL|EPROTO)$|CERT|SSL|TLS/
/** What SQL says, untranslated, while the kernel replaces its index with an empty one. */
const NO_INDEX: RegExp = /(database is (closed|nil)|no such table: blocks)$/
const URL_ADVICE = 'Check "siyuan.url" in your user config, or MOOT_SIYUAN_URL.'
const TOKEN_ADVICE =
  'Copy the API token from SiYuan\'s settings into "siyuan.token" in your user config, or MOOT_SIYUAN_TOKEN.'

export interface ConnectionOptions {
  /** `http://127.0.0.1:6806` by default. */
  url?: string
  /** The API token. SiYuan on this machine needs none unless it has a lock-screen password. */
  token?: string
  /** How long one request may take. 30 by default. */
  timeoutSeconds?: number
}

/** Failures come with HTTP 200 too, and a code of 0 does not prove that anything was done. */
interface Reply<Name extends Endpoint> {
  code: number
  /** Often translated: show it, never match on it. */
  msg: string
  data: Endpoints[Name][1]
}

const unanswered: WeakSet<object> = new WeakSet()

function noAnswer(message: string): MootError {
  const error = new MootError('UNREACHABLE', message)
  unanswered.add(error)
  return error
}

/** Whether a request failed without a usable answer, and so may have been carried out all the same. */
export function isUnanswered(error: unknown): boolean {
  return unanswered.has(error as object)
}

function indexing(): MootError {
  return new MootError('BUSY', 'SiYuan is rebuilding its index. Try again when it is done.')
}

export function checkNotIndexing(code: number): void {
  if (code === 3) throw indexing()
}

/** By URL, so that all the stores of a process share one. */
const loginQueues: Map<string, ReturnType<typeof createQueue>> = new Map()

/**
 * Keeps the user from being locked out of a kernel, which counts failed logins by client address. Each hook is a new
 * process, so the counts are shared through the memo.
 */
class LoginBreaker {
  /** Logins that may be refused go one at a time, or a burst would pass before the breaker trips. */
  readonly enqueue: ReturnType<typeof createQueue>

  /** `login` is a digest of the token or password. */
  constructor(
    private readonly url: string,
    private readonly login: string,
    private readonly memo: KernelMemo,
  ) {
    this.enqueue = loginQueues.get(url) ?? createQueue()
    loginQueues.set(url, this.enqueue)
  }

  /** Throws unless a request may be sent now. */
  check(): void {
    const { pausedUntil = 0, refusals } = this.memo.read()
    const seconds = Math.ceil((pausedUntil - Date.now()) / 1000)
    if (seconds > 0)
      throw new MootError(
        'UNAUTHORIZED',
        `SiYuan at ${this.url} is locking this client out (HTTP 429). Calls are paused for ${seconds} s, since each would extend the lock. Check the token, then wait.`,
      )
    if ((refusals?.[this.login] ?? 0) >= MAX_REFUSALS)
      throw new MootError(
        'UNAUTHORIZED',
        `SiYuan at ${this.url} refused the login ${MAX_REFUSALS} times, so it is no longer sent. ${TOKEN_ADVICE} To try the same one again, run "moot doctor".`,
      )
  }

  pause(retryAfter: string = ''): void {
    const asked = /^\s*\d+\s*$/.test(retryAfter)
      ? Number(retryAfter) * 1000
      : Date.parse(retryAfter) - Date.now()
    const wait = Number.isFinite(asked) ? Math.max(asked, MIN_PAUSE_MS) : MIN_PAUSE_MS
    this.memo.update(({ pausedUntil = 0 }) => ({ pausedUntil: Math.max(pausedUntil, Date.now() + wait) }))
  }

  addRefusal(): void {
    const { login } = this
    this.memo.update(({ refusals }) => ({ refusals: { ...refusals, [login]: (refusals?.[login] ?? 0) + 1 } }))
  }

  limitRefusals(most: number): void {
    if ((this.memo.read().refusals?.[this.login] ?? 0) > most)
      this.memo.update(({ refusals }) => ({ refusals: { ...refusals, [this.login]: most || undefined } }))
  }
}

function parseUrl(url: string): URL {
  const parsed = URL.canParse(url) ? new URL(url) : undefined
  if (parsed?.protocol === 'http:' || parsed?.protocol === 'https:') return parsed
  // The URL is not quoted, because a password cannot be cut out of one that does not parse.
  throw new MootError(
    'BAD_CONFIG',
    `The SiYuan address is not an http or https URL. Set "siyuan.url" in your user config, or MOOT_SIYUAN_URL, to one like ${DEFAULT_URL}.`,
  )
}

/** Never repeats a request. It follows no redirect and uses no proxy, so the token goes to one place only. */
export class Client {
  /** Has no login, query or final slash, so it is safe to show. */
  readonly url: string
  // These are # fields so that printing a store cannot show them.
  readonly #authorization: string | undefined
  readonly #secrets: string[]
  readonly #http = new Http()
  readonly memo: KernelMemo
  /** How many requests have been answered. */
  answered = 0
  private readonly timeoutSeconds: number
  private readonly breaker: LoginBreaker
  private loggedIn = false

  constructor({ url = DEFAULT_URL, token = '', timeoutSeconds = 30 }: ConnectionOptions) {
    if (typeof timeoutSeconds !== 'number' || !(timeoutSeconds > 0 && timeoutSeconds <= MAX_TIMEOUT_SECONDS))
      throw new MootError(
        'BAD_CONFIG',
        `"siyuan.timeoutSeconds" must be a number above 0 and at most ${MAX_TIMEOUT_SECONDS}.`,
      )
    const { origin, pathname, username, password } = parseUrl(String(url).trim())
    if (typeof token !== 'string' || /[^\x21-\x7e]/.test(token.trim()))
      throw new MootError(
        'BAD_CONFIG',
        "The SiYuan token has a space or a character that no token has. Copy it again from SiYuan's settings.",
      )
    const key = token.trim()
    const login = `${percentDecoded(username)}:${percentDecoded(password)}`
    const basic = username || password ? Buffer.from(login).toString('base64') : ''
    this.#authorization = key ? `Token ${key}` : basic ? `Basic ${basic}` : undefined
    this.#secrets = [key, basic, percentDecoded(password), password].filter(Boolean)
    this.url = origin + pathname.replace(/\/+$/, '')
    this.timeoutSeconds = timeoutSeconds
    this.memo = new KernelMemo(this.url)
    this.breaker = new LoginBreaker(this.url, digest(this.#authorization ?? ''), this.memo)
  }

  /** Returns the reply's `data`. Any code but 0 is thrown: `BUSY` while the kernel indexes, else `STORAGE`. */
  async call<Name extends Endpoint>(endpoint: Name, body: Endpoints[Name][0]): Promise<Endpoints[Name][1]> {
    const { code, msg, data } = await this.tryCall(endpoint, body)
    checkNotIndexing(code)
    if (code !== 0) throw new MootError('STORAGE', `SiYuan refused ${endpoint}: ${msg || `code ${code}`}`)
    return data
  }

  /** Like `call`, but returns the whole reply whatever its code. */
  tryCall<Name extends Endpoint>(endpoint: Name, body: Endpoints[Name][0]): Promise<Reply<Name>> {
    const send = async (): Promise<Reply<Name>> => {
      this.breaker.check()
      const { status, text, retryAfter } = await this.post(endpoint, body)
      this.answered++
      this.checkStatus(status, retryAfter)
      const reply = this.parseReply<Name>(text)
      // That endpoint never looks at the token.
      if (endpoint !== 'system/version') {
        this.loggedIn = true
        this.breaker.limitRefusals(0)
      }
      return reply
    }
    return this.loggedIn ? send() : this.breaker.enqueue(send)
  }

  /** Lets one more login past the breaker. A pause after HTTP 429 stays in force. */
  allowLogin(): void {
    this.breaker.limitRefusals(MAX_REFUSALS - 1)
  }

  close(): void {
    this.#http.close()
  }

  notSiyuan(what: string): MootError {
    return noAnswer(`${this.url} does not answer like SiYuan: ${what}. ${URL_ADVICE}`)
  }

  /** Makes text from the kernel fit for a message. It may echo the request, and so the token. */
  protected sanitize(text: string): string {
    return this.#secrets
      .reduce((rest, secret) => rest.replaceAll(secret, '[hidden]'), text)
      .replace(/[\p{Cc}\s]+/gu, ' ')
      .slice(0, 300)
  }

  private async post(endpoint: string, body: object): Promise<Answer> {
    const headers = {
      'content-type': 'application/json',
      // Port 6806 can be a proxy inside the kernel. Unless told this, it has each reply gzipped, only to unzip it.
      'accept-encoding': 'identity',
      ...(this.#authorization && { authorization: this.#authorization }),
    }
    const signal = AbortSignal.timeout(Math.ceil(this.timeoutSeconds * 1000))
    const url = `${this.url}/api/${endpoint}`
    try {
      return await this.#http.post({ url, headers, body: JSON.stringify(body), signal })
    } catch (error) {
      // Only the code is kept, because an error can hold the bytes that were exchanged.
      const { code, name } = error as NodeJS.ErrnoException
      throw this.explainFailure(String(code ?? name), signal.aborted)
    }
  }

  private explainFailure(cause: string, timedOut: boolean): MootError {
    const { url } = this
    if (timedOut)
      return noAnswer(
        `SiYuan at ${url} did not answer within ${this.timeoutSeconds} s. See whether it is stuck, or raise "siyuan.timeoutSeconds" in your user config.`,
      )
    if (cause === REPLY_TOO_LARGE)
      return noAnswer(`The reply from ${url} is over ${MAX_REPLY_MB} MB. Ask for less at once.`)
    return NEVER_CONNECTED.test(cause)
      ? new MootError('UNREACHABLE', `Cannot reach SiYuan at ${url} (${cause}). Start it. ${URL_ADVICE}`)
      : noAnswer(`The connection to SiYuan at ${url} broke (${cause}). See whether it is still running.`)
  }

  private checkStatus(status: number, retryAfter?: string): void {
    if (status === 429) {
      this.breaker.pause(retryAfter)
      this.breaker.check()
    }
    if (status === 401 || status === 403) {
      this.loggedIn = false
      this.breaker.addRefusal()
      const what = this.#authorization ? 'refused the token' : 'needs a token'
      throw new MootError('UNAUTHORIZED', `SiYuan at ${this.url} ${what} (HTTP ${status}). ${TOKEN_ADVICE}`)
    }
    if (status >= 300 && status < 400)
      throw this.notSiyuan(`it redirects (HTTP ${status}), which is not followed`)
    if (status !== 200) throw this.notSiyuan(`it gave HTTP ${status}`)
  }

  private parseReply<Name extends Endpoint>(text: string): Reply<Name> {
    let reply: unknown
    try {
      reply = JSON.parse(text)
    } catch {
      throw this.notSiyuan('its reply is not JSON')
    }
    if (!isObject(reply) || typeof reply.code !== 'number') throw this.notSiyuan('its reply has no code')
    // From 3.8.9, this has the general code of failure.
    if (isObject(reply.data) && reply.data.reason === 'indexUnavailable') throw indexing()
    const msg = typeof reply.msg === 'string' ? this.sanitize(reply.msg) : ''
    if (reply.code !== 0 && NO_INDEX.test(msg)) throw indexing()
    return { code: reply.code, msg, data: reply.data ?? null }
  }
}

import { MootError } from '@mootbook/core'
import { percentDecoded } from '@mootbook/core/driver'

const DEFAULT_URL = 'http://127.0.0.1:6806'
const HEADER_SAFE: RegExp = /^[\x21-\x7e]+$/

/** Where a kernel listens and how to log in. The secrets are private fields, which nothing prints. */
export class Address {
  /** Without a login, a query or a final slash, so it is safe to show. */
  readonly base: string
  readonly #authorization: string | undefined
  readonly #secrets: string[]

  constructor(url: string = DEFAULT_URL, token: string = '') {
    const parsed = parse(url)
    const key = typeof token === 'string' ? token.trim() : ' '
    if (key !== '' && !HEADER_SAFE.test(key)) {
      throw new MootError(
        'BAD_CONFIG',
        "The SiYuan token has a space or a character that no token has. Copy it again from SiYuan's settings.",
      )
    }
    const password = percentDecoded(parsed.password)
    const basic = parsed.username || password ? base64(`${percentDecoded(parsed.username)}:${password}`) : ''
    this.base = parsed.origin + parsed.pathname.replace(/\/+$/, '')
    this.#authorization = key ? `Token ${key}` : basic ? `Basic ${basic}` : undefined
    this.#secrets = [key, basic, password, parsed.password].filter((secret) => secret !== '')
  }

  get hasLogin(): boolean {
    return this.#authorization !== undefined
  }

  headers(): Record<string, string> {
    return {
      'content-type': 'application/json',
      // Port 6806 can be a proxy inside the kernel. Unless told this, it has each reply gzipped, only to unzip it.
      'accept-encoding': 'identity',
      ...(this.#authorization && { authorization: this.#authorization }),
    }
  }

  /** For text that came from the other end, which may echo the request. */
  withoutSecrets(text: string): string {
    return this.#secrets.reduce((rest, secret) => rest.replaceAll(secret, '[hidden]'), text)
  }
}

function parse(url: string): URL {
  const typed = String(url).trim()
  const parsed = URL.canParse(typed) ? new URL(typed) : undefined
  if (parsed?.protocol === 'http:' || parsed?.protocol === 'https:') return parsed
  // Not quoted: a password cannot be cut out of an address that does not parse.
  throw new MootError(
    'BAD_CONFIG',
    `The SiYuan address is not an http or https URL. Set "siyuan.url" in your user config, or MOOT_SIYUAN_URL, to one like ${DEFAULT_URL}.`,
  )
}

function base64(text: string): string {
  return Buffer.from(text).toString('base64')
}

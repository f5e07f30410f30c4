import type { IncomingHttpHeaders, OutgoingHttpHeaders, Server } from 'node:http'
import type { AddressInfo } from 'node:net'
import { MootError, messageOf } from '@mootbook/core'

export interface Refusal {
  status: number
  message: string
  headers?: OutgoingHttpHeaders
}

/** A URL's host name is canonical: lower case, with an IPv4 address in four decimal parts. */
function parse(url: string): URL | undefined {
  const parsed = URL.canParse(url) ? new URL(url) : undefined
  return parsed && parsed.href === `${parsed.origin}/` ? parsed : undefined
}

function isLoopbackUrl(url: string): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(parse(url)?.hostname ?? '')
}

/** A host name or address, as a URL spells it. */
export function bracketed(host: string): string {
  return host.includes(':') ? `[${host}]` : host
}

/** Judged by its spelling alone: what another name resolves to can change. */
export function isLoopback(host: string): boolean {
  return isLoopbackUrl(`http://${bracketed(host)}`)
}

/** Digests are compared, so that the time taken tells nothing of the token or its length. */
async function isSame(given: string, token: string): Promise<boolean> {
  // Loaded here, so that a command which serves nothing does not pay for it.
  const { createHash, timingSafeEqual } = await import('node:crypto')
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest()
  return timingSafeEqual(digest(given), digest(token))
}

/**
 * Why a request may not reach the server, if it may not. On loopback, `Host` and `Origin` keep web pages
 * out. Elsewhere the server cannot know its own names, so the token does that. With `sameOrigin`, pages on
 * other ports of this machine are kept out too.
 */
export async function refusalOf(
  { host = '', origin, authorization = '' }: IncomingHttpHeaders,
  { onLoopback, token, sameOrigin }: { onLoopback: boolean; token?: string; sameOrigin?: boolean },
): Promise<Refusal | undefined> {
  if (onLoopback && !isLoopbackUrl(`http://${host}`))
    return { status: 403, message: 'The Host header must be localhost, 127.0.0.1 or [::1].' }
  if (origin !== undefined && (!isLoopbackUrl(origin) || (sameOrigin && origin !== `http://${host}`)))
    return { status: 403, message: 'Requests from web pages at other origins are refused.' }
  if (token !== undefined && !(await isSame(/^Bearer +(\S+)$/i.exec(authorization)?.[1] ?? '', token)))
    return {
      status: 401,
      message: 'Send the token of this server, as "Authorization: Bearer <token>".',
      headers: { 'www-authenticate': 'Bearer' },
    }
  return undefined
}

/** Resolves to the server's origin, as in `http://127.0.0.1:7668`. The error's `cause` is the system's. */
export async function listen(server: Server, host: string, port: number): Promise<string> {
  try {
    await new Promise<void>((resolve, reject) => {
      server.once('error', reject).listen(port, host, () => {
        server.off('error', reject)
        resolve()
      })
    })
  } catch (cause) {
    const isTaken = (cause as NodeJS.ErrnoException).code === 'EADDRINUSE'
    const why = isTaken ? 'the port is in use. Choose another, or 0 for any free one' : messageOf(cause)
    throw new MootError('INVALID_INPUT', `Cannot listen on ${bracketed(host)}:${port}: ${why}.`, { cause })
  }
  const bound = server.address() as AddressInfo
  return `http://${bracketed(bound.address)}:${bound.port}`
}

import { createHash, timingSafeEqual } from 'node:crypto'
import { readFileSync } from 'node:fs'
import type { IncomingHttpHeaders, OutgoingHttpHeaders, Server } from 'node:http'
import type { AddressInfo, Socket } from 'node:net'
import { endianness } from 'node:os'
import { MootError, messageOf } from '@mootbook/core'

export interface Refusal {
  status: number
  message: string
  headers?: OutgoingHttpHeaders
}

/** True for a bare origin on loopback. Parsing makes the host canonical: lower case, and IPv4 in four parts. */
function isLoopbackOrigin(origin: string): boolean {
  if (!URL.canParse(origin)) return false
  const url = new URL(origin)
  return url.href === `${url.origin}/` && /^(localhost|127(\.\d+){3}|\[::1\])$/.test(url.hostname)
}

function formatHost(host: string): string {
  return host.includes(':') ? `[${host}]` : host
}

/** Judges a host by its spelling alone, because what another name resolves to can change. */
export function isLoopback(host: string): boolean {
  return isLoopbackOrigin(`http://${formatHost(host)}`)
}

/** Compares digests, so that the time taken tells nothing of the token or its length. */
function isSameToken(given: string, token: string): boolean {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest()
  return timingSafeEqual(digest(given), digest(token))
}

/**
 * Returns why a request must be refused, or undefined. On loopback, `Host` and `Origin` keep web pages
 * out. Elsewhere the server cannot know its own names, so the token does that. With `sameOrigin`, pages on
 * other ports of this machine are kept out too.
 */
export function checkHeaders(
  { host = '', origin, authorization = '' }: IncomingHttpHeaders,
  { onLoopback, token, sameOrigin }: { onLoopback: boolean; token?: string; sameOrigin?: boolean },
): Refusal | undefined {
  if (onLoopback && !isLoopbackOrigin(`http://${host}`))
    return { status: 403, message: 'The Host header must be localhost, 127.0.0.1 or [::1].' }
  if (origin !== undefined && (!isLoopbackOrigin(origin) || (sameOrigin && origin !== `http://${host}`)))
    return { status: 403, message: 'Requests from web pages at other origins are refused.' }
  if (token !== undefined && !isSameToken(/^Bearer +(\S+)$/i.exec(authorization)?.[1] ?? '', token))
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
    throw new MootError('INVALID_INPUT', `Cannot listen on ${formatHost(host)}:${port}: ${why}.`, { cause })
  }
  const bound = server.address() as AddressInfo
  return `http://${formatHost(bound.address)}:${bound.port}`
}

/** Spells a loopback address and a port as Linux's socket tables do: in hex, in words of the machine's byte order. */
function formatEndpoint(address: string, port: number = 0): string {
  const bytes = Buffer.from(address === '::1' ? [...Array(15).fill(0), 1] : address.split('.').map(Number))
  if (bytes.length % 4 !== 0) return address
  if (endianness() === 'LE') bytes.swap32()
  return `${bytes.toString('hex')}:${port.toString(16).padStart(4, '0')}`.toUpperCase()
}

/** Returns the user id that has this end of a connection open. Returns undefined if the system does not say. */
function findSocketOwner(local: string, remote: string): number | undefined {
  for (const table of ['/proc/net/tcp', '/proc/net/tcp6']) {
    try {
      for (const row of readFileSync(table, 'latin1').split('\n')) {
        const [, from, to, , , , , uid, , inode] = row.trim().split(/\s+/)
        // An IPv6 socket spells an IPv4 address with a prefix. A closed socket has no inode, and passes for root's.
        if (from?.endsWith(local) && to?.endsWith(remote) && inode !== '0') return Number(uid)
      }
    } catch {
      // Only Linux has these tables.
    }
  }
  return undefined
}

/**
 * For a server that listens on loopback: returns a test of whether a client runs under this account, or as root.
 * Returns undefined on a system that does not tell who owns a socket, which is any but Linux.
 */
export function createAccountCheck(server: Server): ((socket: Socket) => boolean) | undefined {
  const { address, port } = server.address() as AddressInfo
  const ownEnd = formatEndpoint(address, port)
  const ownId = findSocketOwner(ownEnd, ':0000')
  if (ownId === undefined) return undefined
  const accepted = new WeakSet<Socket>()
  return (socket) => {
    if (accepted.has(socket)) return true
    const { remoteAddress, remotePort } = socket
    const owner = remoteAddress && findSocketOwner(formatEndpoint(remoteAddress, remotePort), ownEnd)
    if (owner === ownId || owner === 0) accepted.add(socket)
    return accepted.has(socket)
  }
}

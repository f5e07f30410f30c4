import { readFileSync } from 'node:fs'
import { isAbsolute } from 'node:path'
import type { ConnectionOptions as TlsOptions } from 'node:tls'
import { MootError } from '@mootbook/core'
import type { ClientConfig } from 'pg'
import { parse } from 'pg-connection-string'

export interface ConnectionOptions {
  /** `postgres://user:password@host:port/database?sslmode=…`. No message ever holds it. */
  url: string
  /** The longest wait for a connection, a lock or a statement. 10 by default. */
  timeoutSeconds?: number
  /** The most connections that are open at once. 4 by default. */
  poolSize?: number
}

export interface Address {
  config: ClientConfig
  /** How the connection is protected, in words. */
  protection: string
  /** What must be cut from any text that the server or the driver wrote. */
  secrets: string[]
}

const THIS_MACHINE: RegExp = /^(localhost|127(\.\d+){3}|::1|\/.*)$/i
const ESCAPES = 'Percent-encode any / ? # @ or % in the password.'

function bad(problem: string): MootError {
  return new MootError('BAD_CONFIG', `The PostgreSQL URL ${problem}`)
}

function fileOf(parameters: URLSearchParams, name: string): string | undefined {
  const path = parameters.get(name)
  if (!path || (name === 'sslrootcert' && path === 'system')) return undefined
  // A relative path would be found in whichever repository is the working directory.
  if (!isAbsolute(path)) throw bad(`must give ${name} as an absolute path.`)
  try {
    return readFileSync(path, 'utf8')
  } catch (error) {
    throw bad(`has an ${name} that cannot be read (${(error as NodeJS.ErrnoException).code}).`)
  }
}

/** The modes mean what they do in psql. Only the default is stricter. */
function tlsOf(host: string, parameters: URLSearchParams): [ssl: TlsOptions | false, protection: string] {
  const asksForTls = ['ssl', 'sslrootcert', 'sslcert'].some((name) =>
    /^(?!false$|0$)./.test(parameters.get(name) ?? ''),
  )
  const mode =
    parameters.get('sslmode') ||
    process.env.PGSSLMODE ||
    (THIS_MACHINE.test(host) && !asksForTls ? 'disable' : 'verify-full')
  if (mode === 'disable' || host.startsWith('/')) return [false, 'no TLS']
  if (!['require', 'verify-ca', 'verify-full'].includes(mode))
    throw bad(
      'takes an sslmode of verify-full, verify-ca, require or disable. None falls back to plain text.',
    )
  const [ca, cert, key] = ['sslrootcert', 'sslcert', 'sslkey'].map((name) => fileOf(parameters, name))
  // Without `host`, Node would check the certificate of an IP address against "localhost".
  const ssl = { ca, cert, key, host }
  if (mode === 'verify-full' || parameters.get('sslrootcert') === 'system') return [ssl, 'verified TLS']
  if (ca) return [{ ...ssl, checkServerIdentity: () => undefined }, 'TLS, host name not checked']
  if (mode === 'verify-ca') throw bad('needs an sslrootcert for sslmode=verify-ca.')
  return [{ ...ssl, rejectUnauthorized: false }, 'TLS, certificate not checked']
}

export function addressOf(given: unknown): Address {
  const url = typeof given === 'string' ? given.trim() : ''
  const [, base, path = '', query = ''] = /^(postgres(?:ql)?:\/\/[^/?]*([^?]*))\??(.*)$/is.exec(url) ?? []
  if (base === undefined) throw bad('must have the form postgres://user:password@host:port/database.')
  const parameters = new URLSearchParams(query)
  // An unescaped password would be taken for a host and a database, and sent there.
  const hasStrayAt = [...parameters].some(
    ([name, value]) => !/^(user|password|ssl\w+)$/.test(name) && (name + value).includes('@'),
  )
  if (url.includes('#') || path.includes('@') || hasStrayAt) throw bad(`cannot be read. ${ESCAPES}`)
  let parsed: ReturnType<typeof parse>
  try {
    parsed = parse(base)
  } catch {
    throw bad(`cannot be read. It takes one host. ${ESCAPES}`)
  }
  const part = (name: 'host' | 'port' | 'user' | 'password'): string | undefined =>
    parameters.get(name) || parsed[name] || undefined
  const [host, password, port] = [part('host'), part('password'), Number(part('port') ?? 5432)]
  if (!host) throw bad('names no host. For a socket, add ?host=/its/folder.')
  if (!Number.isInteger(port) || port < 1 || port > 65_535)
    throw bad('has a port that is not from 1 to 65535.')
  const [ssl, protection] = tlsOf(host, parameters)
  return {
    config: {
      host,
      port,
      ssl,
      password,
      user: part('user'),
      database: parameters.get('dbname') || parsed.database || undefined,
      options: parameters.get('options') ?? undefined,
      application_name: parameters.get('application_name') ?? 'mootbook',
    },
    protection,
    secrets: [url, ...(password ? [password, encodeURIComponent(password)] : [])],
  }
}

// Works out from the settings which servers to try, and how.
import { existsSync } from 'node:fs'
import { isIP } from 'node:net'
import { userInfo } from 'node:os'
import { badSetting, type Keyword, readSettings, type Settings } from './settings.js'
import { findFile } from './tls.js'

export interface ConnectionOptions {
  /** `postgres://user:password@host:port/database?sslmode=…`, read as psql reads it. No message ever holds it. */
  url: string
  /** The longest wait for a connection, a lock or a statement. 10 by default. */
  timeoutSeconds?: number
  /** The most connections that are open at once. 4 by default. */
  poolSize?: number
}

export interface Server {
  /** What is connected to: an IP address, a host name or a socket's folder. */
  target: string
  /** What the certificate must be for. Empty if only `hostaddr` was given. */
  host: string
  /** The host as the password file names it. */
  passwordHost: string
  port: number
  /** Whether each attempt uses TLS, in order. */
  attempts: boolean[]
}

export interface Address {
  settings: Settings
  servers: Server[]
  user: string
  database: string
  /** 0 if not set. */
  connectSeconds: number
  keepAlive: boolean
  keepAliveSeconds: number
  /** What must be cut from any text that the server or the driver wrote. */
  secrets: string[]
}

const THIS_MACHINE: RegExp = /^(localhost|127(\.\d+){3}|::1|\/.*)$/i
const ATTEMPTS: Readonly<Record<string, boolean[]>> = {
  disable: [false],
  allow: [false, true],
  prefer: [true, false],
}

/** libpq's default is fixed when it is built. These are the choices of Linux distributions and of PostgreSQL itself. */
function defaultHost(): string {
  if (process.platform === 'win32') return 'localhost'
  return existsSync('/var/run/postgresql') ? '/var/run/postgresql' : '/tmp'
}

function parseWholeNumber(name: Keyword, text: string): number {
  if (/^\s*[+-]?\d{1,6}\s*$/.test(text)) return Math.max(0, Number(text))
  throw badSetting(name, 'must be a whole number.')
}

function listServers(settings: Settings): Omit<Server, 'attempts'>[] {
  const [hosts = [], addresses = [], ports = []] = [settings.host, settings.hostaddr, settings.port].map(
    (list) => (list ? list.split(',') : []),
  )
  const count = addresses.length || hosts.length || 1
  if (hosts.length > 0 && hosts.length !== count)
    throw badSetting('hostaddr', 'must have an item for each host.')
  if (ports.length > 1 && ports.length !== count)
    throw badSetting('port', 'must be one port, or one for each host.')
  return Array.from({ length: count }, (_, at) => {
    const [host = '', address] = [hosts[at], addresses[at]]
    const port = parseWholeNumber('port', (ports[at] ?? ports[0]) || '5432')
    if (port < 1 || port > 65_535) throw badSetting('port', 'must be from 1 to 65535.')
    if (address && !isIP(address)) throw badSetting('hostaddr', 'must be an IP address.')
    if (host.includes('@')) throw badSetting('host', 'has an @. Abstract sockets are not supported.')
    const target = address || host || defaultHost()
    if (target.startsWith('/') && settings.requirepeer)
      throw badSetting('requirepeer', 'cannot be met, since Node cannot tell who owns a socket. Remove it.')
    const passwordHost = target === defaultHost() ? 'localhost' : host || target
    return { target, host: address ? host : target, passwordHost, port }
  })
}

/** Fills in `sslmode`, and throws if other settings contradict it. */
function withSslMode(stated: Settings, isLocal: boolean): Settings & { sslmode: string } {
  const { sslrootcert, sslnegotiation } = stated
  const sslmode = stated.sslmode ?? (sslrootcert === 'system' ? 'verify-full' : 'prefer')
  if (sslrootcert === 'system' && sslmode !== 'verify-full')
    throw badSetting('sslmode', 'must be verify-full with sslrootcert=system.')
  if (sslnegotiation === 'direct' && !/^(require|verify)/.test(sslmode))
    throw badSetting('sslmode', 'must be require, verify-ca or verify-full with sslnegotiation=direct.')
  if (stated.sslmode || isLocal) return { ...stated, sslmode }
  // psql's default would send the password and the memory to whoever answers, in plain text if they ask for that.
  return { ...stated, sslmode: 'verify-full', sslrootcert: findFile(sslrootcert, 'root.crt') ?? 'system' }
}

/** Works out where and as whom the URL and the environment say to connect. Throws `BAD_CONFIG` for what cannot be honoured. */
export function resolveAddress(given: unknown): Address {
  const url = typeof given === 'string' ? given.trim() : ''
  const stated = readSettings(url)
  const servers = listServers(stated)
  const isLocal = servers.every(({ target }) => THIS_MACHINE.test(target))
  const settings = withSslMode(stated, isLocal)
  const attempts = ATTEMPTS[settings.sslmode] ?? [true]
  const { password } = settings
  const user = settings.user || userInfo().username
  return {
    settings,
    servers: servers.map((server) => ({
      ...server,
      attempts: server.target.startsWith('/') ? [false] : attempts,
    })),
    user,
    database: settings.dbname || user,
    connectSeconds: parseWholeNumber('connect_timeout', settings.connect_timeout ?? '0'),
    keepAlive: parseWholeNumber('keepalives', settings.keepalives ?? '1') > 0,
    keepAliveSeconds: parseWholeNumber('keepalives_idle', settings.keepalives_idle ?? '0'),
    secrets: [url, ...(password ? [password, encodeURIComponent(password)] : [])],
  }
}

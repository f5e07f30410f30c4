// Turns libpq's TLS settings into Node's. `pg` checks certificates by other rules, and reads no default files.
import { existsSync, readdirSync, statSync } from 'node:fs'
import { isIP } from 'node:net'
import { join } from 'node:path'
import {
  type ConnectionOptions,
  checkServerIdentity,
  type PeerCertificate,
  type SecureVersion,
} from 'node:tls'
import { absolutePath, badSetting, type Keyword, readNamedFile, type Settings, userFile } from './settings.js'

export interface Tls {
  ssl: ConnectionOptions | false
  /** How the connection is protected, in words. */
  protection: string
}

export const NO_TLS: Tls = { ssl: false, protection: 'no TLS' }

/** A file that is named must be there, though psql would go on without it. The default one is optional. */
export function findFile(named: string | undefined, defaultName: string): string | undefined {
  return named || [userFile(`.postgresql/${defaultName}`, defaultName)].find(existsSync)
}

function readRoots({ sslrootcert }: Settings): string | undefined {
  // Without SSL_CERT_FILE, the system's roots are those that Node trusts.
  const path = sslrootcert === 'system' ? process.env.SSL_CERT_FILE : findFile(sslrootcert, 'root.crt')
  if (!path) return undefined
  const roots = readNamedFile('sslrootcert', path)
  // Given no roots, Node would trust its own.
  if (!roots.includes('CERTIFICATE-----'))
    throw badSetting('sslrootcert', 'holds no certificate in PEM form.')
  return roots
}

function readRevocationLists({ sslcrl, sslcrldir }: Settings): string[] | undefined {
  const file = sslcrldir ? sslcrl : findFile(sslcrl, 'root.crl')
  if (!file && !sslcrldir) return undefined
  const texts = file ? [readNamedFile('sslcrl', file)] : []
  if (sslcrldir && existsSync(absolutePath('sslcrldir', sslcrldir)))
    for (const name of readdirSync(sslcrldir).filter((each) => /\.r\d+$/.test(each)))
      texts.push(readNamedFile('sslcrldir', join(sslcrldir, name)))
  // Node reads only the first list of each string.
  const lists = texts.join('\n').match(/-----BEGIN X509 CRL-----[^-]+-----END X509 CRL-----/g)
  if (!lists) throw badSetting(file ? 'sslcrl' : 'sslcrldir', 'holds no revocation list in PEM form.')
  return lists
}

function readClientCertificate(settings: Settings): ConnectionOptions {
  const certificate = settings.sslcertmode !== 'disable' && findFile(settings.sslcert, 'postgresql.crt')
  if (!certificate) return {}
  const cert = readNamedFile('sslcert', certificate)
  const path = settings.sslkey || userFile('.postgresql/postgresql.key', 'postgresql.key')
  const key = readNamedFile('sslkey', path)
  const { mode, uid } = statSync(path)
  if (process.platform !== 'win32' && mode & (uid === 0 ? 0o037 : 0o077))
    throw badSetting('sslkey', 'names a file that others can read. Run chmod 600 on it.')
  return { cert, key, passphrase: settings.sslpassword }
}

function protocolVersion(settings: Settings, name: Keyword): SecureVersion | undefined {
  const version = settings[name]?.toLowerCase().replace('tls', 'TLS')
  if (!version) return undefined
  if (/^TLSv1(\.[123])?$/.test(version)) return version as SecureVersion
  throw badSetting(name, 'must be TLSv1, TLSv1.1, TLSv1.2 or TLSv1.3.')
}

/** Unlike Node, libpq also finds an IP address among the DNS names, or as the common name if no address is listed. */
function checkHostName(host: string, certificate: PeerCertificate): Error | undefined {
  const names = certificate.subjectaltname?.split(', ') ?? []
  const isCommonName =
    certificate.subject?.CN === host && !names.some((name) => name.startsWith('IP Address:'))
  if (isIP(host) && (isCommonName || names.includes(`DNS:${host}`))) return undefined
  return checkServerIdentity(host, certificate)
}

/** Reads the files anew for each connection, so that a long-running server sees a renewed certificate. */
export function prepareTls(settings: Settings, host: string): Tls {
  const mode = settings.sslmode ?? ''
  const ca = readRoots(settings)
  const checksRoot = ca !== undefined || settings.sslrootcert === 'system'
  const checksName = mode === 'verify-full'
  if (mode.startsWith('verify') && !checksRoot)
    throw badSetting(
      'sslrootcert',
      `is needed for sslmode=${mode}, since there is no ~/.postgresql/root.crt. Name your authority's file, or for a public authority use sslmode=verify-full&sslrootcert=system.`,
    )
  if (checksName && !host) throw badSetting('host', 'is needed beside hostaddr for sslmode=verify-full.')
  const ssl: ConnectionOptions = {
    ...readClientCertificate(settings),
    ca,
    crl: checksRoot ? readRevocationLists(settings) : undefined,
    rejectUnauthorized: checksRoot,
    checkServerIdentity: (_, certificate) => (checksName ? checkHostName(host, certificate) : undefined),
    servername: isIP(host) ? undefined : host,
    minVersion: protocolVersion(settings, 'ssl_min_protocol_version'),
    maxVersion: protocolVersion(settings, 'ssl_max_protocol_version'),
  }
  const unchecked = checksRoot ? 'host name' : 'certificate'
  return { ssl, protection: checksName ? 'verified TLS' : `TLS, ${unchecked} not checked` }
}

// Reads connection settings as libpq does: from the URL, else the service file, else the environment.
import { existsSync, readFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { isAbsolute, join } from 'node:path'
import type { MootError } from '@mootbook/core'
import { badConfig, errorCode } from './failures.js'

/** Each of libpq's keywords that is known here, and its environment variable. */
const VARIABLES = {
  host: 'PGHOST',
  hostaddr: 'PGHOSTADDR',
  port: 'PGPORT',
  dbname: 'PGDATABASE',
  user: 'PGUSER',
  password: 'PGPASSWORD',
  passfile: 'PGPASSFILE',
  service: 'PGSERVICE',
  options: 'PGOPTIONS',
  application_name: 'PGAPPNAME',
  fallback_application_name: '',
  connect_timeout: 'PGCONNECT_TIMEOUT',
  keepalives: '',
  keepalives_idle: '',
  target_session_attrs: 'PGTARGETSESSIONATTRS',
  load_balance_hosts: 'PGLOADBALANCEHOSTS',
  require_auth: 'PGREQUIREAUTH',
  channel_binding: 'PGCHANNELBINDING',
  sslmode: 'PGSSLMODE',
  sslnegotiation: 'PGSSLNEGOTIATION',
  sslrootcert: 'PGSSLROOTCERT',
  sslcrl: 'PGSSLCRL',
  sslcrldir: 'PGSSLCRLDIR',
  sslcert: 'PGSSLCERT',
  sslkey: 'PGSSLKEY',
  sslpassword: '',
  sslcertmode: 'PGSSLCERTMODE',
  sslsni: 'PGSSLSNI',
  ssl_min_protocol_version: 'PGSSLMINPROTOCOLVERSION',
  ssl_max_protocol_version: 'PGSSLMAXPROTOCOLVERSION',
  min_protocol_version: 'PGMINPROTOCOLVERSION',
  gssencmode: 'PGGSSENCMODE',
  requirepeer: 'PGREQUIREPEER',
} as const

/** These tune what Mootbook does not use, or does in its own way. None restricts a connection. */
const IGNORED: readonly string[] = [
  ...['client_encoding', 'keepalives_interval', 'keepalives_count', 'tcp_user_timeout', 'sslcompression'],
  ...['max_protocol_version', 'krbsrvname', 'gsslib', 'gssdelegation'],
]

/** The values that can be honoured. libpq has a few more, such as gssencmode=require. */
const CHOICES: { readonly [Name in Keyword]?: readonly string[] } = {
  sslmode: ['disable', 'allow', 'prefer', 'require', 'verify-ca', 'verify-full'],
  sslnegotiation: ['postgres', 'direct'],
  sslcertmode: ['disable', 'allow'],
  sslsni: ['1'],
  channel_binding: ['disable', 'prefer', 'require'],
  gssencmode: ['disable', 'prefer'],
  min_protocol_version: ['3.0'],
  target_session_attrs: ['any', 'read-write', 'read-only', 'primary', 'standby', 'prefer-standby'],
  load_balance_hosts: ['disable', 'random'],
}

export type Keyword = keyof typeof VARIABLES
export type Settings = { [Name in Keyword]?: string }

const URL_PARTS: RegExp =
  /^postgres(?:ql)?:\/\/(?:([^/@]*(?:@[^/?@]*)*)@)?([^/?]*)(?:\/([^?]*))?(?:\?(.*))?$/is
const UNREADABLE = 'The PostgreSQL URL cannot be read. Percent-encode any / ? @ or % in the password.'

/** Names the setting and never its value, which may be part of a password. */
export function badSetting(name: Keyword, problem: string): MootError {
  const variable = VARIABLES[name] && ` (or ${VARIABLES[name]})`
  return badConfig(`PostgreSQL's ${name}${variable} ${problem}`)
}

/** Refuses a relative path, which would be found in whichever repository is the working directory. */
export function absolutePath(name: Keyword, path: string): string {
  if (isAbsolute(path)) return path
  throw badSetting(name, 'must name its file by an absolute path.')
}

export function readNamedFile(name: Keyword, path: string): string {
  absolutePath(name, path)
  try {
    return readFileSync(path, 'utf8')
  } catch (error) {
    throw badSetting(name, `names a file that cannot be read (${errorCode(error)}).`)
  }
}

/** Returns where libpq looks for one of the user's files. On Windows they are all in one folder. */
export function userFile(inHome: string, onWindows: string): string {
  if (process.platform !== 'win32') return join(homedir(), inHome)
  return join(process.env.APPDATA ?? homedir(), 'postgresql', onWindows)
}

function splitOnce(text: string, separator: string): [string, string | undefined] {
  const at = text.indexOf(separator)
  return at < 0 ? [text, undefined] : [text.slice(0, at), text.slice(at + 1)]
}

function percentDecode(text: string): string {
  try {
    if (!text.includes('%00')) return decodeURIComponent(text)
  } catch {}
  throw badConfig(UNREADABLE)
}

function checkKeyword(name: string, place: string): Keyword {
  if (Object.hasOwn(VARIABLES, name) || IGNORED.includes(name)) return name as Keyword
  const shown = /^\w+$/.test(name) ? `the setting "${name}"` : 'a setting'
  throw badConfig(`${place} has ${shown}, which Mootbook does not support. Remove it.`)
}

/** `new URL`, and so `pg`'s own parser, would take only one host, end a password at # and read + as a space. */
function parseUrl(url: string): Settings {
  const [whole, login = '', hostList = '', dbname = '', query = ''] = URL_PARTS.exec(url) ?? []
  if (whole === undefined)
    throw badConfig('The PostgreSQL URL must have the form postgres://user:password@host:port/database.')
  const [user, password = ''] = splitOnce(login, ':')
  const hosts = hostList.split(',').map((each) => /^(?:\[(.+)\]|([^:[\]]*))(?::(\d*))?$/.exec(each))
  // A password with an unescaped / would be taken for a host and a database, and sent there.
  if (hosts.includes(null) || dbname.includes('@')) throw badConfig(UNREADABLE)
  const host = hosts.map((parts) => parts?.[1] ?? parts?.[2]).join()
  const port = hosts.map((parts) => parts?.[3]).join()
  const settings: Settings = {}
  for (const [name, value] of Object.entries({ user, password, host, port, dbname }))
    if (value) settings[name as Keyword] = percentDecode(value)
  for (const pair of query.split('&').filter(Boolean)) {
    const [name, value] = splitOnce(pair, '=')
    if (value === undefined || (!Object.hasOwn(VARIABLES, name) && query.includes('@') && !login))
      throw badConfig(UNREADABLE)
    if (pair === 'ssl=true' || pair === 'requiressl=1') settings.sslmode = 'require'
    else settings[checkKeyword(percentDecode(name), 'The PostgreSQL URL')] = percentDecode(value)
  }
  return settings
}

function readService(service: string): Settings {
  const { PGSERVICEFILE, PGSYSCONFDIR = '/etc/postgresql-common' } = process.env
  const own = userFile('.pg_service.conf', '.pg_service.conf')
  const files = [
    ...(PGSERVICEFILE ? [PGSERVICEFILE] : [own].filter(existsSync)),
    ...[join(PGSYSCONFDIR, 'pg_service.conf')].filter(existsSync),
  ]
  for (const file of files) {
    const lines = readNamedFile('service', file)
      .split('\n')
      .map((line) => line.trim())
      .filter((line) => line && !line.startsWith('#'))
    const start = lines.findIndex((line) => line.startsWith(`[${service}]`))
    if (start < 0) continue
    const settings: Settings = {}
    for (const line of lines.slice(start + 1)) {
      if (line.startsWith('[')) break
      const [name, value] = splitOnce(line, '=')
      if (value === undefined || name === 'service')
        throw badSetting('service', 'has a line that is not name=value, or that names another service.')
      settings[checkKeyword(name, 'The PostgreSQL service file')] ??= value
    }
    return settings
  }
  throw badSetting('service', 'names a service that is not in ~/.pg_service.conf or PGSERVICEFILE.')
}

export function readSettings(url: string): Settings {
  const given = parseUrl(url)
  const service = given.service ?? process.env.PGSERVICE
  const settings: Settings = { ...(service && readService(service)), ...given }
  for (const [name, variable] of Object.entries(VARIABLES))
    if (variable) settings[name as Keyword] ??= process.env[variable] || undefined
  if (process.env.PGREQUIRESSL?.startsWith('1')) settings.sslmode ??= 'require'
  for (const [name, choices] of Object.entries(CHOICES)) {
    const value = settings[name as Keyword]
    if (value === undefined || choices.includes(value)) continue
    throw badSetting(
      name as Keyword,
      `has a value that Mootbook does not support. It takes: ${choices.join(', ')}.`,
    )
  }
  return settings
}

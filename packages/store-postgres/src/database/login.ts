import { existsSync, statSync } from 'node:fs'
import { MootError } from '@mootbook/core'
import type { Client } from 'pg'
import type { Address, Server } from './address.js'
import { badSetting, readNamedFile, type Settings, userFile } from './settings.js'

const METHODS: readonly string[] = ['password', 'md5', 'gss', 'sspi', 'scram-sha-256', 'oauth', 'none']
const PASSWORD_LINE: RegExp = new RegExp(`^${Array(5).fill(String.raw`((?:\\.|[^\\:])*)`).join(':')}`)

/** The given password, else the first that fits in the password file. Called only if the server asks for one. */
export function findPassword({ settings, user, database }: Address, server: Server): string {
  if (settings.password) return settings.password
  const file = settings.passfile || userFile('.pgpass', 'pgpass.conf')
  const text = existsSync(file) ? readNamedFile('passfile', file) : ''
  if (text && process.platform !== 'win32' && statSync(file).mode & 0o077)
    throw badSetting(
      'passfile',
      'or ~/.pgpass can be read by others, so it is not used. Run chmod 600 on it.',
    )
  const wanted = [server.passwordHost, String(server.port), database, user]
  for (const line of text.split(/\r?\n/)) {
    const fields = PASSWORD_LINE.exec(line)?.slice(1) ?? []
    const plain = fields.map((field) => field.replace(/\\(.)/g, '$1'))
    if (plain[4] && wanted.every((value, at) => fields[at] === '*' || plain[at] === value)) return plain[4]
  }
  throw new MootError(
    'UNAUTHORIZED',
    'PostgreSQL asks for a password. Give it in the URL, in PGPASSWORD or in ~/.pgpass.',
  )
}

/** The ways of logging in that `require_auth` leaves open. */
function allowedMethods({ require_auth }: Settings): readonly string[] {
  if (!require_auth) return METHODS
  const isNegated = require_auth.startsWith('!')
  const listed = require_auth.split(',')
  const named = METHODS.filter((method) => listed.includes(isNegated ? `!${method}` : method))
  if (named.length !== listed.length)
    throw badSetting(
      'require_auth',
      `must list some of ${METHODS.join(', ')}: each once, and all or none with a !.`,
    )
  return isNegated ? METHODS.filter((method) => !named.includes(method)) : named
}

export interface Login {
  /** Whether the server has accepted the user. */
  isAccepted: boolean
  /** Set if the server chose a way of logging in that the settings rule out. */
  refusal?: MootError
}

/** Enforces `require_auth` and `channel_binding=require`, which the driver lacks, before any password is sent. */
export function guardLogin({ connection, ssl }: Client, settings: Settings): Login {
  const allowed = allowedMethods(settings)
  const login: Login = { isAccepted: false }
  let [method, isBound, isProved] = ['none', false, false]
  function check(): void {
    if (!allowed.includes(method))
      login.refusal ??= badSetting(
        'require_auth',
        `rules out the server's way of logging in, which is "${method}".`,
      )
    if (settings.channel_binding === 'require' && !isBound)
      login.refusal ??= badSetting(
        'channel_binding',
        'is "require", and the server did not log in by SCRAM over TLS.',
      )
    if (login.refusal) connection.stream.destroy()
  }
  const requests = { CleartextPassword: 'password', MD5Password: 'md5', SASL: 'scram-sha-256' }
  for (const [request, name] of Object.entries(requests)) {
    connection.on(`authentication${request}`, ({ mechanisms }: { mechanisms?: string[] }) => {
      method = name
      isBound = Boolean(ssl && mechanisms?.includes('SCRAM-SHA-256-PLUS'))
      check()
    })
  }
  connection.on('authenticationSASLFinal', () => {
    isProved = true
  })
  connection.on('authenticationOk', () => {
    // A server that cuts SCRAM short has not shown that it knows the password.
    if (method === 'scram-sha-256' && !isProved) [method, isBound] = ['none', false]
    check()
    login.isAccepted = true
  })
  // The driver's parser throws at a request for Kerberos, where nothing could catch it.
  connection.once(ssl ? 'sslconnect' : 'connect', () => {
    const { stream } = connection
    const [parse] = stream.listeners('data')
    stream.removeAllListeners('data').on('data', (bytes) => {
      try {
        parse?.(bytes)
      } catch (error) {
        login.refusal ??= new MootError(
          'UNAUTHORIZED',
          'PostgreSQL asks for a way of logging in that Mootbook lacks, such as Kerberos. Use a role with a password or a client certificate.',
        )
        stream.destroy(error as Error)
      }
    })
  })
  return login
}

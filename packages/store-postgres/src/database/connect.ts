// Opens one connection as libpq does: each host in turn, and on each the attempts that sslmode allows.
import { existsSync, statSync } from 'node:fs'
import { MootError } from '@mootbook/core'
import pg from 'pg'
import type { Address, Server } from './address.js'
import type { Connection } from './connection.js'
import { isUnreachable, lacksTls, NoAnswer, WrongServer } from './failures.js'
import { badSetting, readNamedFile, type Settings, userFile } from './settings.js'
import { NO_TLS, prepareTls, type Tls } from './tls.js'

/** For each value of `target_session_attrs`, what must be true on the server. */
const CONDITIONS: Readonly<Record<string, string>> = {
  'read-write': "current_setting('transaction_read_only') = 'off'",
  'read-only': "current_setting('transaction_read_only') = 'on'",
  primary: 'NOT pg_is_in_recovery()',
  standby: 'pg_is_in_recovery()',
}
const METHODS: readonly string[] = ['password', 'md5', 'gss', 'sspi', 'scram-sha-256', 'oauth', 'none']
/** `host:port:database:user:password`. `pg`'s own reader takes no `passfile`, and skips an unsafe file with a mere warning. */
const PASSWORD_LINE: RegExp = new RegExp(`^${Array(5).fill(String.raw`((?:\\.|[^\\:])*)`).join(':')}`)

/** Returns the given password, else the first that fits in the password file. Called only if the server asks for one. */
function findPassword({ settings, user, database }: Address, server: Server): string {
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

/** Returns the ways of logging in that `require_auth` allows. */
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

interface Login {
  /** Whether the server has accepted the user. */
  isAccepted: boolean
  /** Set if the server chose a way of logging in that the settings rule out. */
  refusal?: MootError
}

/** Enforces `require_auth` and `channel_binding=require`, which the driver lacks, before any password is sent. */
function guardLogin({ connection, ssl }: pg.Client, settings: Settings): Login {
  const allowed = allowedMethods(settings)
  const login: Login = { isAccepted: false }
  let method = 'none'
  let isBound = false
  let isProved = false
  function refuse(error: MootError): void {
    login.refusal ??= error
    connection.stream.destroy()
  }
  function check(): void {
    if (!allowed.includes(method))
      refuse(badSetting('require_auth', `rules out the server's way of logging in, which is "${method}".`))
    if (settings.channel_binding === 'require' && !isBound)
      refuse(badSetting('channel_binding', 'is "require", and the server did not log in by SCRAM over TLS.'))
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

function createClient(address: Address, server: Server, { ssl }: Tls): pg.Client {
  const { settings } = address
  const client = new pg.Client({
    host: server.target,
    port: server.port,
    user: address.user,
    database: address.database,
    password: () => findPassword(address, server),
    ssl,
    sslnegotiation: ssl && settings.sslnegotiation === 'direct' ? 'direct' : 'postgres',
    enableChannelBinding: ssl !== false && settings.channel_binding !== 'disable',
    options: settings.options,
    application_name: settings.application_name || settings.fallback_application_name || 'mootbook',
    keepAlive: address.keepAlive,
    keepAliveInitialDelayMillis: 1000 * address.keepAliveSeconds,
    pipeline: true,
  })
  // A lost connection fails its statements. Without a listener, it would also end the process.
  client.on('error', () => undefined)
  return client
}

async function connectTo(
  address: Address,
  server: Server,
  wanted: string,
  seconds: number,
): Promise<Connection> {
  let failure: unknown
  for (const usesTls of server.attempts) {
    const tls = usesTls ? prepareTls(address.settings, server.host) : NO_TLS
    const client = createClient(address, server, tls)
    const login = guardLogin(client, address.settings)
    const timer = setTimeout(() => client.connection.stream.destroy(new NoAnswer(seconds)), 1000 * seconds)
    try {
      await client.connect()
      if (login.refusal) throw login.refusal
      const condition = CONDITIONS[wanted]
      if (condition && (await client.query(`SELECT WHERE ${condition}`)).rowCount === 0)
        throw new WrongServer(wanted)
      return { client, protection: tls.protection }
    } catch (thrown) {
      client.connection.stream.destroy()
      const error = login.refusal ?? thrown
      if (login.isAccepted || error instanceof MootError || isUnreachable(error)) throw error
      // The first failure is the one to report, unless it only says that the server has no TLS.
      if (failure === undefined || lacksTls(failure)) failure = error
    } finally {
      clearTimeout(timer)
    }
  }
  throw failure
}

/** A server that is down or of the wrong kind is passed over. One that refuses the login ends the search. */
export async function connect(address: Address, timeoutSeconds: number): Promise<Connection> {
  const { target_session_attrs: wanted = 'any', load_balance_hosts: balance } = address.settings
  // Takes each server out of the list once, from the front or at random.
  const left = [...address.servers]
  const servers = address.servers.flatMap(() =>
    left.splice(balance === 'random' ? Math.random() * left.length : 0, 1),
  )
  let failure: unknown
  for (const kind of wanted === 'prefer-standby' ? ['standby', 'any'] : [wanted]) {
    failure = undefined
    for (const server of servers) {
      try {
        return await connectTo(address, server, kind, address.connectSeconds || timeoutSeconds)
      } catch (error) {
        if (!isUnreachable(error)) throw error
        if (!(failure instanceof WrongServer)) failure = error
      }
    }
  }
  throw failure
}

// Opens one connection as libpq does: each host in turn, and on each the attempts that sslmode allows.
import { MootError } from '@mootbook/core'
import pg from 'pg'
import type { Address, Server } from './address.js'
import { isUnreachable, lacksTls, Silence, WrongServer } from './failures.js'
import { findPassword, guardLogin } from './login.js'
import { NO_TLS, prepareTls, type Tls } from './tls.js'

export interface Connection {
  client: pg.Client
  /** How it is protected, in words. */
  protection: string
}

/** For each value of `target_session_attrs`, what must be true on the server. */
const CONDITIONS: Readonly<Record<string, string>> = {
  'read-write': "current_setting('transaction_read_only') = 'off'",
  'read-only': "current_setting('transaction_read_only') = 'on'",
  primary: 'NOT pg_is_in_recovery()',
  standby: 'pg_is_in_recovery()',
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
  // A lost connection fails its statements. Unheard, it would also end the process.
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
    const timer = setTimeout(() => client.connection.stream.destroy(new Silence(seconds)), 1000 * seconds)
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
      // The first failure is the telling one, unless it only says that the server has no TLS.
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

import { execFile, execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { inspect, promisify } from 'node:util'
import { afterAll, afterEach, beforeAll, expect, test, vi } from 'vitest'
import { Database } from '../src/database/database.js'
import { makeCertificates } from './support/certificates.js'
import { BIN, freePort, onOwnServer } from './support/own-server.js'
import { newKb, open, sql } from './support/servers.js'

const PSQL_VERSION = BIN && Number(/\d+/.exec(execFileSync(join(BIN, 'psql'), ['--version']))[0])
const SESSION = `SELECT concat_ws(' ', CASE WHEN ssl THEN 'tls' WHEN inet_client_addr() IS NULL THEN 'socket' ELSE 'plain' END,
  nullif(current_user, 'owner'), nullif(current_database(), 'postgres'), current_setting('my.note', true)) AS session
  FROM pg_stat_ssl WHERE pid = pg_backend_pid()`
const ACCESS = `local all all scram-sha-256
hostssl all holder 127.0.0.1/32 cert
hostssl all tls_only 127.0.0.1/32 scram-sha-256
hostnossl all plain_only 127.0.0.1/32 scram-sha-256
host all holder,tls_only,plain_only 127.0.0.1/32 reject
host all trusted 127.0.0.1/32 trust
host all clear 127.0.0.1/32 password
host all kerberos 127.0.0.1/32 gss
host all all 127.0.0.1/32 scram-sha-256
`

const at = (query = '', user = 'owner') => `postgres://${user}:$PASSWORD@127.0.0.1:$PORT/postgres?${query}`
const named = (host, query) => at(`host=${host}&hostaddr=127.0.0.1&${query}`)
const hosts = (list, query = '') => `postgres://owner:$PASSWORD@${list}/postgres?${query}`
const NO_PASSWORD = 'postgres://owner@127.0.0.1:$PORT/postgres'
const CA = 'sslrootcert=$DIR/ca.crt'
const STRANGER = 'sslrootcert=$DIR/stranger.crt'
const ROOT = '~/.postgresql/root.crt'
const CLIENT = {
  '~/.postgresql/postgresql.crt': '<client.crt',
  '~/.postgresql/postgresql.key': '<client.key',
}
const SERVICES =
  '[other]\nport=1\n# Ours\n[memory]\nhost=127.0.0.1\nport=$PORT\nuser=trusted\ndbname=postgres\n'
const READ_ONLY = 'options=-c%20default_transaction_read_only%3Don'

// Each row: the URL; the session that it opens, or our refusal; and the environment. There a name that begins with
// ~ is a file, whose text may come from <another. `since` is the first psql that knows the setting.
const SAME_AS_PSQL = [
  [at(), 'tls'],
  [at('sslmode=disable'), 'plain'],
  [at('sslmode=allow'), 'plain'],
  [at('sslmode=allow', 'tls_only'), 'tls tls_only'],
  [at('sslmode=prefer', 'plain_only'), 'plain plain_only'],
  [at('sslmode=require', 'plain_only'), /refused the login/],
  [at('ssl=true', 'plain_only'), /refused the login/],
  [at('', 'plain_only'), /refused the login/, { PGSSLMODE: 'require' }],
  [at('', 'plain_only'), /refused the login/, { PGREQUIRESSL: '1' }],
  [at('sslmode=disable'), 'plain', { PGSSLMODE: 'require' }],
  [at('sslmode=require'), 'tls'],
  [at(`sslmode=require&${CA}`), 'tls'],
  [at(`sslmode=require&${STRANGER}`), /not accepted/],
  [at('sslmode=require'), /not accepted/, { PGSSLROOTCERT: '$DIR/stranger.crt' }],
  [at('sslmode=require'), /not accepted/, { [ROOT]: '<stranger.crt' }],
  [at('sslmode=require&sslrootcert=$HOME/empty'), /no certificate/, { '~/empty': '' }],
  [at(STRANGER), 'plain'],
  [at(STRANGER, 'tls_only'), /not accepted/],
  [at('sslmode=verify-ca'), /sslrootcert.*is needed/],
  [at('sslmode=verify-full'), /sslrootcert.*is needed/],
  [at(`sslmode=verify-full&${CA}`), 'tls', { PGSSLROOTCERT: '$DIR/stranger.crt' }],
  [at('sslmode=verify-full'), 'tls', { PGSSLROOTCERT: '$DIR/ca.crt' }],
  [at('sslmode=verify-full'), 'tls', { [ROOT]: '<ca.crt' }],
  [at(`sslmode=verify-full&${STRANGER}`), /not accepted/, { [ROOT]: '<ca.crt' }],
  [named('db.invalid', `sslmode=verify-full&${CA}`), 'tls'],
  [named('127.0.0.9', `sslmode=verify-full&${CA}`), 'tls'],
  [named('other.invalid', `sslmode=verify-full&${CA}`), /not accepted.*ALTNAME/],
  [named('other.invalid', `sslmode=verify-ca&${CA}`), 'tls'],
  [named('', `sslmode=verify-full&${CA}`), /host.*is needed/],
  [at('sslrootcert=system'), /not accepted/, { since: 16 }],
  [at('sslrootcert=system'), 'tls', { SSL_CERT_FILE: '$DIR/ca.crt', since: 16 }],
  [at('sslrootcert=system&sslmode=require'), /must be verify-full/, { since: 16 }],
  [at(`sslmode=require&${CA}&sslcrl=$DIR/none.crl`), 'tls'],
  [at(`sslmode=require&${CA}&sslcrl=$DIR/revoked.crl`), /CERT_REVOKED/],
  [at(`sslmode=require&${CA}&sslcrl=$DIR/stranger.crl`), /not accepted.*CRL/],
  [at(`sslmode=require&${CA}`), /CERT_REVOKED/, { '~/.postgresql/root.crl': '<revoked.crl' }],
  [at(`sslmode=require&${CA}&sslcrldir=$HOME`), 'tls', { '~/$HASH.r0': '<none.crl' }],
  [at(`sslmode=require&${CA}&sslcrldir=$HOME`), /CERT_REVOKED/, { '~/$HASH.r0': '<revoked.crl' }],
  [at('sslmode=require&ssl_min_protocol_version=TLSv1.3'), 'tls'],
  [at('sslmode=require&ssl_max_protocol_version=TLSv1.2'), /TLS with PostgreSQL failed/],
  [at('sslmode=require&sslnegotiation=direct'), 'tls', { since: 17, needsServer: true }],
  [at('sslnegotiation=direct'), /sslmode.*must be require/],

  [at('', 'holder'), /refused the login/],
  [at('', 'holder'), 'tls holder', CLIENT],
  [at('sslcertmode=disable', 'holder'), /refused the login/, CLIENT],
  [at('sslcert=$DIR/client.crt', 'holder'), 'tls holder', { PGSSLKEY: '$HOME/key', '~/key': '<client.key' }],
  [
    at('sslpassword=sesame', 'holder'),
    'tls holder',
    { ...CLIENT, '~/.postgresql/postgresql.key': '<locked.key' },
  ],
  [
    at('sslmode=require&sslpassword=wrong', 'holder'),
    /sslpassword/,
    { ...CLIENT, '~/.postgresql/postgresql.key': '<locked.key' },
  ],
  [at('', 'holder'), /chmod 600/, { ...CLIENT, mode: 0o644 }],

  [at('channel_binding=require'), 'tls'],
  [at('channel_binding=disable'), 'tls'],
  [at('channel_binding=require&sslmode=disable'), /channel_binding/],
  [at('channel_binding=require', 'trusted'), /channel_binding/],
  [at('channel_binding=require', 'plain_only'), /channel_binding/],
  [at('', 'clear'), /channel_binding/, { PGCHANNELBINDING: 'require' }],
  [at('', 'clear'), 'tls clear'],
  [at('require_auth=scram-sha-256'), 'tls', { since: 16 }],
  [at('require_auth=scram-sha-256', 'trusted'), /require_auth.*"none"/],
  [at('require_auth=md5,none', 'trusted'), 'tls trusted', { since: 16 }],
  [at('require_auth=!password,!md5', 'trusted'), 'tls trusted', { since: 16 }],
  [at('', 'clear'), /require_auth.*"password"/, { PGREQUIREAUTH: '!password', since: 16 }],
  [at('require_auth=none,!md5'), /all or none/],
  [at('gssencmode=require'), /gssencmode/],
  [at('', 'kerberos'), /Kerberos/],

  ['postgres://owner:$PASSWORD@127.0.0.1/postgres', 'tls', { PGPORT: '$PORT' }],
  [at(), 'tls', { PGPORT: '$CLOSED', PGUSER: 'trusted', PGDATABASE: 'trusted', PGPASSWORD: 'wrong' }],
  ['postgres://', 'tls trusted trusted', { PGHOST: '127.0.0.1', PGPORT: '$PORT', PGUSER: 'trusted' }],
  [
    'postgres://owner@:$PORT',
    'tls trusted',
    { PGHOSTADDR: '127.0.0.1', PGDATABASE: 'trusted', PGPASSWORD: '$PASSWORD' },
  ],
  [at(), 'tls a', { PGOPTIONS: '-c my.note=a' }],
  [at('options=-c%20my.note%3Da+b'), 'tls a+b', { PGOPTIONS: '-c my.note=a' }],
  [at('pgbouncer=true'), /"pgbouncer"/],
  [NO_PASSWORD, /asks for a password/],
  [NO_PASSWORD, 'tls', { '~/.pgpass': '*:1:*:*:wrong\n127.0.0.1:$PORT:*:own\\er:$PASSWORD\n*:*:*:*:wrong' }],
  [NO_PASSWORD, 'tls', { PGPASSFILE: '$HOME/words', '~/words': '*:*:*:*:$PASSWORD\r\n' }],
  [
    `${NO_PASSWORD}?host=db.invalid&hostaddr=127.0.0.1&passfile=$HOME/words`,
    'tls',
    { '~/words': 'db.invalid:*:*:*:$PASSWORD' },
  ],
  [NO_PASSWORD, /chmod 600/, { '~/.pgpass': '*:*:*:*:$PASSWORD', mode: 0o644 }],
  ['postgres://?service=memory', 'tls trusted', { '~/.pg_service.conf': SERVICES, PGPORT: '$CLOSED' }],
  [
    'postgres:///trusted',
    'tls trusted trusted',
    { PGSERVICE: 'memory', PGSERVICEFILE: '$HOME/s', '~/s': SERVICES },
  ],
  [
    at(),
    /not accepted/,
    {
      PGSERVICE: 'strict',
      PGSYSCONFDIR: '$HOME',
      '~/pg_service.conf': `[strict]\nsslmode=require\n${STRANGER}`,
    },
  ],
  [at('service=absent'), /service/, { '~/.pg_service.conf': SERVICES }],

  [at('host=$DIR&sslmode=verify-full'), 'socket'],
  [hosts('$ESCAPED_DIR:$PORT'), 'socket'],
  [hosts(':$PORT'), 'socket', { PGHOST: '$DIR' }],
  [hosts('127.0.0.1:$CLOSED,127.0.0.1:$PORT'), 'tls'],
  [hosts('127.0.0.1:$CLOSED,127.0.0.1:$PORT', 'load_balance_hosts=random'), 'tls', { since: 16 }],
  [hosts('127.0.0.1:$SILENT,127.0.0.1:$PORT', 'connect_timeout=3'), 'tls'],
  [hosts('127.0.0.1:$SILENT'), /no answer in 2 s/, { PGCONNECT_TIMEOUT: '2' }],
  [at('host=127.0.0.1,$DIR&sslmode=require', 'plain_only'), /refused the login/],
  [at('target_session_attrs=read-write'), 'tls'],
  [at('target_session_attrs=primary'), 'tls'],
  [at('target_session_attrs=prefer-standby'), 'tls'],
  [at('target_session_attrs=standby'), /is standby/],
  [at(`target_session_attrs=read-only&${READ_ONLY}`), 'tls'],
  [at(READ_ONLY), /is read-write/, { PGTARGETSESSIONATTRS: 'read-write' }],
].filter(([, , env]) => !(env?.needsServer && PSQL_VERSION < env.since))

/** psql goes on without a file that is missing, and finds a relative path in the working directory. */
const STRICTER_THAN_PSQL = [
  [at('sslmode=require&sslrootcert=$DIR/absent'), /sslrootcert.*ENOENT/],
  [at(`sslmode=require&${CA}&sslcrl=$DIR/absent`), /sslcrl.*ENOENT/],
  [at('sslcert=$DIR/absent'), /sslcert.*ENOENT/],
  [at('sslrootcert=ca.crt'), /absolute path/],
  [at('service=memory'), /absolute path/, { PGSERVICEFILE: 'services' }],
]

async function configure(tools) {
  await makeCertificates(tools)
  tools.put('access.conf', ACCESS)
  return [
    ...['ssl=on', 'ssl_cert_file=../server.crt', 'ssl_key_file=../server.key', 'ssl_ca_file=../ca.crt'],
    ...[
      'ssl_min_protocol_version=TLSv1.3',
      'hba_file=access.conf',
      `unix_socket_directories=${tools.folder}`,
    ],
  ]
}

function register(server) {
  const silent = createServer((socket) => socket.resume().on('error', () => {}))
  const values = {}
  beforeAll(async () => {
    await once(silent.listen(0, '127.0.0.1'), 'listening')
    Object.assign(values, {
      PASSWORD: server.password,
      PORT: server.port,
      DIR: server.folder,
      ESCAPED_DIR: encodeURIComponent(server.folder),
      CLOSED: await freePort(),
      SILENT: silent.address().port,
      HASH: String(
        execFileSync('openssl', ['x509', '-hash', '-noout', '-in', join(server.folder, 'ca.crt')]),
      ).trim(),
    })
    for (const role of ['holder', 'tls_only', 'plain_only', 'trusted', 'clear', 'kerberos'])
      await sql(server.url, `CREATE ROLE ${role} LOGIN PASSWORD '${server.password}'`)
    await sql(server.url, 'CREATE DATABASE trusted', undefined, { inTransaction: false })
  })
  afterAll(() => void silent.close())
  afterEach(() => void vi.unstubAllEnvs())

  const fill = (text) => text.replace(/\$([A-Z_]+)/g, (_, name) => values[name])

  function prepare({ since: _, needsServer: __, mode = 0o600, ...env }) {
    values.HOME = mkdtempSync(join(tmpdir(), 'home-'))
    for (const [name, value] of Object.entries({ HOME: '$HOME', ...env })) {
      const text = value.startsWith('<') ? readFileSync(join(server.folder, value.slice(1))) : fill(value)
      if (!name.startsWith('~')) {
        vi.stubEnv(name, text)
        continue
      }
      const path = join(values.HOME, fill(name.slice(1)))
      mkdirSync(dirname(path), { recursive: true })
      writeFileSync(path, text, { mode })
    }
  }

  async function expectOurs(url, expected) {
    const outcome = await (async () => {
      const database = new Database(newKb(url))
      return (await database.inspect(SESSION).finally(() => database.close()))[0].session
    })().catch((error) => error)
    if (typeof expected === 'string') return expect(outcome).toBe(expected)
    expect(outcome).toMatchObject({ name: 'MootError', message: expect.stringMatching(expected) })
    expect(inspect(outcome)).not.toMatch(new RegExp(`127\\.0\\.0\\.1|${server.password}`))
  }

  for (const [url, expected, env = {}] of SAME_AS_PSQL) {
    test(`F47 ${url} with ${JSON.stringify(env)} gives ${expected}, as in psql`, async () => {
      prepare(env)
      await expectOurs(fill(url), expected)
      if (PSQL_VERSION < env.since) return
      // psql is kept from looking for a Kerberos server.
      const options = { env: { ...process.env, KRB5_CONFIG: '/dev/null', KRB5CCNAME: 'MEMORY:' } }
      const theirs = await promisify(execFile)(
        join(BIN, 'psql'),
        ['-XAtwc', SESSION, fill(url)],
        options,
      ).then(
        ({ stdout }) => stdout.trim(),
        ({ code }) => code,
      )
      expect(theirs).toBe(typeof expected === 'string' ? expected : 2)
    })
  }

  for (const [url, expected, env = {}] of STRICTER_THAN_PSQL) {
    test(`F47 ${url} with ${JSON.stringify(env)} is refused`, async () => {
      prepare(env)
      await expectOurs(fill(url), expected)
    })
  }

  test.each([
    ['', 'TLS, certificate not checked'],
    [`sslmode=require&${CA}`, 'TLS, host name not checked'],
    [`sslmode=verify-full&${CA}`, 'verified TLS'],
    [STRANGER, 'no TLS'],
  ])(
    'with "%s" a store works, and its probe reports what the connection got: %s',
    async (query, protection) => {
      const store = open(newKb(fill(at(query))))
      await store.write({ topics: ['notes'], text: 'Backups run nightly.' })
      expect((await store.probe()).message).toContain(`(${protection})`)
    },
  )
}

onOwnServer(register, { configure })

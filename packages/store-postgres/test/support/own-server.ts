import { execFile, spawn } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { chownSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { promisify } from 'node:util'
import { randomId } from '@mootbook/core/driver'
import { afterAll, beforeAll, describe } from 'vitest'
import { sql } from './servers.js'

export const BIN = process.env.MOOT_TEST_POSTGRES_BIN
export const PGBOUNCER = process.env.MOOT_TEST_PGBOUNCER
/** Neither program runs as root. This is nobody. */
const USER = process.getuid?.() === 0 ? { uid: 65_534, gid: 65_534 } : undefined
const PATIENCE_MS = 100_000

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const { port } = server.address()
  await once(server.close(), 'close')
  return port
}

/** Runs a server until `url` answers. Resolves to what ends it with a signal. */
async function serve(program, args, cwd, url) {
  const child = spawn(program, args, { ...USER, cwd, stdio: ['ignore', 'ignore', 'pipe'] })
  let log = ''
  child.stderr.on('data', (text) => (log = (log + text).slice(-2000)))
  const ended = once(child, 'exit')
  const end = (signal) => child.kill(signal) && ended
  for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(50)) {
    if (await sql(url, 'SELECT').catch(() => false)) return end
    if (child.exitCode === null && Date.now() < deadline) continue
    await end('SIGQUIT')
    throw new Error(`${program} did not start: ${log}`)
  }
}

/** A PostgreSQL on loopback that a test may restart or reconfigure. It asks for passwords. `configure` gives more settings. */
async function startOwnServer({ configure }) {
  // Not under the test's home, which another user cannot enter.
  const folder = mkdtempSync('/tmp/moot-postgres-')
  if (USER) chownSync(folder, USER.uid, USER.gid)
  const run = (program, ...args) => promisify(execFile)(program, args, { ...USER, cwd: folder })
  const put = (name, text) => writeFileSync(join(folder, name), text)
  const [password, port] = [randomBytes(12).toString('hex'), await freePort()]
  const urlOf = (database, at = port) => `postgres://owner:${password}@127.0.0.1:${at}/${database}`
  const url = urlOf('postgres')
  const settings = ['listen_addresses=127.0.0.1', `port=${port}`, 'unix_socket_directories=']
  const start = () =>
    serve(join(BIN, 'postgres'), ['-D', 'data', ...settings.map((each) => `--${each}`)], folder, url)

  put('password', password)
  await run(
    join(BIN, 'initdb'),
    '-D',
    'data',
    '-U',
    'owner',
    '--pwfile=password',
    '-A',
    'scram-sha-256',
    '-E',
    'UTF8',
    '--no-locale',
    '--no-sync',
  )
  settings.push(...((await configure?.({ folder, run, put })) ?? []))
  let end = await start()
  const poolers = []
  return {
    url,
    password,
    port,
    folder,
    async newDatabase(options = '') {
      const name = `db_${randomId()}`
      await sql(url, `CREATE DATABASE ${name} ${options}`, undefined, { inTransaction: false })
      return urlOf(name)
    },
    /** SIGINT is a fast shutdown. SIGQUIT is a crash, which the server recovers from by its log. */
    async restart(signal) {
      await end(signal)
      end = await start()
    },
    /** The same database through PgBouncer, which lends one of `connections` for each transaction. */
    async pooled(direct, connections) {
      const at = await freePort()
      put('users.txt', `"owner" "${password}"\n`)
      put(
        'pgbouncer.ini',
        `[databases]\n* = host=127.0.0.1 port=${port}\n[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = ${at}\nunix_socket_dir =
auth_type = scram-sha-256\nauth_file = users.txt\npool_mode = transaction\ndefault_pool_size = ${connections}\nserver_round_robin = 1\n`,
      )
      const through = urlOf(new URL(direct).pathname.slice(1), at)
      poolers.push(await serve(PGBOUNCER, ['pgbouncer.ini'], folder, through))
      return through
    },
    async stop() {
      await Promise.all([...poolers, end].map((each) => each('SIGQUIT')))
      rmSync(folder, { recursive: true, force: true })
    },
  }
}

/** Tests on a server of their own. Its methods are there once they run. */
export function onOwnServer(register, options = {}) {
  const server = {}
  if (!BIN) return describe.skip('real server (skipped: set MOOT_TEST_POSTGRES_BIN)', () => register(server))
  describe('real server', () => {
    beforeAll(async () => void Object.assign(server, await startOwnServer(options)), 2 * PATIENCE_MS)
    afterAll(() => server.stop?.(), PATIENCE_MS)
    register(server)
  })
}

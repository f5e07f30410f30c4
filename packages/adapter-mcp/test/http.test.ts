import { execFile } from 'node:child_process'
import { request } from 'node:http'
import { Server } from 'node:net'
import { promisify } from 'node:util'
import { serveHttp } from '@mootbook/adapter-mcp'
import { checkHeaders, isLoopback } from '@mootbook/sdk/serve'
import { expect, onTestFinished, test, vi } from 'vitest'
import { connectTo, eventually, INITIALIZE, NOTE, project, rootsOf, toolCall } from './support.js'

const PING = { jsonrpc: '2.0', id: 1, method: 'ping' }
const never = () => new Promise(() => {})

/** A bare request to `url`, whatever its headers claim. It resolves when the response begins. */
function send(url, { method = 'POST', headers = {}, body = INITIALIZE, session } = {}) {
  const usual = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' }
  return new Promise((resolve, reject) => {
    const options = {
      method,
      headers: { ...usual, ...(session && { 'mcp-session-id': session }), ...headers },
    }
    const sent = request(url, options, (response) => {
      let text = ''
      response.on('data', (chunk) => (text += chunk))
      resolve({
        status: response.statusCode,
        headers: response.headers,
        session: response.headers['mcp-session-id'],
        ended: new Promise((done) => response.on('close', () => done(text))),
      })
    })
    sent
      .on('error', reject)
      .end(method !== 'POST' ? undefined : typeof body === 'string' ? body : JSON.stringify(body))
  })
}

const statusOf = async (url, options?) => (await send(url, options)).status

async function open(url, body?) {
  const { session, ended } = await send(url, { body })
  await ended
  return session
}

test("it serves on 127.0.0.1, prints nothing on standard output, and follows each client's roots", async () => {
  const [here, other] = [project(), project()]
  const { url, seen } = await here.http()
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:[1-9]\d*\/mcp$/)
  const [plain, rooted] = [await connectTo(url), await connectTo(url, { roots: () => rootsOf(other.root) })]
  await plain.ok('memory_write', { ...NOTE, text: 'Here.' })
  await rooted.ok('memory_write', { ...NOTE, text: 'There.' })
  expect([await plain.texts(), await rooted.texts()]).toEqual([['Here.'], ['There.']])
  expect(await other.stored()).toMatchObject([{ text: 'There.' }])
  expect(seen.out).toBe('')

  const second = here.start(['mcp', '--http', '--port', new URL(url).port])
  expect(await second.exited).toBe(1)
  expect(second.seen.err).toContain('the port is in use')
})

test('a Host or an Origin that is not loopback is refused, also within a session', async () => {
  const url = await project().serve()
  const session = await open(url)
  const names = [
    'other.test',
    'localhost.other.test',
    '127.0.0.1.other.test',
    'other.test@localhost',
    'localhost@other.test',
  ]
  const refused = [
    ...names.map((host) => ({ host })),
    ...[...names.map((name) => `http://${name}`), 'null', 'file://', ''].map((origin) => ({ origin })),
  ]
  for (const headers of refused) {
    expect(await statusOf(url, { headers }), JSON.stringify(headers)).toBe(403)
    for (const method of ['POST', 'GET', 'DELETE'])
      expect(await statusOf(url, { method, headers, session, body: PING })).toBe(403)
  }
  for (const headers of [{ host: 'LOCALHOST:80' }, { host: '[::1]:1' }, { origin: 'http://localhost:5173' }])
    expect(await statusOf(url, { headers, session, body: PING })).toBe(200)
})

test('a token that is set is demanded on loopback too, at every request', async () => {
  const { url, seen } = await project().http({ env: { MOOT_MCP_TOKEN: 'test-token' } })
  const { ok, transport } = await connectTo(url, { headers: { authorization: 'Bearer test-token' } })
  await ok('memory_write', NOTE)
  for (const authorization of [
    '',
    'Bearer',
    'Bearer test-toke',
    'Bearer test-token2',
    'Basic test-token',
    'test-token',
  ]) {
    const { status, headers } = await send(url, { headers: { authorization } })
    expect([status, headers['www-authenticate']], authorization).toEqual([401, 'Bearer'])
  }
  expect(await statusOf(url, { session: transport.sessionId, body: PING })).toBe(401)
  expect(await statusOf(url, { headers: { authorization: 'Bearer test-token', host: 'other.test' } })).toBe(
    403,
  )
  expect(seen.err).not.toContain('test-token')
})

test('with no token, another account on the machine is refused, and with the token it is let in', async ({
  skip,
}) => {
  skip(
    process.platform !== 'linux' || process.getuid() !== 0,
    'only root on Linux can start a client as another account',
  )
  const client = `fetch(process.argv[1], { headers: { authorization: 'Bearer t' } }).then(({ status }) => console.log(status))`
  const statusAsNobody = (url) =>
    promisify(execFile)(process.execPath, ['-e', client, url], { uid: 65_534, cwd: '/', env: {} }).then(
      ({ stdout }) => Number(stdout),
      ({ code }) => skip(`Node cannot be started as another account (${code})`),
    )
  const url = await project().serve()
  // A GET with no session that gets past the guards is a bad request.
  expect(await statusOf(url, { method: 'GET' })).toBe(400)
  expect(await statusAsNobody(url)).toBe(403)
  expect(await statusAsNobody(await project().serve({ token: 't' }))).toBe(400)
})

test('another address is refused without a token, before anything is bound', async () => {
  // Nothing can be bound in this test, even if the guard fails.
  const listen = vi.spyOn(Server.prototype, 'listen').mockImplementation(() => {
    throw new Error('listen was reached')
  })
  onTestFinished(() => listen.mockRestore())
  for (const host of ['0.0.0.0', '::', '[::]', '0', '', '192.0.2.1', 'localhost.other.test'])
    await expect(serveHttp({ host, port: 0 }), host).rejects.toThrow(/needs a token\. Set MOOT_MCP_TOKEN/)
  await expect(serveHttp({ port: 0, token: '' })).rejects.toThrow(/The token must be/)
  expect(listen).not.toHaveBeenCalled()
  await expect(serveHttp({ host: '0.0.0.0', port: 0, token: 't' })).rejects.toThrow(/listen was reached/)
  expect(['127.0.0.1', '127.0.0.2', '::1', 'localhost'].filter(isLoopback)).toHaveLength(4)
})

test('away from loopback, any Host will do with the token, and a foreign Origin will not', async () => {
  const statusFor = async (headers) =>
    (await checkHeaders({ host: 'box.test', ...headers }, { onLoopback: false, token: 't' }))?.status
  expect(await statusFor({ authorization: 'Bearer t' })).toBeUndefined()
  expect(await statusFor({})).toBe(401)
  expect(await statusFor({ authorization: 'Bearer t', origin: 'http://other.test' })).toBe(403)
})

test("away from loopback, a client's roots cannot pick the project", async () => {
  const [here, other] = [project(), project()]
  await here.add('Here.')
  await other.add('There.')
  const { texts } = await here.connect({ server: { ignoresRoots: true }, roots: () => rootsOf(other.root) })
  expect(await texts()).toEqual(['Here.'])
})

test('bad requests are refused, take up no session, and leave the server working', async () => {
  const url = await project().serve({ maxSessions: 1 })
  const session = await open(url)
  expect(await statusOf(url.replace('/mcp', '/other'))).toBe(404)
  expect(await statusOf(url, { method: 'GET' })).toBe(400)
  expect(await statusOf(url, { body: PING })).toBe(400)
  expect(await statusOf(url, { body: '{"torn' })).toBe(400)
  expect(await statusOf(url, { body: PING, session: 'unknown' })).toBe(404)
  const body = toolCall(1, 'memory_write', { ...NOTE, text: 'x'.repeat(2 ** 23) })
  for (const headers of [{}, { 'transfer-encoding': 'chunked' }])
    expect(await statusOf(url, { body, session, headers })).toBe(413)
  expect(await statusOf(url, { body: PING, session })).toBe(200)
  expect(await statusOf(url, { method: 'DELETE', session })).toBe(200)
  expect(await statusOf(url, { body: PING, session })).toBe(404)
})

test('sessions are bounded: the stalest idle one makes room, and one in use never does', async () => {
  const url = await project().serve({ maxSessions: 2 })
  const [first, second] = [await open(url), await open(url)]
  await (await send(url, { body: PING, session: first })).ended
  const third = await open(url)
  expect(await statusOf(url, { body: PING, session: second })).toBe(404)
  for (const session of [first, third]) expect(await statusOf(url, { method: 'GET', session })).toBe(200)
  expect(await statusOf(url)).toBe(503)
  await send(url, { method: 'DELETE', session: first })
  await eventually(() => statusOf(url)).toBe(200)
})

test('an idle session is closed, and one with a stream open is not', async () => {
  const url = await project().serve({ idleSeconds: 600 })
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true })
  onTestFinished(() => void vi.useRealTimers())
  const [idle, listening] = [await open(url), await open(url)]
  await send(url, { method: 'GET', session: listening })
  vi.advanceTimersByTime(601_000)
  expect(await statusOf(url, { body: PING, session: idle })).toBe(404)
  expect(await statusOf(url, { body: PING, session: listening })).toBe(200)
})

test("a cancelled call's stream is ended, so that it does not keep the session in use", async () => {
  const repo = project()
  repo.userConfig({ writes: 'ask', writeConfirmTimeout: 0 })
  const url = await repo.serve()
  const session = await open(url, {
    ...INITIALIZE,
    params: { ...INITIALIZE.params, capabilities: { elicitation: {} } },
  })
  const { ended } = await send(url, { session, body: toolCall(7, 'memory_write', NOTE) })
  await send(url, {
    session,
    body: { jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId: 7 } },
  })
  expect(await ended).not.toContain('"result"')
  expect(repo.files()).toEqual({})
})

test('a signal lets a write that is under way be answered', async () => {
  const repo = project()
  const release = repo.holdWrites('SIGTERM')
  const server = await repo.http()
  const written = (await connectTo(server.url)).ok('memory_write', NOTE)
  await release(server)
  expect((await written).entry.text).toBe(NOTE.text)
  expect(await server.exited).toBe(0)
  expect(server.seen.err).toMatch(/appended.*closed/s)
})

test('a signal refuses a write that waits for approval', async () => {
  const repo = project()
  repo.userConfig({ writes: 'ask', writeConfirmTimeout: 0 })
  const { url, child, exited } = await repo.http()
  const { refused, questions } = await connectTo(url, { elicit: never })
  const refusal = refused('memory_write', NOTE)
  await eventually(() => questions).toHaveLength(1)
  child.kill('SIGINT')
  expect(await refusal).toMatch(/^DENIED: /)
  expect(await exited).toBe(0)
})

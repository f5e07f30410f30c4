import { utimesSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { eventually, INITIALIZE, NOTE, project, toolCall } from './support.js'

const segmentsOf = (repo) => Object.entries(repo.files()).filter(([name]) => name.endsWith('.jsonl'))
const answerTo = (server, wanted) => server.messages().find(({ id, method }) => id === wanted && !method)
const initializeWith = (capabilities) => ({ ...INITIALIZE, params: { ...INITIALIZE.params, capabilities } })

test('F8: after a checkout or a touch, the next read matches the files', async () => {
  const repo = project()
  const { ok, texts } = await repo.connect()
  const commit = async (text) => {
    await ok('memory_write', { ...NOTE, text })
    repo.git('add', '-A')
    repo.git('commit', '-qm', text)
  }
  await commit('On main.')
  repo.git('checkout', '-qb', 'side')
  await commit('On the zebra branch.')
  repo.git('checkout', '-q', 'main')
  expect(await texts()).toEqual(['On main.'])
  expect((await ok('memory_search', { query: 'zebra' })).hits).toEqual([])
  repo.git('checkout', '-q', 'side')
  expect((await ok('memory_search', { query: 'zebra' })).hits).toHaveLength(1)
  for (const [name] of segmentsOf(repo)) utimesSync(join(repo.root, name), new Date(), new Date())
  expect(await texts()).toEqual(['On main.', 'On the zebra branch.'])
})

test('F16: with an index to build, a bad line and bad input, standard output is JSON-RPC alone', async () => {
  const repo = project()
  const file = repo.segment([{ id: 'a'.repeat(26), topics: ['db'], text: NOTE.text }])
  repo.put(file, `${repo.files()['.moot/log/sample.jsonl']}{"torn\n`)
  const server = repo.start(['mcp', '--structured'])
  server.child.stdin.write('not json\n{"no":"rpc"}\n')
  server.send(INITIALIZE, toolCall(1, 'memory_search', { query: 'sqlite' }))
  server.child.stdin.end()
  expect(await server.exited).toBe(0)
  expect(server.seen.out).toMatch(/\n$/)
  for (const message of server.messages()) expect(message.jsonrpc).toBe('2.0')
  expect(answerTo(server, 1).result.structuredContent.hits).toHaveLength(1)
  expect(server.seen.err).toMatch(/not JSON\..*not JSON-RPC\..*sample\.jsonl/s)
  const logged = server.messages().find(({ method }) => method === 'notifications/message')
  expect(logged.params).toMatchObject({ level: 'warning', data: { line: 2 } })
})

test('at the end of input, the writes that were sent are finished and answered', async () => {
  const repo = project()
  const server = repo.start(['mcp', '--structured'])
  const ids = [1, 2, 3]
  server.send(INITIALIZE, ...ids.map((id) => toolCall(id, 'memory_write', { ...NOTE, text: `Note ${id}` })))
  server.child.stdin.end()
  expect(await server.exited).toBe(0)
  for (const id of ids) expect(answerTo(server, id).result.structuredContent.entry.text).toBe(`Note ${id}`)
  expect(await repo.stored()).toHaveLength(3)
})

test.each(['SIGINT', 'SIGTERM', 'SIGHUP'])('%s lets a write that is under way finish', async (signal) => {
  const repo = project()
  const release = repo.holdWrites(signal)
  const server = repo.start(['mcp', '--structured'])
  server.send(INITIALIZE, toolCall(1, 'memory_write', NOTE))
  await release(server)
  expect(await server.exited).toBe(0)
  expect(answerTo(server, 1).result.structuredContent.entry.text).toBe(NOTE.text)
  expect(server.seen.err).toMatch(/appended.*closed/s)
})

test.each([
  ['approval', { elicitation: {} }, 'elicitation/create'],
  ['roots', { roots: {} }, 'roots/list'],
])('the end of input refuses a write that still waits for %s', async (_, capabilities, question) => {
  const repo = project()
  repo.userConfig({ writes: 'ask', writeConfirmTimeout: 0, allowUnattendedWrites: true })
  const server = repo.start(['mcp', '--structured'])
  server.send(initializeWith(capabilities), toolCall(1, 'memory_write', NOTE))
  await eventually(() => server.seen.out).toContain(question)
  server.child.stdin.end()
  expect(await server.exited).toBe(0)
  expect(answerTo(server, 1).result.content[0].text).toMatch(/^DENIED: /)
  expect(repo.files()).toEqual({})
})

test('a client that stops reading ends the server quietly', async () => {
  const server = project().start(['mcp', '--structured'])
  server.child.stdout.destroy()
  server.send(INITIALIZE)
  expect(await server.exited).toBe(0)
  expect(server.seen.err).toBe('')
})

test('the longest text fits in a message, and one past the limit is skipped with the cause', async () => {
  const server = project().start(['mcp', '--structured'])
  const write = (id, length) => toolCall(id, 'memory_write', { ...NOTE, text: '"'.repeat(length) })
  server.send(INITIALIZE, write(1, 2 ** 20), write(2, 2 ** 20 + 1))
  await eventually(() => answerTo(server, 1) && answerTo(server, 2)).toBeDefined()
  expect(answerTo(server, 1).result.isError).toBeUndefined()
  expect(answerTo(server, 2).result.content[0].text).toMatch(/^TOO_LARGE: /)
  server.send(write(3, 2 ** 23), write(4, 1))
  await eventually(() => answerTo(server, 4)?.result.structuredContent.entry.text).toBe('"')
  expect(answerTo(server, undefined).error.message).toContain('over the limit of 8 MB')
})

test('input with a BOM, CRLF, blank lines and no last line end is read whole', async () => {
  const server = project().start(['mcp', '--structured'])
  const messages = [INITIALIZE, toolCall(1, 'memory_list'), toolCall(2, 'memory_list')]
  server.child.stdin.end(`\ufeff${messages.map((each) => JSON.stringify(each)).join('\r\n\r\n')}`)
  expect(await server.exited).toBe(0)
  for (const { id } of messages) expect(answerTo(server, id)).toHaveProperty('result')
  expect(server.seen.err).toBe('')
})

test('a second signal does not wait for a write that hangs', async () => {
  const repo = project()
  repo.holdWrites('SIGUSR2')
  const { child, send, seen } = repo.start(['mcp', '--structured'])
  send(INITIALIZE, toolCall(1, 'memory_write', NOTE))
  await eventually(() => seen.err).toContain('holding')
  await eventually(() => {
    child.kill('SIGTERM')
    return child.signalCode
  }).toBe('SIGTERM')
})

test.each([
  [['--port', '0'], '--http'],
  [['--http', '--port', '70000'], '0 to 65535'],
  [['--http', '--port', '0', '--token', 'x'], '--token'],
])('moot mcp %j is wrong usage', async (args, cause) => {
  expect(await project().run(['mcp', ...args])).toMatchObject({
    status: 2,
    out: '',
    err: expect.stringContaining(cause),
  })
})

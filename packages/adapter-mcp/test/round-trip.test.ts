// Revision 2026-07-28, in which a question is a result and its answer comes with a retry.
import { fileURLToPath } from 'node:url'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { CURRENT, connectTo, eventually, NOTE, project, rootsOf } from './support.js'

const MODERN = { sdk: 2, revision: CURRENT }
const YES = { approval: { action: 'accept', content: {} } }
const SPENT = { code: -32602, data: { reason: 'invalid_request_state' } }
const accept = () => ({ action: 'accept' })

const countEvents = (repo) =>
  Object.entries(repo.files())
    .filter(([name]) => name.endsWith('.jsonl'))
    .flatMap(([, text]) => text.trim().split('\n')).length

/** Sends one leg of a call, and leaves any question in its result unanswered. */
const legOf =
  ({ client }) =>
  (args, retry = {}, name = 'memory_write') =>
    client.request(
      { method: 'tools/call', params: { name, arguments: args, ...retry } },
      { allowInputRequired: true },
    )
const answering = ({ requestState }, inputResponses = YES) => ({ requestState, inputResponses })

describe.each(['one stream', 'HTTP'])('over %s', (transport) => {
  async function open(repo, options = {}) {
    const settings = { ...MODERN, ...options }
    return transport === 'HTTP' ? connectTo(await repo.serve(), settings) : repo.connect(settings)
  }
  async function asking(config = {}, options = {}) {
    const repo = project()
    repo.userConfig({ writes: 'ask', ...config })
    const host = await open(repo, { elicit: accept, ...options })
    return { repo, ...host, leg: legOf(host) }
  }

  test('a question changes nothing, and its yes makes one event however often it is sent', async () => {
    const { repo, ok, leg } = await asking({ allowUnattendedWrites: true })
    const { id } = (await ok('memory_write', NOTE)).entry
    // Unlike a write, a contest has no guard against repeats.
    const contest = (retry?) => leg({ id, reason: 'It locks up on NFS.' }, retry, 'memory_contest')
    const question = await contest()
    expect(question.inputRequests.approval.params.message).toContain('It locks up on NFS.')
    expect(countEvents(repo)).toBe(1)
    const retries = await Promise.allSettled([1, 2, 3].map(() => contest(answering(question))))
    expect(retries.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected', 'rejected'])
    await expect(contest(answering(question))).rejects.toMatchObject(SPENT)
    expect(countEvents(repo)).toBe(2)
  })

  test('a yes with no question, or with a handle that was never given, approves nothing', async () => {
    const { repo, leg, refused } = await asking()
    const { requestState } = await leg(NOTE)
    expect(await leg(NOTE, { inputResponses: YES })).toHaveProperty('inputRequests.approval')
    for (const other of ['', 'yes', `${requestState}0`])
      await expect(leg(NOTE, answering({ requestState: other }))).rejects.toMatchObject(SPENT)
    // A model can set nothing but the arguments.
    expect(await refused('memory_write', { ...NOTE, ...answering({ requestState }) })).toMatch(
      /^INVALID_INPUT/,
    )
    expect(repo.files()).toEqual({})
  })

  test('a yes covers no other change, even one that differs past what the form shows', async () => {
    const { repo, leg } = await asking()
    const long = (end) => ({ ...NOTE, text: `${'Long words. '.repeat(100)}${end}` })
    const question = await leg(long('Yes.'))
    const again = await leg(long('Non.'), answering(question))
    expect(again.inputRequests).toEqual(question.inputRequests)
    await expect(leg(long('Yes.'), answering(question))).rejects.toMatchObject(SPENT)
    expect(repo.files()).toEqual({})
  })

  test('the user is asked again if the entry changed while the form was open', async () => {
    const { repo, ok, leg } = await asking()
    const { id } = (await ok('memory_write', NOTE)).entry
    const question = await leg({ action: 'remove', id })
    await ok('memory_write', { action: 'edit', id, text: 'Newer words.' })
    const again = await leg({ action: 'remove', id }, answering(question))
    expect(again.inputRequests.approval.params.message).toContain('now says: Newer words.')
    expect(await repo.stored()).toHaveLength(1)
  })

  test('a yes does not follow the roots to another project', async () => {
    const other = project()
    const { repo, leg } = await asking({}, { roots: () => [] })
    const within = ({ root }) => ({ roots: { roots: rootsOf(root) } })
    expect((await leg(NOTE)).inputRequests).toEqual({ roots: { method: 'roots/list' } })
    const question = await leg(NOTE, { inputResponses: within(repo) })
    const again = await leg(NOTE, answering(question, { ...YES, ...within(other) }))
    expect([repo.files(), other.files()]).toEqual([{}, {}])
    await leg(NOTE, answering(again, { ...YES, ...within(other) }))
    expect([countEvents(repo), countEvents(other)]).toEqual([0, 1])
  })

  test.each(['decline', 'cancel'])(
    '"%s" refuses, though the settings have since allowed it',
    async (action) => {
      const { repo, leg } = await asking()
      const question = await leg(NOTE)
      repo.userConfig({ writes: 'allow' })
      const { isError, content } = await leg(NOTE, answering(question, { approval: { action } }))
      expect([isError, content[0].text]).toEqual([true, expect.stringMatching(/^DENIED: .*not approved/)])
      expect(repo.files()).toEqual({})
    },
  )

  test('a retry with no answer, or a faulty one, is asked again', async () => {
    const { repo, leg } = await asking({ allowUnattendedWrites: true })
    for (const answers of [{}, { approval: { action: 'maybe' } }, { other: YES.approval }])
      expect(await leg(NOTE, answering(await leg(NOTE), answers))).toHaveProperty('inputRequests.approval')
    expect(repo.files()).toEqual({})
  })

  test.each([
    [{}, 60],
    [{ writeConfirmTimeout: 300 }, 300],
    [{ writeConfirmTimeout: 0 }, 3_600],
    [{ allowUnattendedWrites: true }, 3_600],
  ])('with %j, a yes counts for %i s', async (config, seconds) => {
    const { repo, leg } = await asking(config)
    vi.useFakeTimers({ toFake: ['Date'] })
    onTestFinished(() => void vi.useRealTimers())
    const late = { ...NOTE, text: 'Late.' }
    const questions = [await leg(NOTE), await leg(late)]
    vi.setSystemTime(Date.now() + seconds * 1000)
    await leg(NOTE, answering(questions[0]))
    vi.setSystemTime(Date.now() + 1)
    await expect(leg(late, answering(questions[1]))).rejects.toMatchObject(SPENT)
    expect(await repo.stored()).toMatchObject([NOTE])
  })

  test('no yes for the session is offered, and one that is sent covers its own change alone', async () => {
    const elicit = () => ({ action: 'accept', content: { allow: 'session' } })
    const { ok, questions } = await asking({}, { elicit })
    for (const text of ['One.', 'Two.']) await ok('memory_write', { ...NOTE, text })
    expect(questions.map(({ requestedSchema }) => requestedSchema.properties.allow.enum)).toEqual([
      ['once'],
      ['once'],
    ])
  })

  test('a call of two changes stops after the approved one, so that no retry makes that again', async () => {
    const { repo, ok, refused } = await asking()
    const code = (name) => `export function ${name}(value) {\n  return value * 2\n}\n`
    for (const name of ['one', 'two']) repo.put(`${name}.ts`, code(name))
    const { id } = (await ok('memory_write', { ...NOTE, evidence: ['one.ts:1-3', 'two.ts:1-3'] })).entry
    for (const name of ['one', 'two']) repo.put(`${name}.ts`, `// Moved.\n${code(name)}`)
    const first = { action: 'confirm', id, evidence: ['one.ts:2-4'] }
    expect(await refused('memory_write', first)).toMatch(/^DENIED: The approved change was made/)
    expect(countEvents(repo)).toBe(2)
    const { entry } = await ok('memory_write', { action: 'confirm', id })
    expect(entry.evidence.map(({ ref }) => ref)).toEqual(['one.ts:2-4', 'two.ts:2-4'])
    expect(countEvents(repo)).toBe(3)
  })

  test('F20: each call goes to the project of its roots, and lists and resources to the server', async () => {
    const [here, one, two] = [project(), project(), project()]
    let roots = rootsOf(one.root)
    const { client, ok, refused } = await open(here, { roots: () => roots })
    await ok('memory_write', NOTE)
    roots = rootsOf(one.root, two.root)
    expect(await refused('memory_write', NOTE)).toMatch(/^DENIED: .*No project is clear/)
    roots = rootsOf(two.root)
    await ok('memory_write', NOTE)
    expect([here, one, two].map(countEvents)).toEqual([0, 1, 1])
    await here.add('Here.')
    expect((await client.listTools()).tools).toHaveLength(5)
    const { resources } = await client.listResources()
    expect(resources).toHaveLength(1)
    expect((await client.readResource({ uri: resources[0].uri })).contents[0].text).toContain('Here.')
  })

  test('changed lists are told to a client that listens, and to no other', async () => {
    const repo = project()
    repo.userConfig({ stores: { echo: fileURLToPath(new URL('sql-store.mjs', import.meta.url)) } })
    const { client, ok, notices } = await open(repo)
    const heard = () =>
      notices.map(({ method }) => method).filter((method) => method.endsWith('list_changed'))
    await ok('memory_write', NOTE)
    await client.listen({ toolsListChanged: true })
    await ok('memory_write', { ...NOTE, text: 'Another.' })
    repo.put('.moot/config.json', { kbs: { project: { store: 'echo' } } })
    await ok('memory_list')
    await eventually(heard).toEqual(['notifications/tools/list_changed'])
    expect((await client.listTools()).tools.at(-1).name).toBe('memory_sql')
  })

  test.each([
    ['warning', 1],
    ['error', 0],
    [undefined, 0],
  ])('a request with the log level %s is sent %i warnings', async (level, count) => {
    const repo = project()
    repo.put('.moot/log/sample.jsonl', '{"torn\n')
    const { client, notices } = await open(repo)
    const _meta = level && { 'io.modelcontextprotocol/logLevel': level }
    await client.callTool({ name: 'memory_list', arguments: {}, _meta })
    expect(notices.filter(({ method }) => method === 'notifications/message')).toHaveLength(count)
  })
})

test('HTTP clients share no name, yes or project, however many there are', async () => {
  const repo = project()
  repo.userConfig({ writes: 'ask' })
  const url = await repo.serve()
  // More than the server keeps projects open for.
  const names = Array.from({ length: 18 }, (_, index) => `agent-${index + 10}`)
  const hosts = await Promise.all(names.map((name) => connectTo(url, { ...MODERN, name, elicit: accept })))
  const question = await legOf(hosts[0])(NOTE)
  expect(await legOf(hosts[1])(NOTE, answering(question))).toHaveProperty('inputRequests.approval')
  expect(await (await connectTo(url, MODERN)).refused('memory_write', NOTE)).toContain('nobody to ask')
  await Promise.all(hosts.map(({ ok }, at) => ok('memory_write', { ...NOTE, text: names[at] })))
  const stored = (await repo.stored()).map(({ agent, text }) => [agent, text])
  expect(stored.sort()).toEqual(names.map((name) => [name, name]))
})

test('the built command serves it on standard input and output', async () => {
  const repo = project()
  repo.userConfig({ writes: 'ask' })
  const { client, ok, questions } = await repo.stdio({
    ...MODERN,
    elicit: accept,
    roots: () => rootsOf(repo.root),
  })
  expect(client.getNegotiatedProtocolVersion()).toBe(CURRENT)
  await ok('memory_write', JSON.stringify(NOTE))
  expect(questions).toHaveLength(1)
  expect(await repo.stored()).toMatchObject([{ ...NOTE, agent: 'tester' }])
})

test('a signal lets an HTTP write that is under way be answered, and ends a subscription', async () => {
  const repo = project()
  const release = repo.holdWrites('SIGTERM')
  const server = await repo.http()
  const { client, ok } = await connectTo(server.url, MODERN)
  await client.listen({ resourcesListChanged: true })
  const written = ok('memory_write', NOTE)
  await release(server)
  expect((await written).entry.text).toBe(NOTE.text)
  expect(await server.exited).toBe(0)
  expect(server.seen.err).toMatch(/appended.*closed/s)
})
